# A game is not built with the sanitizers that these libraries would need.
if(WAYWRIGHT_SANITIZE)
    return()
endif()
foreach(way installed fetched packaged)
    add_test(NAME Install.${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/use_away.sh ${way} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(Install.${way} PROPERTIES LABELS install TIMEOUT 900 RESOURCE_LOCK install)
endforeach()
