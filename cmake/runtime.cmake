# GCC 16's run-time libraries are newer than Debian's, so the installed program brings copies.
set(runtime_libraries libgcc_s.so.1 libstdc++.so.6)
list(TRANSFORM runtime_libraries PREPEND ${PROJECT_BINARY_DIR}/runtime/ OUTPUT_VARIABLE copies)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/runtime)
foreach(name copy IN ZIP_LISTS runtime_libraries copies)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name}
                  OUTPUT_VARIABLE original OUTPUT_STRIP_TRAILING_WHITESPACE)
  add_custom_command(OUTPUT ${copy} DEPENDS ${original} COMMAND ${CMAKE_STRIP} -o ${copy} ${original})
endforeach()
add_custom_target(lambert_runtime DEPENDS ${copies})
add_dependencies(lambert lambert_runtime)
install(FILES ${copies} DESTINATION lib/lambert COMPONENT program)
install(FILES cmake/gcc-licence.txt DESTINATION ${CMAKE_INSTALL_DATADIR}/lambert/licenses RENAME gcc
        COMPONENT program)

# Left to itself, CMake would pad the built program's search path with empty entries. Those stand
# for the current folder, which may be a student's. The compiler may add its own folder too, and the
# installed program must not keep that.
set(runtime_path $ORIGIN/../lib/lambert)
set_target_properties(lambert PROPERTIES INSTALL_RPATH ${runtime_path} BUILD_WITH_INSTALL_RPATH ON)
install(CODE "file(RPATH_SET FILE \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}/lambert\"
                   NEW_RPATH [[${runtime_path}]])" COMPONENT program)
