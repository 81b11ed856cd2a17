waywright_tests(damage USES waywright_feed)
