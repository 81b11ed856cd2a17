waywright_tests(survey USES Waywright::bake Waywright::survey waywright_oracles)
