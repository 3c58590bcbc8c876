pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
target_link_libraries(lambert_bench PRIVATE PkgConfig::assimp)
