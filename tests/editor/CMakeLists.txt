waywright_tests(editor USES Waywright::tools)
