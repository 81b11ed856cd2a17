waywright_tests(crowd USES waywright_crowd_internals Waywright::bake Waywright::formats Waywright::report waywright_oracles)
