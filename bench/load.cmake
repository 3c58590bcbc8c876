pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
target_link_libraries(lambert_bench PRIVATE Lambert::api PkgConfig::assimp)

# Peak memory is that of the program itself.
add_dependencies(lambert_bench lambert)
set_property(SOURCE load.cpp APPEND PROPERTY
  COMPILE_DEFINITIONS LAMBERT_PROGRAM="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/lambert")
