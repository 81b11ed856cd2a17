# The other platforms are tested by run.sh.
enable_language(C)
add_executable(ports-tests golden.c)
target_link_libraries(ports-tests PRIVATE Waywright::c)
set_target_properties(ports-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin UNITY_BUILD OFF)
waywright_compile_options(ports-tests)

add_test(NAME Golden.hashes WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare.sh golden.txt $<TARGET_FILE:ports-tests> harbour-town.wwnav)
add_test(NAME Bindings.coverTheCApi COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_bindings.py)
set_tests_properties(Golden.hashes Bindings.coverTheCApi PROPERTIES LABELS ports TIMEOUT 300
                     ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/bindings/tools;PYTHONDONTWRITEBYTECODE=1")
