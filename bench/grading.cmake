target_link_libraries(lambert_bench PRIVATE Lambert::grading)
