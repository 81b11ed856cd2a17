foreach(moment editing saving)
    add_test(NAME Kill.while_${moment} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/kill_editor.sh ${moment} ${PROJECT_BINARY_DIR}/bin)
    set_tests_properties(Kill.while_${moment} PROPERTIES LABELS kill TIMEOUT 300)
endforeach()
