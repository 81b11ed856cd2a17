#pragma once

#include <waywright/base/result.h>
#include <waywright/map/map.h>

namespace waywright {

/// A prefab of a walkable object, such as a bridge or a ship, that can be placed in any map.
struct ObjectTemplate {
    std::vector<Terrain> terrains;
    /// The object itself, at the origin and with no parent, followed by its descendants.
    SharedList<Surface> surfaces;
    /// An end with no surface attaches to the ground when the object is placed. It is in the object's coordinates.
    SharedList<Portal> portals;
    UnknownFields unknown;
    SharedList<Marker> markers; ///< Each must name one of the template's surfaces.

    bool operator==(const ObjectTemplate&) const = default;
};

/// Copies an object with its children, the terrains that they use, the portals that touch them and their markers.
Result<ObjectTemplate> extractObject(const Map& map, std::string_view id);

/// Adds an instance to the map and returns its id. Ids that are taken get a number, terrains that the map already has
/// keep the map's costs, and locks for unknown agents are dropped. Each portal end with no surface attaches to the
/// parent, or to the lot at that point. After an error the map is unchanged.
Result<std::string> placeObject(Map& map, const ObjectTemplate& object, std::string_view parentId, const Pose& pose);

/// Like placeObject(), for a lot, floor or object of a map, with all that extractObject() would copy. `source` must
/// pass checkStructure(), and may be `map` itself.
Result<std::string> placeCopy(Map& map, const Map& source, std::string_view id, std::string_view parentId,
                              const Pose& pose);

/// Validates a template, as checkStructure() does a map.
Result<> checkObject(const ObjectTemplate& object);

} // namespace waywright
