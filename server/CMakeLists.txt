find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
# cpp-httplib's flags change the layout of its classes, so they must be the package's own.
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(hiredis REQUIRED IMPORTED_TARGET hiredis)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)

# Each of these uses what those before it define.
foreach(name IN ITEMS layout bundles queues assets records jobs claims)
  file(READ jobs/redis/lua/${name}.lua text)
  string(APPEND redis_script "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS jobs/redis/lua/${name}.lua)
endforeach()
configure_file(jobs/redis/script.cpp.in redis_script.cpp @ONLY)

# The pool and the stores need nothing of the renderer, so the thread sanitizer can take them alone.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.cpp jobs/*.cpp)
add_library(lambert_jobs STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/redis_script.cpp)
target_include_directories(lambert_jobs PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(lambert_jobs
  PUBLIC Threads::Threads
  PRIVATE OpenSSL::Crypto PkgConfig::hiredis PkgConfig::isal SQLite3::SQLite3 TBB::tbb)

file(READ http/openapi.json openapi_json)
string(CONFIGURE "${openapi_json}" openapi_json @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS http/openapi.json)
configure_file(http/openapi.cpp.in openapi.cpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp http/*.cpp render/*.cpp routes/*.cpp)
add_library(lambert_server STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/openapi.cpp)
add_library(Lambert::server ALIAS lambert_server)
target_compile_definitions(lambert_server PUBLIC LAMBERT_VERSION="${PROJECT_VERSION}")
target_link_libraries(lambert_server
  PUBLIC lambert_grading lambert_jobs
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::httplib PkgConfig::prometheus spdlog::spdlog)

# These files are small, and most of the time to compile one goes to the standard headers.
set_target_properties(lambert_jobs lambert_server PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 14)

include(web/web.cmake)
