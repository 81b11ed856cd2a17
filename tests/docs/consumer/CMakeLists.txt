# Builds the example game and the docs' code against an installed Waywright. check_docs.py fills the folder SNIPPETS.
cmake_minimum_required(VERSION 3.22)
project(WaywrightDocs LANGUAGES C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Werror -Wno-missing-field-initializers)
add_link_options(LINKER:--no-as-needed)

find_package(Waywright REQUIRED)
add_subdirectory(${CMAKE_PREFIX_PATH}/share/waywright/examples/game game)

# A whole program links only the libraries whose headers it includes.
file(GLOB programs ${SNIPPETS}/programs/*)
foreach(source IN LISTS programs)
    get_filename_component(name ${source} NAME_WE)
    file(STRINGS ${source} libraries REGEX "^#include <waywright/")
    list(TRANSFORM libraries REPLACE "^#include <waywright/([a-z]+).*" "Waywright::\\1")
    list(TRANSFORM libraries REPLACE "::waywright" "::c")
    list(TRANSFORM libraries REPLACE "::exports" "::formats")
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${libraries})
endforeach()

# The other snippets share one program. It takes in every object of every library, which shows that the package names
# all of their dependencies.
file(GLOB functions ${SNIPPETS}/functions/*)
add_executable(functions ${functions})
get_directory_property(libraries IMPORTED_TARGETS)
list(FILTER libraries INCLUDE REGEX "^Waywright::")
list(TRANSFORM libraries REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE files)
target_link_libraries(functions PRIVATE -Wl,--whole-archive ${files} -Wl,--no-whole-archive ${libraries})

# The page on exports shows a game's own use of Detour.
find_path(DETOUR_INCLUDE_DIR DetourNavMesh.h PATH_SUFFIXES recastnavigation REQUIRED)
target_include_directories(functions SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
target_link_libraries(functions PRIVATE Detour)
