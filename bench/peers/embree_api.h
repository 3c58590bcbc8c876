#pragma once

// Embree is version 3 on Debian 12 and version 4 on Debian 13.
#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif
