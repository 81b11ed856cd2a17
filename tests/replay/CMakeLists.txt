waywright_tests(replay USES Waywright::bake Waywright::formats Waywright::replay waywright_oracles)
