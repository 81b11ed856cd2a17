# Assembles the demo project in <build>/godot, with the add-on in its addons/waywright.
find_program(WAYWRIGHT_GODOT4 godot4 PATHS $ENV{XDG_CACHE_HOME}/waywright/godot4 $ENV{HOME}/.cache/waywright/godot4)
if(NOT WAYWRIGHT_GODOT4)
    if(WAYWRIGHT_GODOT)
        message(FATAL_ERROR "The add-on needs Godot 4.6. Put it on the PATH as godot4, or set WAYWRIGHT_GODOT4 to it.")
    endif()
    return()
endif()
set(project ${PROJECT_BINARY_DIR}/godot)
set(addon ${project}/addons/waywright)

set(interface ${CMAKE_CURRENT_BINARY_DIR}/interface)
file(MAKE_DIRECTORY ${interface})
add_custom_command(OUTPUT ${interface}/gdextension_interface.h WORKING_DIRECTORY ${interface}
                   COMMAND ${WAYWRIGHT_GODOT4} --headless --quiet --dump-gdextension-interface)
add_custom_target(waywright_godot_interface DEPENDS ${interface}/gdextension_interface.h)

# The C API goes inside, so that a game ships one library.
waywright_sources(sources)
add_library(waywright_godot MODULE ${sources} $<TARGET_OBJECTS:waywright_c>)
add_dependencies(waywright_godot waywright_godot_interface)
target_include_directories(waywright_godot PRIVATE native $<TARGET_PROPERTY:waywright_c,INTERFACE_INCLUDE_DIRECTORIES>)
target_include_directories(waywright_godot SYSTEM PRIVATE ${interface})
target_compile_definitions(waywright_godot PRIVATE waywright_c_EXPORTS)
target_link_libraries(waywright_godot PRIVATE Waywright::runtime)
waywright_compile_options(waywright_godot)
# The generator expression keeps a multi-configuration build from adding a folder.
set_target_properties(waywright_godot PROPERTIES LIBRARY_OUTPUT_DIRECTORY $<1:${addon}/bin>)
# It is linked as the C API is, with a C++ library of its own, but exports only its entry point.
get_property(link_options TARGET waywright_c PROPERTY LINK_OPTIONS)
list(FILTER link_options EXCLUDE REGEX version-script)
target_link_options(waywright_godot PRIVATE ${link_options})
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(waywright_godot PRIVATE
                        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map,--gc-sections,--no-undefined)
endif()

string(TOLOWER ${CMAKE_SYSTEM_NAME} platform)
string(REPLACE darwin macos platform ${platform})
string(TOLOWER ${CMAKE_SYSTEM_PROCESSOR} architecture)
string(REPLACE amd64 x86_64 architecture ${architecture})
string(REPLACE aarch64 arm64 architecture ${architecture})
set(library ${CMAKE_SHARED_MODULE_PREFIX}waywright_godot${CMAKE_SHARED_MODULE_SUFFIX})
configure_file(waywright.gdextension.in ${addon}/waywright.gdextension @ONLY)
configure_file(plugin.cfg.in ${addon}/plugin.cfg @ONLY)
# Godot 4.6 aborts as it quits a headless run in which it first found an extension.
file(WRITE ${project}/.godot/extension_list.cfg "res://addons/waywright/waywright.gdextension\n")

file(GLOB_RECURSE files CONFIGURE_DEPENDS addon/* demo/*)
add_custom_command(OUTPUT copied.stamp DEPENDS ${files}
                   COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/addon ${addon}
                   COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/demo ${project}
                   COMMAND ${CMAKE_COMMAND} -E touch copied.stamp)
add_custom_target(waywright_godot_files DEPENDS copied.stamp)
add_dependencies(waywright_godot waywright_godot_files)
