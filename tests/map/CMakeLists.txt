waywright_tests(map USES Waywright::map)
