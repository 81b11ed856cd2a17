waywright_tests(bake USES Waywright::bake waywright_nav_internals waywright_oracles)
