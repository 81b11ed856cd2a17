#pragma once

#include "edits/properties.h"

namespace waywright::editor {

/// A property with the means to read and write it on one kind of thing.
template <class Thing>
struct Field {
    Property property;
    std::function<std::string(const Thing&)> get;
    std::function<Result<>(Thing&, const std::string&)> set;
    std::function<bool(const Thing&)> applies; ///< Empty if it always does.
};

template <class Thing>
using Fields = std::vector<Field<Thing>>;

/// Defined for surfaces, shapes, portals, agents, spawners, obstacles and markers. They refer to the map.
template <class Thing>
Fields<Thing> fieldsOf(const Map& map);

template <>
Fields<Surface> fieldsOf(const Map& map);
template <>
Fields<Shape> fieldsOf(const Map& map);
template <>
Fields<Portal> fieldsOf(const Map& map);
template <>
Fields<Agent> fieldsOf(const Map& map);
template <>
Fields<Spawner> fieldsOf(const Map& map);
template <>
Fields<Obstacle> fieldsOf(const Map& map);
template <>
Fields<Marker> fieldsOf(const Map& map);

} // namespace waywright::editor
