find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(base)
add_subdirectory(geometry)
add_subdirectory(grid)
