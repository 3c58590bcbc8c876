find_package(glm REQUIRED)

# It reads the renderer's Scene structs, and links to none of its code.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(lambert_reference STATIC ${sources})
target_include_directories(lambert_reference PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(lambert_reference PUBLIC glm::glm)
set_target_properties(lambert_reference PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# It is not the product, and under a sanitizer it would take most of the tests' time.
target_compile_options(lambert_reference PRIVATE -fno-sanitize=all -O2)
