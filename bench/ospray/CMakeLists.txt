# OSPRay brings its own Embree, whose symbols would clash with Debian's, so this is a program apart.
find_path(ospray_include ospray/ospray.h HINTS ${LAMBERT_OSPRAY}/include)
find_library(ospray_library ospray HINTS ${LAMBERT_OSPRAY}/lib)
if(NOT ospray_include OR NOT ospray_library)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lambert_bench_ospray ${sources})
target_compile_definitions(lambert_bench_ospray PRIVATE LAMBERT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# After the system's folders, since the same prefix has other versions of our libraries' headers.
target_compile_options(lambert_bench_ospray PRIVATE -idirafter ${ospray_include})
target_link_libraries(lambert_bench_ospray PRIVATE lambert_bench_harness lambert_reference)
add_dependencies(lambert_bench_ospray lambert)
# OSPRay needs the newer oneTBB and C++ library that came with it, so its folder goes first.
cmake_path(GET ospray_library PARENT_PATH ospray_folder)
target_link_options(lambert_bench_ospray PRIVATE -Wl,-rpath,${ospray_folder} -Wl,--allow-shlib-undefined)
target_link_libraries(lambert_bench_ospray PRIVATE -Wl,${ospray_library})
