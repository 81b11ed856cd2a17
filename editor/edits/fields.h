#pragma once

#include "edits/properties.h"

namespace waywright::editor {

/// A Property with its getter and setter for one type of entity.
template <class Thing>
struct Field {
    Property property;
    std::function<std::string(const Thing&)> get;
    std::function<Result<>(Thing&, const std::string&)> set;
    std::function<bool(const Thing&)> applies; ///< If empty, the field applies to every entity of the type.
};

template <class Thing>
using Fields = std::vector<Field<Thing>>;

/// Lists the editable fields of one type of entity. The result holds references to `map`.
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
