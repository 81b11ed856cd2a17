waywright_tests(grid USES Waywright::nav)
