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

waywright_editor_library(document USES Waywright::bake Waywright::check Waywright::draw Waywright::formats Waywright::replay Waywright::report Threads::Threads)
waywright_editor_library(edits USES Waywright::document)
waywright_editor_library(tools USES Waywright::edits)
target_precompile_headers(waywright_edits PRIVATE document/open_map.h)
target_precompile_headers(waywright_tools REUSE_FROM waywright_edits)

find_package(Qt6 6.2 REQUIRED COMPONENTS Widgets Svg 3DCore 3DRender)

waywright_editor_library(picture USES Waywright::draw Waywright::formats Qt6::Gui Qt6::Svg)
waywright_editor_library(canvas USES Waywright::picture Waywright::tools Qt6::Widgets Qt6::Svg)
waywright_editor_library(panels USES Waywright::canvas)
waywright_editor_library(scene3d USES Waywright::canvas)
target_link_libraries(waywright_scene3d PRIVATE Qt6::3DCore Qt6::3DRender)
waywright_editor_library(shell USES Waywright::panels Waywright::scene3d)

target_precompile_headers(waywright_canvas PRIVATE <QtWidgets> <filesystem> <functional> <thread> <variant> document/open_map.h)
target_precompile_headers(waywright_panels REUSE_FROM waywright_canvas)
target_precompile_headers(waywright_shell REUSE_FROM waywright_canvas)

file(GLOB resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*/*)
qt_add_resources(waywright_shell editor_resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/maps/*.wwmap)
qt_add_resources(waywright_shell example_maps PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${examples})
