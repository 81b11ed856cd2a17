find_package(Qt6 REQUIRED COMPONENTS Widgets Svg)

add_executable(waywright-editor main.cpp)
target_link_libraries(waywright-editor PRIVATE Waywright::shell Waywright::scene_backend)
target_compile_definitions(waywright-editor PRIVATE WAYWRIGHT_VERSION="${PROJECT_VERSION}")
waywright_compile_options(waywright-editor)
