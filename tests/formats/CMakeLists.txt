waywright_tests(formats USES Waywright::formats waywright_oracles)
target_include_directories(formats-tests PRIVATE ..)
