include(../server/support/support.cmake)
lambert_add_tests(stress lambert_test_support)
add_dependencies(test_stress lambert)
set_tests_properties(stress PROPERTIES RUN_SERIAL ON)
