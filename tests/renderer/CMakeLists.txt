lambert_add_tests(renderer Lambert::renderer lambert_kernel_settings)
# Highway includes this file again for each instruction set, so it must stand alone.
set_source_files_properties(lane_operations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
