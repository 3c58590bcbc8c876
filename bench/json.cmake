find_package(nlohmann_json REQUIRED)
target_link_libraries(lambert_bench PRIVATE Lambert::api nlohmann_json::nlohmann_json)
