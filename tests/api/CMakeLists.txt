find_package(nlohmann_json REQUIRED)
# The encoders' files are decoded by libraries that had no part in writing them.
pkg_check_modules(decoders REQUIRED IMPORTED_TARGET spng stb zlib)

lambert_add_tests(api Lambert::api nlohmann_json::nlohmann_json PkgConfig::decoders)
