waywright_tests(geometry USES Waywright::geometry)
