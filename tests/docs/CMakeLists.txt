find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

set(check_docs Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/check_docs.py ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
add_test(NAME Docs.text COMMAND ${check_docs} languages links gdscript)
add_test(NAME Docs.installed COMMAND ${check_docs} headers cmake examples)
set_tests_properties(Docs.text Docs.installed PROPERTIES LABELS docs TIMEOUT 900)
set_tests_properties(Docs.installed PROPERTIES RESOURCE_LOCK install)
