include(${PROJECT_SOURCE_DIR}/tests/server/support/support.cmake)
target_link_libraries(lambert_bench PRIVATE Lambert::api lambert_test_support)
add_dependencies(lambert_bench lambert)
