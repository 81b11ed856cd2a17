find_package(assimp REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
# ./dev unpacks it. Without it, the tests that need it fail.
find_program(WAYWRIGHT_GODOT4 godot4 PATHS $ENV{XDG_CACHE_HOME}/waywright/godot4 $ENV{HOME}/.cache/waywright/godot4)

waywright_tests(exchange USES Waywright::bake Waywright::exports waywright_formats_internals Waywright::draw waywright_detour
                              waywright_oracles assimp::assimp nlohmann_json::nlohmann_json)
target_include_directories(exchange-tests PRIVATE ..)
target_compile_definitions(exchange-tests PRIVATE WAYWRIGHT_GODOT4="${WAYWRIGHT_GODOT4}")
