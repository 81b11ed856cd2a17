find_package(nlohmann_json 3.10 REQUIRED)

waywright_library(formats USES Waywright::map Waywright::nav USES_PRIVATELY nlohmann_json::nlohmann_json)
