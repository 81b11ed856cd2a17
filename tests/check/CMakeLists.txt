waywright_tests(check USES Waywright::bake Waywright::check waywright_oracles)
