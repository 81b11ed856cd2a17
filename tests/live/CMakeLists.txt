waywright_tests(live USES Waywright::bake waywright_oracles)
