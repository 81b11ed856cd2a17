find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
waywright_sources(sources)
if(NOT WAYWRIGHT_EDITOR)
    list(FILTER sources EXCLUDE REGEX "/editor_[^/]*$")
endif()
add_executable(waywright-bench ${sources})
# The plain A* that queries are compared with shares their QueryContext.
target_include_directories(waywright-bench PRIVATE ${PROJECT_SOURCE_DIR}/core/nav)
target_include_directories(waywright-bench SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})
target_link_libraries(waywright-bench PRIVATE Waywright::bake Waywright::check Waywright::crowd
                                              Waywright::formats Waywright::replay
                                              Waywright::runtime waywright_oracles nlohmann_json::nlohmann_json
                                              Recast Detour DetourCrowd DetourTileCache)
if(WAYWRIGHT_EDITOR)
    find_package(Qt6 REQUIRED COMPONENTS Widgets Svg)
    target_link_libraries(waywright-bench PRIVATE Waywright::canvas)
endif()
target_compile_definitions(waywright-bench PRIVATE WAYWRIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
waywright_compile_options(waywright-bench)
