find_package(nlohmann_json REQUIRED)
include(support/support.cmake)
lambert_add_tests(server lambert_server lambert_test_support nlohmann_json::nlohmann_json)
