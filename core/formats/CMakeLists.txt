find_package(nlohmann_json 3.10 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET GLOBAL glib-2.0>=2.66)
find_package(pugixml REQUIRED)
find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_library(TURBOJPEG_LIBRARY turbojpeg REQUIRED)
find_library(EXIF_LIBRARY exif REQUIRED)
find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)
find_library(TINYGLTF_LIBRARY tinygltf REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_path(DETOUR_INCLUDE_DIR DetourNavMesh.h PATH_SUFFIXES recastnavigation REQUIRED)

waywright_library(formats USES Waywright::nav
                  USES_PRIVATELY Waywright::bake nlohmann_json::nlohmann_json pugixml::pugixml PNG::PNG ZLIB::ZLIB
                                 ${ZSTD_LIBRARY} ${TURBOJPEG_LIBRARY} ${EXIF_LIBRARY} ${PCRE2_LIBRARY}
                                 ${TINYGLTF_LIBRARY} ${DETOUR_LIBRARY} ICU::uc PkgConfig::GLIB)
target_include_directories(waywright_formats SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
