#pragma once

#include <waywright/base/result.h>
#include <waywright/map/map.h>

namespace waywright {

/// A routable object, such as a bridge or a ship, apart from any map.
struct ObjectTemplate {
    std::vector<Terrain> terrains;
    /// The object, which has no parent and stands at the origin, then all that it carries.
    SharedList<Surface> surfaces;
    /// An end that names no surface leads outward, to the ground; it is in the object's coordinates.
    SharedList<Portal> portals;
    UnknownFields unknown;
    SharedList<Marker> markers; ///< Each names one of its surfaces.

    bool operator==(const ObjectTemplate&) const = default;
};

/// Copies an object with its children, the terrains that they use, the portals that touch them and their markers.
Result<ObjectTemplate> extractObject(const Map& map, std::string_view id);

/// Adds a copy to the map and returns its id. Ids that are taken get a number; a terrain that the map has keeps the
/// map's costs; locks that name nobody in the map are left out. Each outward portal joins the ground under it: the
/// parent, or the lot cut into it there. A refusal leaves the map unchanged.
Result<std::string> placeObject(Map& map, const ObjectTemplate& object, std::string_view parentId, const Pose& pose);

/// Does for a template what checkStructure() does for a map.
Result<> checkObject(const ObjectTemplate& object);

} // namespace waywright
