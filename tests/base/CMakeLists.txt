waywright_tests(base USES Waywright::base)
