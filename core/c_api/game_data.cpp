#include "bridge.h"

#include <waywright/base/text.h>
#include <waywright/nav/markers.h>

using namespace waywright;
using namespace waywright::c_api;

namespace {

const ww_data* handleOf(const GameData* data, const char* kind, const char* id) {
    if (!data)
        fail(std::string("there is no ") + kind + " " + inQuotes(textOf(id)));
    return reinterpret_cast<const ww_data*>(data);
}

const GameData& gameDataOf(const ww_data* data) {
    return nonNull(reinterpret_cast<const GameData*>(data), "the data");
}

template <class List>
const auto& itemAt(const List& list, std::size_t index, const char* kind) {
    if (index >= list.size())
        fail(std::string("there is no ") + kind + " number " + std::to_string(index));
    return list[index];
}

ww_property propertyForC(const CustomProperty& property) {
    static_assert(std::is_same_v<std::variant_alternative_t<WW_PROPERTY_FLOAT, PropertyValue>, double> &&
                  std::is_same_v<std::variant_alternative_t<WW_PROPERTY_JSON, PropertyValue>, JsonText>);
    ww_property out{.name = property.name.c_str(), .text = "", .type = static_cast<int32_t>(property.value.index())};
    if (const auto* truth = std::get_if<bool>(&property.value))
        out.integer = *truth ? 1 : 0;
    else if (const auto* whole = std::get_if<std::int64_t>(&property.value))
        out.integer = *whole;
    else if (const auto* text = std::get_if<std::string>(&property.value))
        out.text = text->c_str();
    else if (const auto* json = std::get_if<JsonText>(&property.value))
        out.text = json->text.c_str();
    const auto* const number = std::get_if<double>(&property.value);
    out.number = number ? *number : static_cast<double>(out.integer);
    return out;
}

/// Writes up to `capacity` indices, and returns the number of all matches.
template <class IsWanted>
std::size_t listMarkers(const World& world, std::size_t* indices, std::size_t capacity, IsWanted isWanted) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < world.map().markers.size(); ++index)
        if (isWanted(world.map().markers[index]) && count++ < capacity)
            (&nonNull(indices, "the list of indices"))[count - 1] = index;
    return count;
}

double finiteTime(double time) {
    if (!std::isfinite(time))
        fail("the time is not a finite number");
    return time;
}

} // namespace

size_t ww_world_marker_count(const ww_world* world) {
    return guarded([&] { return worldOf(world).map().markers.size(); });
}

int32_t ww_world_marker(const ww_world* world, size_t index, double time, ww_marker* marker) {
    return attempt([&] {
        const Marker& own = itemAt(worldOf(world).map().markers, index, "marker");
        const Vec3 at = markerPosition(worldOf(world), own, finiteTime(time));
        nonNull(marker, "the marker") = {
            .id = own.id.c_str(),
            .name = markerName(own).c_str(),
            .place = {own.place.surface.c_str(), toC(own.place.at), own.place.z.value_or(0), own.place.z ? 1 : 0},
            .world = {at.x, at.y, at.z},
            .area = reinterpret_cast<const ww_point*>(own.area.data()),
            .area_count = own.area.size(),
            .data = reinterpret_cast<const ww_data*>(&own.data)};
    });
}

size_t ww_world_find_markers(const ww_world* world, const char* name, const char* tag, size_t* indices,
                             size_t capacity) {
    return guarded([&] {
        return listMarkers(worldOf(world), indices, capacity, [&](const Marker& marker) {
            return (!name || !*name || markerName(marker) == name) && (!tag || !*tag || marker.data.hasTag(tag));
        });
    });
}

size_t ww_world_markers_at(const ww_world* world, const ww_place* place, double time, size_t* indices,
                           size_t capacity) {
    return guarded([&] {
        const Place wanted = placeOf(place);
        return listMarkers(worldOf(world), indices, capacity, [&](const Marker& marker) {
            return isInMarker(worldOf(world), marker, wanted, finiteTime(time));
        });
    });
}

int32_t ww_world_in_marker(const ww_world* world, size_t index, const ww_place* place, double time) {
    return guarded([&] {
        const Marker& marker = itemAt(worldOf(world).map().markers, index, "marker");
        return isInMarker(worldOf(world), marker, placeOf(place), finiteTime(time)) ? 1 : 0;
    });
}

const ww_data* ww_world_data(const ww_world* world, const char* id) {
    return guarded([&] {
        return handleOf(id && *id ? findGameData(worldOf(world), id) : &worldOf(world).map().data, "thing", id);
    });
}

const ww_data* ww_world_terrain_data(const ww_world* world, const char* terrain) {
    return guarded([&] { return handleOf(findTerrainData(worldOf(world), textOf(terrain)), "terrain", terrain); });
}

const ww_data* ww_world_shape_data(const ww_world* world, const char* surface, const char* shape) {
    return guarded(
        [&] { return handleOf(findShapeData(worldOf(world), textOf(surface), textOf(shape)), "shape", shape); });
}

size_t ww_data_tag_count(const ww_data* data) {
    return guarded([&] { return gameDataOf(data).tags.size(); });
}

const char* ww_data_tag(const ww_data* data, size_t index) {
    return guarded([&] { return itemAt(gameDataOf(data).tags, index, "tag").c_str(); });
}

int32_t ww_data_has_tag(const ww_data* data, const char* tag) {
    return guarded([&] { return gameDataOf(data).hasTag(textOf(tag)) ? 1 : 0; });
}

size_t ww_data_property_count(const ww_data* data) {
    return guarded([&] { return gameDataOf(data).properties.size(); });
}

int32_t ww_data_property(const ww_data* data, size_t index, ww_property* property) {
    return attempt([&] {
        nonNull(property, "the property") = propertyForC(itemAt(gameDataOf(data).properties, index, "property"));
    });
}

int32_t ww_data_find(const ww_data* data, const char* name, ww_property* property) {
    return attempt([&] {
        const std::vector<CustomProperty>& properties = gameDataOf(data).properties;
        const auto found = std::ranges::find(properties, textOf(name), &CustomProperty::name);
        if (found == properties.end())
            fail("there is no property " + inQuotes(textOf(name)));
        nonNull(property, "the property") = propertyForC(*found);
    });
}
