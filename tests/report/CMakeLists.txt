waywright_tests(report USES Waywright::bake Waywright::report waywright_oracles)
