find_package(Qt6 REQUIRED COMPONENTS Widgets Svg Test)

waywright_tests(ui USES Waywright::shell Qt6::Test waywright_oracles)
target_include_directories(ui-tests PRIVATE ..)
target_precompile_headers(ui-tests PRIVATE <QtWidgets> <QTest> <gmock/gmock.h>)
