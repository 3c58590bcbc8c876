cmake_minimum_required(VERSION 4.4)
project(UsesLambert LANGUAGES CXX)

if(LAMBERT_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Lambert GIT_REPOSITORY ${LAMBERT_GIT_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(Lambert)
else()
  find_package(Lambert 0.2 REQUIRED)
endif()

add_executable(ball ball.cpp)
target_link_libraries(ball PRIVATE Lambert::renderer)

add_executable(render_json render_json.cpp)
target_link_libraries(render_json PRIVATE Lambert::api)
