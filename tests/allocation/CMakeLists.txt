waywright_tests(allocation USES Waywright::bake waywright_oracles)
