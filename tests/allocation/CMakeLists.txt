waywright_tests(allocation USES Waywright::bake Waywright::c Waywright::formats Waywright::runtime waywright_oracles)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME Host.TheCLibraryExportsOnlyItsOwnFunctions
             COMMAND sh -c "${CMAKE_NM} -D --defined-only \"$0\" | awk '/ ww_/ { ++own; next } { print; ++other } END { exit other || !own }'"
                     $<TARGET_FILE:waywright_c>)
    set_tests_properties(Host.TheCLibraryExportsOnlyItsOwnFunctions PROPERTIES LABELS allocation)
endif()
