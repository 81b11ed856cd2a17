waywright_tests(nav USES Waywright::bake waywright_oracles)
