find_package(nlohmann_json 3.10 REQUIRED)
find_path(DETOUR_INCLUDE_DIR DetourNavMesh.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(TINYGLTF_LIBRARY tinygltf REQUIRED)
add_library(waywright_detour INTERFACE)
target_include_directories(waywright_detour SYSTEM INTERFACE ${DETOUR_INCLUDE_DIR})
target_link_libraries(waywright_detour INTERFACE ${DETOUR_LIBRARY})

waywright_library(exports USES Waywright::formats
                  USES_PRIVATELY Waywright::bake waywright_formats_internals waywright_nav_internals
                                 waywright_runtime_internals waywright_map_internals nlohmann_json::nlohmann_json Waywright::draw waywright_detour ${TINYGLTF_LIBRARY})
