#pragma once

#include <waywright/map/map.h>

#include <map>

/// The fields that an import sets on things, and the checksums by which a merge tells which side changed them.
namespace waywright::formats {

using Checksums = std::map<std::string, std::uint32_t>;

/// The map's own tags and properties, which merge as a thing's do.
struct MapData {
    std::string id = "(map)";
    GameData data;

    bool operator==(const MapData&) const = default;
};

/// A shape, with the surface that it is on.
struct SurfaceShape : Shape {
    std::string surface;

    bool operator==(const SurfaceShape&) const = default;
};

/// Positions are measured from the file's origin, so that resizing a grid changes no checksum.
struct ChecksumFrame {
    const Map& map;
    const std::map<std::string, Vec2>& corners; ///< The corner of each surface, in the file's cells.
    std::string world = map.world().id;
    double cellSize = map.world().cellSize;
};

/// Returns the CRC-32 of each field that is not at its default. Thing is SurfaceShape, Portal, Marker, Agent, Spawner
/// or MapData.
template <class Thing>
Checksums checksumsOf(const Thing& thing, const ChecksumFrame& frame);
template <class Thing>
void copyField(const std::string& field, const Thing& from, Thing& to);

/// Names a field for a message, as in `the property "health"`.
std::string fieldText(const std::string& field);

} // namespace waywright::formats
