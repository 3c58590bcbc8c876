include(../server/support/support.cmake)
lambert_add_tests(cli lambert_test_support)
add_dependencies(test_cli lambert)
