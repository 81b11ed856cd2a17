waywright_tests(live USES Waywright::bake Waywright::c Waywright::runtime waywright_oracles)
