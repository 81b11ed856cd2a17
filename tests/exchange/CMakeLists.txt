find_package(assimp REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)

waywright_tests(exchange USES Waywright::bake Waywright::exports waywright_formats_internals Waywright::draw waywright_detour
                              waywright_oracles assimp::assimp nlohmann_json::nlohmann_json)
target_include_directories(exchange-tests PRIVATE ..)
