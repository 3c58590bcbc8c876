find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lambert ${sources})
target_link_libraries(lambert PRIVATE lambert_server CLI11::CLI11)
set_target_properties(lambert PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
# CLI11 runs for microseconds, and takes a long time to optimise.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
# Highway's shared library is not used, and would spend milliseconds of every start on its timer.
target_link_options(lambert PRIVATE LINKER:--as-needed)
