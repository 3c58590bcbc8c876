if(LAMBERT_SANITIZE)
  return()
endif()

# Compiled here too, so that the warnings and the linter see them.
add_library(example_objects OBJECT ../../examples/cpp/ball.cpp ../../examples/cpp/render_json.cpp
            consumer/own_maths.cpp)
target_link_libraries(example_objects PRIVATE Lambert::api)
target_compile_options(example_objects PRIVATE -O0)
set_target_properties(example_objects PROPERTIES UNITY_BUILD OFF)

# `check fetched` compiles the libraries again, so only .ci/run calls it.
add_test(NAME installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check installed ${PROJECT_BINARY_DIR})
