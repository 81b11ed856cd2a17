waywright_tests(runtime TESTS navmesh USES Waywright::bake Waywright::c Waywright::runtime Waywright::formats
                             waywright_oracles)
target_include_directories(runtime-tests PRIVATE ..)
