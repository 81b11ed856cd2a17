add_subdirectory(cli)
if(WAYWRIGHT_EDITOR)
    add_subdirectory(editor)
endif()
