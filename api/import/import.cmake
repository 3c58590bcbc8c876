pkg_check_modules(importers REQUIRED IMPORTED_TARGET spng libturbojpeg libcrypto)
target_link_libraries(lambert_api PRIVATE PkgConfig::importers)
