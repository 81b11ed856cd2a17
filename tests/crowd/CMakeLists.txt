waywright_tests(crowd TESTS crowd USES Waywright::bake Waywright::formats Waywright::report waywright_oracles)
