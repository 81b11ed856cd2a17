foreach(method fetched packaged)
    add_test(NAME Install.${method}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/use_away.sh ${method} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(Install.${method} PROPERTIES LABELS install TIMEOUT 900)
endforeach()
# Packaging and installing both write a manifest into the build folder.
set_tests_properties(Install.packaged PROPERTIES RESOURCE_LOCK install)
