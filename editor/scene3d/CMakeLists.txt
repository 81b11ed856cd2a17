add_library(waywright_scene3d STATIC scene_view.cpp scene_view.h)
add_library(Waywright::scene3d ALIAS waywright_scene3d)
target_link_libraries(waywright_scene3d PUBLIC Waywright::canvas)
waywright_compile_options(waywright_scene3d)

target_link_libraries(waywright_shell PUBLIC Waywright::scene3d)
