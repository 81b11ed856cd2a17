cmake_minimum_required(VERSION 3.22)
project(WaywrightGame LANGUAGES C CXX)

set(WAYWRIGHT_GIT_URL "" CACHE STRING "Fetch Waywright from here, instead of using an installed copy")
set(WAYWRIGHT_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(WAYWRIGHT_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(Waywright GIT_REPOSITORY ${WAYWRIGHT_GIT_URL} GIT_TAG ${WAYWRIGHT_GIT_TAG})
    FetchContent_MakeAvailable(Waywright)
else()
    find_package(Waywright 0.1 REQUIRED)
endif()

add_executable(game-cpp game.cpp)
target_link_libraries(game-cpp PRIVATE Waywright::runtime)

add_executable(game-c game.c)
target_link_libraries(game-c PRIVATE Waywright::c)
