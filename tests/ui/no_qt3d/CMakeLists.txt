# Links the editor's libraries with the no-Qt3D backend, which covers that build without compiling the editor twice.
waywright_tests(no_qt3d USES Waywright::shell waywright_no_qt3d)

add_test(NAME NoQt3D.LinksNoQt3DLibrary COMMAND ${CMAKE_OBJDUMP} -p $<TARGET_FILE:no_qt3d-tests>)
set_tests_properties(NoQt3D.LinksNoQt3DLibrary PROPERTIES LABELS no_qt3d PASS_REGULAR_EXPRESSION Qt6Widgets
                                                          FAIL_REGULAR_EXPRESSION Qt63D)
