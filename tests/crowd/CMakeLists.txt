# CI runs these under ThreadSanitizer too. Tests that need formats or report are in tests/report.
waywright_tests(crowd TESTS crowd USES Waywright::bake waywright_oracles)
