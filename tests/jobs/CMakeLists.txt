include(../server/support/support.cmake)
lambert_add_tests(jobs lambert_jobs lambert_test_support)
