find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

# lambert_add_tests(NAME LIBRARY...) makes the program test_NAME from the calling folder's sources.
# They are compiled in batches, since each would otherwise spend its time parsing Catch2 again.
function(lambert_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE ${ARGN} Catch2::Catch2WithMain rapidcheck)
  target_compile_definitions(test_${name} PRIVATE LAMBERT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(test_${name} PRIVATE -O0)
  set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
  # A test tagged [slow] only measures accuracy on code that others run too, and is ten times as slow
  # under a sanitizer.
  if(LAMBERT_SANITIZE)
    set(filter "~[slow]~[.]")
    target_compile_definitions(test_${name} PRIVATE LAMBERT_SANITIZED)
  endif()
  add_test(NAME ${name} COMMAND test_${name} ${filter})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 TIMEOUT 900)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
