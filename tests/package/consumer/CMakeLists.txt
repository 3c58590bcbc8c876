# The example project, as a user with no build type and a liking for -march=native would have it.
cmake_minimum_required(VERSION 4.4)
project(Consumer LANGUAGES CXX)

add_compile_options(-march=native)
add_subdirectory(../../../examples/cpp example)
target_sources(render_json PRIVATE own_maths.cpp)
target_compile_options(render_json PRIVATE -O2)
