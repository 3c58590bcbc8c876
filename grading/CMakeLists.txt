find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(lambert_grading STATIC ${sources})
add_library(Lambert::grading ALIAS lambert_grading)
target_link_libraries(lambert_grading
  PUBLIC lambert_api
  PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(lambert_grading PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

# Each folder is compiled as one batch.
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME batch)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
endforeach()

# The loops that decide a verdict run over bytes, where vectorising changes no result.
target_compile_options(lambert_grading PRIVATE -ftree-vectorize
                       $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
