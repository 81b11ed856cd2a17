waywright_tests(bake USES Waywright::bake waywright_oracles)
