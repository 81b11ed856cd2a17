if(TARGET waywright_bake)
    add_subdirectory(cli)
endif()
