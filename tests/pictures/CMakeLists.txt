lambert_add_tests(pictures Lambert::api lambert_reference)

add_test(NAME portable_instructions
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-instructions $<TARGET_FILE:lambert_renderer>)
