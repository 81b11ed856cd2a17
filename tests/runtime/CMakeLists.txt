waywright_tests(runtime USES Waywright::bake Waywright::c Waywright::exports Waywright::formats waywright_runtime_internals
                             waywright_nav_internals waywright_oracles)
target_include_directories(runtime-tests PRIVATE ..)
