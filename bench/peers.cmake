pkg_check_modules(opengl REQUIRED IMPORTED_TARGET egl opengl)
find_library(embree_library NAMES embree4 embree3 REQUIRED)
target_link_libraries(lambert_bench PRIVATE PkgConfig::opengl ${embree_library})

# llvmpipe keeps to 256-bit vectors unless it is told. With 512, Mesa 22 is faster and Mesa 25
# crashes, and the choice must be made before Mesa can be asked for its version.
execute_process(COMMAND dpkg-query --show libgl1-mesa-dri OUTPUT_VARIABLE mesa_package ERROR_QUIET)
if(mesa_package MATCHES "\t22\\.")
  set_property(SOURCE peers/llvmpipe.cpp PROPERTY COMPILE_DEFINITIONS LAMBERT_WIDE_LLVMPIPE)
endif()

# Passing rays to Embree is charged to Embree, so it gets this machine's widest vectors.
set(glue_options -O3 -ftree-vectorize -march=native -fno-strict-aliasing)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  list(APPEND glue_options -mprefer-vector-width=512)
endif()
set_property(SOURCE peers/embree_intersector.cpp PROPERTY COMPILE_OPTIONS ${glue_options})
