lambert_add_tests(import Lambert::api)
