find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(lambert_renderer STATIC ${sources})
add_library(Lambert::renderer ALIAS lambert_renderer)
target_include_directories(lambert_renderer PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(lambert_renderer PUBLIC glm::glm TBB::tbb PRIVATE hwy::hwy)
