#pragma once

#include <waywright/map/map.h>

#include <map>

/// The fields of things that an import sets, and checksums by which to tell who changed them.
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

/// Positions count from the file's origin, so that resizing a grid changes no checksum.
struct ChecksumFrame {
    const Map& map;
    const std::map<std::string, Vec2>& corners; ///< Of surfaces, in the file's cells.
    std::string world = map.world().id;
    double cellSize = map.world().cellSize;
};

/// Thing is SurfaceShape, Portal, Marker, Agent, Spawner or MapData. A field at its default has no checksum.
template <class Thing>
Checksums checksumsOf(const Thing& thing, const ChecksumFrame& frame);
template <class Thing>
void copyField(const std::string& field, const Thing& from, Thing& to);

/// Such as `the property "health"`.
std::string fieldText(const std::string& field);

} // namespace waywright::formats
