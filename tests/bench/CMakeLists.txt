find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
waywright_sources(sources)
add_executable(waywright-bench ${sources})
target_include_directories(waywright-bench SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
target_link_libraries(waywright-bench PRIVATE Waywright::bake Waywright::formats waywright_nav_internals
                                              Recast Detour DetourTileCache)
waywright_compile_options(waywright-bench)
