waywright_tests(editor USES Waywright::tools waywright_oracles)
target_include_directories(editor-tests PRIVATE ..)
