# The sanitizers would see no code here that the other suites do not run.
if(NOT LAMBERT_SANITIZE)
  # Debian's own Python, which has the packages in scripts/packages.txt.
  add_test(NAME docs COMMAND /usr/bin/python3 -B -m unittest
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(docs PROPERTIES ENVIRONMENT PROGRAM=$<TARGET_FILE:lambert> TIMEOUT 300)
endif()
