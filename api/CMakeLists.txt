find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
# The installed package asks for the same list.
set(LAMBERT_CODECS libcrypto libisal libturbojpeg spng zlib CACHE INTERNAL "")
pkg_check_modules(lambert_codecs REQUIRED IMPORTED_TARGET ${LAMBERT_CODECS})
pkg_check_modules(lambert_stb REQUIRED stb)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(lambert_api STATIC ${sources})
add_library(Lambert::api ALIAS lambert_api)
set_target_properties(lambert_api PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
target_include_directories(lambert_api SYSTEM PRIVATE ${lambert_stb_INCLUDE_DIRS})
target_link_libraries(lambert_api
  PUBLIC lambert_renderer
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> simdjson::simdjson
          PkgConfig::lambert_codecs)

# These have hot loops over bytes and pixels, with no arithmetic that vectorising could change.
set_source_files_properties(output/depth_image.cpp output/encode.cpp output/png.cpp
  json/reading_memory.cpp PROPERTIES COMPILE_OPTIONS "-O3;-ftree-vectorize;-fno-trapping-math")
