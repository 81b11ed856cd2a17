# Lists the sources below the current folder.
function(waywright_sources result)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Lists the library files and linker flags that a third-party target stands for.
function(waywright_link_items result item)
    string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" items "${item}")
    if(TARGET "${items}")
        get_property(dependencies TARGET ${items} PROPERTY INTERFACE_LINK_LIBRARIES)
        get_property(items TARGET ${items} PROPERTY LOCATION)
        foreach(dependency IN LISTS dependencies)
            waywright_link_items(more "${dependency}")
            list(APPEND items ${more})
        endforeach()
    endif()
    set(${result} ${items} PARENT_SCOPE)
endfunction()

# Makes the current folder a core library. It sees the public headers of USES and USES_PRIVATELY and no others, which
# keeps dependencies one-way.
function(waywright_library name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "USES;USES_PRIVATELY")
    waywright_sources(sources)
    add_library(waywright_${name} STATIC ${sources})
    add_library(Waywright::${name} ALIAS waywright_${name})
    set_target_properties(waywright_${name} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(waywright_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
    target_compile_features(waywright_${name} PUBLIC cxx_std_20)
    target_link_libraries(waywright_${name} PUBLIC ${ARG_USES})
    foreach(item IN LISTS ARG_USES_PRIVATELY)
        if(TARGET ${item} AND NOT item MATCHES "^[Ww]aywright")
            # The package names third-party libraries by file, so find_package(Waywright) need not find any of them.
            waywright_link_items(files ${item})
            list(TRANSFORM files REPLACE ".+" "$<INSTALL_INTERFACE:\\0>")
            target_link_libraries(waywright_${name} PRIVATE $<BUILD_INTERFACE:${item}> INTERFACE ${files})
        else()
            target_link_libraries(waywright_${name} PRIVATE ${item})
        endif()
    endforeach()
    waywright_compile_options(waywright_${name})
endfunction()

# Makes the current folder a GoogleTest program, <name>-tests. It may include the private headers of the library
# that it TESTS.
function(waywright_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "TESTS" "USES")
    waywright_sources(sources)
    add_executable(${name}-tests ${sources})
    target_link_libraries(${name}-tests PRIVATE ${ARG_USES} GTest::gmock GTest::gtest_main)
    if(ARG_TESTS)
        target_link_libraries(${name}-tests PRIVATE Waywright::${ARG_TESTS})
        target_include_directories(${name}-tests PRIVATE ${PROJECT_SOURCE_DIR}/core/${ARG_TESTS})
    endif()
    target_compile_definitions(${name}-tests PRIVATE WAYWRIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # Tests spend their time in the libraries, so they are compiled for a quick build.
    target_compile_options(${name}-tests PRIVATE ${WAYWRIGHT_UNOPTIMISED})
    set_target_properties(${name}-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    waywright_compile_options(${name}-tests)
    gtest_discover_tests(${name}-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES LABELS ${name} TIMEOUT 300 ENVIRONMENT XDG_STATE_HOME=${PROJECT_BINARY_DIR}/tests/state)
endfunction()

# Adds each folder below the current one that has a CMakeLists.txt, but for those named.
function(waywright_add_subdirectories)
    file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
    foreach(list IN LISTS lists)
        get_filename_component(folder ${list} DIRECTORY)
        if(NOT folder IN_LIST ARGN)
            add_subdirectory(${folder})
        endif()
    endforeach()
endfunction()
