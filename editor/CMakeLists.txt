# Makes a folder below this one a library. Only those that link Qt can include it.
function(waywright_editor_library name)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "USES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.h)
    add_library(waywright_${name} STATIC ${sources})
    add_library(Waywright::${name} ALIAS waywright_${name})
    target_include_directories(waywright_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(waywright_${name} PUBLIC ${ARG_USES})
    waywright_compile_options(waywright_${name})
endfunction()

waywright_editor_library(document USES Waywright::bake Waywright::draw Waywright::formats Waywright::report Threads::Threads)
waywright_editor_library(tools USES Waywright::document)

find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Svg)

waywright_editor_library(canvas USES Waywright::tools Qt6::Widgets Qt6::Svg)
waywright_editor_library(panels USES Waywright::canvas)
waywright_editor_library(shell USES Waywright::panels)

target_precompile_headers(waywright_canvas PRIVATE <QtWidgets> <filesystem> <functional> <thread> <variant>)
target_precompile_headers(waywright_panels REUSE_FROM waywright_canvas)
target_precompile_headers(waywright_shell REUSE_FROM waywright_canvas)

file(GLOB resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/* ${PROJECT_SOURCE_DIR}/resources/themes/*)
qt_add_resources(waywright_shell editor_resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
