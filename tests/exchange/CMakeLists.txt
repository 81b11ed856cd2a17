find_package(assimp REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
# ./dev unpacks it. Without it, the tests that need it fail.
find_program(WAYWRIGHT_GODOT4 godot4 PATHS $ENV{XDG_CACHE_HOME}/waywright/godot4 $ENV{HOME}/.cache/waywright/godot4)

waywright_tests(exchange TESTS formats USES Waywright::bake ${DETOUR_LIBRARY}
                              waywright_oracles assimp::assimp nlohmann_json::nlohmann_json)
target_include_directories(exchange-tests PRIVATE ..)
target_include_directories(exchange-tests SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
target_compile_definitions(exchange-tests PRIVATE WAYWRIGHT_GODOT4="${WAYWRIGHT_GODOT4}")
