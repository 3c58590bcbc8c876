find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
pkg_check_modules(stb REQUIRED stb)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(lambert_api STATIC ${sources})
add_library(Lambert::api ALIAS lambert_api)
set_target_properties(lambert_api PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
target_include_directories(lambert_api SYSTEM PRIVATE ${stb_INCLUDE_DIRS})
target_link_libraries(lambert_api
  PUBLIC lambert_renderer
  PRIVATE nlohmann_json::nlohmann_json simdjson::simdjson PkgConfig::isal PkgConfig::turbojpeg
          ZLIB::ZLIB)

# These two have hot loops over bytes, with no arithmetic that vectorising could change.
set_source_files_properties(output/png.cpp json/reading_memory.cpp PROPERTIES
  COMPILE_OPTIONS "-O3;-ftree-vectorize")

include(import/import.cmake)
