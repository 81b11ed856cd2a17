find_package(Qt6 REQUIRED COMPONENTS Widgets Svg Test)

waywright_tests(ui USES Waywright::shell Waywright::scene_backend Qt6::Test waywright_oracles)
target_include_directories(ui-tests PRIVATE ..)
target_precompile_headers(ui-tests PRIVATE <QtWidgets> <QTest> <gmock/gmock.h>)

set_source_files_properties(no_qt3d/no_qt3d_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
if(NOT TARGET waywright_qt3d)
    set_source_files_properties(scene_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
add_subdirectory(no_qt3d)
