find_package(nlohmann_json REQUIRED)
pkg_check_modules(picture_writers REQUIRED IMPORTED_TARGET spng)

include(../server/support/support.cmake)
lambert_add_tests(grading Lambert::grading lambert_classroom lambert_test_support nlohmann_json::nlohmann_json
                  PkgConfig::picture_writers)
add_dependencies(test_grading lambert)

# Simulated students draw many pictures, so they are optimised.
file(GLOB sources CONFIGURE_DEPENDS classroom/*.cpp)
add_library(lambert_classroom STATIC ${sources} ../pictures/random_scene.cpp)
target_link_libraries(lambert_classroom PUBLIC Lambert::grading lambert_reference)
set_target_properties(lambert_classroom PROPERTIES UNITY_BUILD ON)
