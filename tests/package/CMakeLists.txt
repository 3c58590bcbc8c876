# Compiled here too, so that the warnings and the linter see them.
add_library(example_objects OBJECT ../../examples/cpp/ball.cpp ../../examples/cpp/render_json.cpp)
target_link_libraries(example_objects PRIVATE Lambert::api)
set_target_properties(example_objects PROPERTIES UNITY_BUILD OFF COMPILE_OPTIONS -O0)

# `check fetched` compiles the libraries again, so only .ci/run calls it.
if(LAMBERT_INSTALL AND NOT LAMBERT_SANITIZE)
  add_test(NAME installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check installed ${PROJECT_BINARY_DIR})
endif()
