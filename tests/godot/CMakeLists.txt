foreach(step import editor exported-demo-2d demo-3d agents obstacles frames)
    add_test(NAME Godot.${step}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${step} ${WAYWRIGHT_GODOT4} $<TARGET_FILE:waywright>
                     ${PROJECT_BINARY_DIR}/godot ${CMAKE_CURRENT_BINARY_DIR}/scratch)
    if(step STREQUAL import)
        set(role FIXTURES_SETUP)
    else()
        set(role FIXTURES_REQUIRED)
    endif()
    set_tests_properties(Godot.${step} PROPERTIES LABELS godot TIMEOUT 300 ${role} godot_project RESOURCE_LOCK godot)
endforeach()
