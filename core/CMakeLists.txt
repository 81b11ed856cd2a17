add_subdirectory(base)
add_subdirectory(geometry)
add_subdirectory(map)
add_subdirectory(nav)
