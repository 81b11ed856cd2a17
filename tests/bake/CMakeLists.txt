waywright_tests(bake TESTS repair USES Waywright::bake Waywright::runtime waywright_oracles)
