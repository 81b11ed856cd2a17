add_test(NAME Setup.packages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packages.sh ${PROJECT_SOURCE_DIR}/dev)
set_tests_properties(Setup.packages PROPERTIES LABELS setup)
