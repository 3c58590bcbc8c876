find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

# The kernels are compiled for these four instruction sets, and one is chosen at run time.
add_library(lambert_kernel_settings INTERFACE)
target_link_libraries(lambert_kernel_settings INTERFACE hwy::hwy)
target_compile_definitions(lambert_kernel_settings INTERFACE
  HWY_BROKEN_EMU128=1
  "HWY_DISABLED_TARGETS=(~(HWY_AVX3|HWY_AVX2|HWY_SSE4|HWY_SCALAR))")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(lambert_renderer STATIC ${sources})
add_library(Lambert::renderer ALIAS lambert_renderer)
target_include_directories(lambert_renderer PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(lambert_renderer PUBLIC cxx_std_23)
target_link_libraries(lambert_renderer
  PUBLIC glm::glm TBB::tbb
  PRIVATE $<BUILD_INTERFACE:lambert_kernel_settings> $<INSTALL_INTERFACE:hwy::hwy>)

# The linker keeps one copy of an inline function such as glm::inverse, and it may be the caller's.
# So callers must not fuse multiplications and additions either: see cmake/compiler.cmake.
target_compile_options(lambert_renderer INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)

# A kernel's file includes itself for each instruction set, so it cannot join a unity build's batch
# unless there is only one set.
if(CMAKE_UNITY_BUILD AND NOT CMAKE_CXX_FLAGS MATCHES HWY_COMPILE_ONLY_STATIC)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} is_kernel REGEX "foreach_target")
    if(is_kernel)
      set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
endif()

# The one file that runs measurably faster for it.
if(NOT LAMBERT_SANITIZE)
  set_source_files_properties(trace/intersect.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()
