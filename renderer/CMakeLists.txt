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
target_include_directories(lambert_renderer PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(lambert_renderer PUBLIC glm::glm TBB::tbb PRIVATE lambert_kernel_settings)
