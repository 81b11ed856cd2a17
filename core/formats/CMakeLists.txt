find_package(nlohmann_json 3.10 REQUIRED)
find_package(pugixml REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

waywright_library(formats USES Waywright::map Waywright::nav
                  USES_PRIVATELY waywright_map_internals waywright_nav_internals Waywright::draw Waywright::runtime
                                 nlohmann_json::nlohmann_json pugixml::pugixml PNG::PNG ZLIB::ZLIB ${ZSTD_LIBRARY})
