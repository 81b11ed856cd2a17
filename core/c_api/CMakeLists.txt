waywright_sources(sources)
# A game for the web or for iOS links its libraries statically.
if(EMSCRIPTEN OR CMAKE_SYSTEM_NAME MATCHES "^(iOS|tvOS)$")
    add_library(waywright_c STATIC ${sources})
else()
    add_library(waywright_c SHARED ${sources})
endif()
add_library(Waywright::c ALIAS waywright_c)
target_include_directories(waywright_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(waywright_c PRIVATE Waywright::runtime)
target_compile_definitions(waywright_c PRIVATE WAYWRIGHT_VERSION="${PROJECT_VERSION}")
set_target_properties(waywright_c PROPERTIES OUTPUT_NAME waywright EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION 0)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # The standard library's templates would be exported too.
    target_link_options(waywright_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
elseif(MINGW)
    # The DLL has MSVC's name, and needs none of MinGW's beside it.
    set_target_properties(waywright_c PROPERTIES PREFIX "")
    target_link_options(waywright_c PRIVATE -static)
elseif(EMSCRIPTEN)
    # Emscripten's default of 64 KB is far below that of any other platform.
    target_link_options(waywright_c INTERFACE -sSTACK_SIZE=1MB)
endif()
waywright_compile_options(waywright_c)
