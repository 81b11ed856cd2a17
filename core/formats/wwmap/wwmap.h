#pragma once

#include <waywright/formats/json_fields.h>
#include <waywright/formats/text_tools.h>
#include <waywright/map/object_template.h>

#include <array>

/// Waywright's own JSON formats: .wwmap for maps, and .wwobj for object templates.
namespace waywright::formats {

inline constexpr int fileVersion = 1;
inline constexpr std::string_view mapSignature = "waywright-map";
inline constexpr std::string_view objectSignature = "waywright-object";
inline constexpr std::string_view defaultFill = "ground";
inline constexpr std::array<std::string_view, 4> surfaceKindNames{"world", "lot", "floor", "object"};
inline constexpr std::array<std::string_view, 5> portalKindNames{"walk", "door", "stairs", "teleport", "shore"};

/// The key of each list in a map file, and the word that messages use for one of its items.
using ThingList = std::pair<std::string_view, std::string_view>;
inline constexpr std::array thingLists{
    ThingList{"terrains", "terrain"},   ThingList{"agentTypes", "agent type"}, ThingList{"surfaces", "surface"},
    ThingList{"portals", "portal"},     ThingList{"agents", "agent"},          ThingList{"spawners", "spawner"},
    ThingList{"obstacles", "obstacle"}, ThingList{"markers", "marker"},        ThingList{"checks", "check"}};

/// Reads "format" and "version", and refuses any other format or version.
void readSignature(JsonFields& fields, std::string_view signature);
/// Returns the built-in terrains if the file lists none.
std::vector<Terrain> readTerrains(const JsonValue& root, JsonFields& rootFields, Notes& warnings);
void writeTerrain(JsonWriter& json, const Terrain& terrain);

Map readWwmap(std::string_view text, Notes& warnings);
std::string writeWwmap(const Map& map);

ObjectTemplate readWwobj(std::string_view text);
std::string writeWwobj(const ObjectTemplate& object);

/// Rewrites the name of each file that the map refers to.
template <class Change>
Map withFileNames(Map map, Change change) {
    for (std::size_t index = 0; index < map.sources.size(); ++index) {
        Source& source = map.sources.edit(index);
        source.file = change(source.file).generic_string();
        for (std::string& file : source.linked)
            file = change(file).generic_string();
    }
    for (std::size_t index = 0; index < map.backgrounds.size(); ++index)
        map.backgrounds.edit(index).file = change(map.backgrounds[index].file).generic_string();
    for (std::size_t index = 0; index < map.exports.size(); ++index)
        map.exports.edit(index).file = change(map.exports[index].file).generic_string();
    return map;
}

} // namespace waywright::formats
