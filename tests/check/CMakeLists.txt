waywright_tests(check USES Waywright::bake Waywright::check Waywright::formats waywright_oracles)
