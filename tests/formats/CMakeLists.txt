waywright_tests(formats USES Waywright::formats)
target_include_directories(formats-tests PRIVATE ..)
