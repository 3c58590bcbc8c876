# Each topic is one source file in this folder. One that needs more libraries links them to
# lambert_bench in a .cmake file beside it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /bench/radiosity/)
add_executable(lambert_bench ${sources})
target_link_libraries(lambert_bench PRIVATE Lambert::renderer)

file(GLOB topic_settings CONFIGURE_DEPENDS *.cmake)
foreach(settings IN LISTS topic_settings)
  include(${settings})
endforeach()

if(TARGET lambert_reference)
  add_subdirectory(radiosity)
endif()
