cmake_minimum_required(VERSION 4.4)
project(Lambert VERSION 0.2.0 DESCRIPTION "A CPU render service" LANGUAGES CXX)

option(LAMBERT_PROGRAM "Build the program, and not only the libraries" ${PROJECT_IS_TOP_LEVEL})
option(LAMBERT_INSTALL "Make the rules to install and package" ${PROJECT_IS_TOP_LEVEL})
option(LAMBERT_TESTS "Build the tests" OFF)
option(LAMBERT_BENCH "Build the benchmarks, which need the peer renderers" OFF)
option(LAMBERT_WERROR "Treat warnings as errors" OFF)
set(LAMBERT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/compiler.cmake)
find_package(PkgConfig REQUIRED)

# Each layer links only to the one before it.
add_subdirectory(renderer)
add_subdirectory(api)
if(LAMBERT_PROGRAM)
  add_subdirectory(grading)
  add_subdirectory(server)
  add_subdirectory(cli)
endif()

if(LAMBERT_INSTALL)
  include(cmake/install.cmake)
  include(cmake/deb.cmake)
else()
  # A project that fetches Lambert compiles only what it links to.
  set_target_properties(lambert_renderer lambert_api PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(LAMBERT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(LAMBERT_BENCH)
  add_subdirectory(bench)
endif()
