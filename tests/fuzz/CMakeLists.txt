# Each source file here is one libFuzzer target, and seeds/ has a folder of the same name for it.
# scripts/fuzz builds and runs them.
option(LAMBERT_FUZZ "Link the fuzzers, which need clang" OFF)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)

if(LAMBERT_FUZZ)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(fuzz_${name} ${source})
    target_link_libraries(fuzz_${name} PRIVATE Lambert::grading lambert_jobs)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
elseif(NOT LAMBERT_SANITIZE)
  # Compiled with the tests, so that they keep up with the code.
  add_library(fuzz_objects OBJECT ${sources})
  target_link_libraries(fuzz_objects PRIVATE Lambert::grading lambert_jobs)
  target_compile_options(fuzz_objects PRIVATE -O0)
  set_target_properties(fuzz_objects PROPERTIES UNITY_BUILD OFF)
endif()
