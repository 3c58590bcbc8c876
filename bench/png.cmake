pkg_check_modules(plain_stb REQUIRED IMPORTED_TARGET stb)
target_link_libraries(lambert_bench PRIVATE PkgConfig::plain_stb)
