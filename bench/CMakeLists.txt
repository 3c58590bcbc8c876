include(${PROJECT_SOURCE_DIR}/tests/server/support/support.cmake)
find_package(nlohmann_json REQUIRED)

# What the two programs that measure have in common, `main` included.
file(GLOB sources CONFIGURE_DEPENDS frames/*.cpp harness/*.cpp requests/*.cpp)
add_library(lambert_bench_harness STATIC ${sources})
target_compile_definitions(lambert_bench_harness PUBLIC LAMBERT_PROGRAM="$<TARGET_FILE:lambert>")
target_link_libraries(lambert_bench_harness
  PUBLIC Lambert::api lambert_test_support
  PRIVATE nlohmann_json::nlohmann_json)

# Each topic is in a source file in this folder. One that needs more libraries links them to
# lambert_bench in a .cmake file beside it.
file(GLOB sources CONFIGURE_DEPENDS *.cpp peers/*.cpp)
add_executable(lambert_bench ${sources})
target_link_libraries(lambert_bench PRIVATE lambert_bench_harness)
add_dependencies(lambert_bench lambert)

file(GLOB topic_settings CONFIGURE_DEPENDS *.cmake)
foreach(settings IN LISTS topic_settings)
  include(${settings})
endforeach()

file(GLOB sources CONFIGURE_DEPENDS report/*.cpp)
add_executable(lambert_bench_report ${sources})
target_link_libraries(lambert_bench_report PRIVATE lambert_bench_harness)

if(TARGET lambert_reference)
  add_subdirectory(ospray)
endif()
