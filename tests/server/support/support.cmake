# A client, sample scenes and a way to run the program, for the tests and the benchmark.
include_guard(GLOBAL)
pkg_check_modules(support_libraries REQUIRED IMPORTED_TARGET minizip spng zlib)

file(GLOB support_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.cpp)
add_library(lambert_test_support STATIC ${support_sources})
target_compile_definitions(lambert_test_support PRIVATE LAMBERT_PROGRAM="$<TARGET_FILE:lambert>")
target_link_libraries(lambert_test_support PUBLIC lambert_jobs PRIVATE PkgConfig::support_libraries)
set_target_properties(lambert_test_support PROPERTIES UNITY_BUILD ON)
