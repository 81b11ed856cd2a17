find_package(nlohmann_json 3.10 REQUIRED)

waywright_tests(cli USES nlohmann_json::nlohmann_json)
target_include_directories(cli-tests PRIVATE ..)
target_compile_definitions(cli-tests PRIVATE WAYWRIGHT_PROGRAM="$<TARGET_FILE:waywright>")
add_dependencies(cli-tests waywright)
