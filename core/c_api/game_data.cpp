#include "bridge.h"

#include <waywright/base/text.h>
#include <waywright/nav/markers.h>

using namespace waywright;
using namespace waywright::c_api;

namespace {

const ww_data* handleOf(const GameData* data, const char* kind, const char* id) {
    WW_CHECK(data, std::string("there is no ") + kind + " " + inQuotes(textOf(id)));
    return reinterpret_cast<const ww_data*>(data);
}

const GameData& gameDataOf(const ww_data* data) {
    return *reinterpret_cast<const GameData*>(data);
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
    WW_CHECK(indices || capacity == 0, "the list of indices is null");
    std::size_t count = 0;
    for (std::size_t index = 0; index < world.map().markers.size(); ++index)
        if (isWanted(world.map().markers[index]) && count++ < capacity)
            indices[count - 1] = index;
    return count;
}

} // namespace

size_t ww_world_marker_count(const ww_world* world) {
    WW_GIVEN(world);
    return worldOf(world).map().markers.size();
}

int32_t ww_world_marker(const ww_world* world, size_t index, double time, ww_marker* marker) {
    WW_GIVEN(world, marker);
    WW_LET(own, itemAt(worldOf(world).map().markers, index, "marker"));
    WW_TRY(isTime(time));
    const Vec3 at = markerPosition(worldOf(world), own, time);
    *marker = {.id = own.id.c_str(),
               .name = markerName(own).c_str(),
               .place = {own.place.surface.c_str(), toC(own.place.at), own.place.z.value_or(0), own.place.z ? 1 : 0},
               .world = {at.x, at.y, at.z},
               .area = reinterpret_cast<const ww_point*>(own.area.data()),
               .area_count = own.area.size(),
               .data = reinterpret_cast<const ww_data*>(&own.data)};
    return 1;
}

size_t ww_world_find_markers(const ww_world* world, const char* name, const char* tag, size_t* indices,
                             size_t capacity) {
    WW_GIVEN(world);
    return listMarkers(worldOf(world), indices, capacity, [&](const Marker& marker) {
        return (!name || !*name || markerName(marker) == name) && (!tag || !*tag || marker.data.hasTag(tag));
    });
}

size_t ww_world_markers_at(const ww_world* world, const ww_place* place, double time, size_t* indices,
                           size_t capacity) {
    WW_GIVEN(world, place);
    WW_TRY(isTime(time));
    const Place wanted = placeOf(*place);
    return listMarkers(worldOf(world), indices, capacity,
                       [&](const Marker& marker) { return isInMarker(worldOf(world), marker, wanted, time); });
}

int32_t ww_world_in_marker(const ww_world* world, size_t index, const ww_place* place, double time) {
    WW_GIVEN(world, place);
    WW_LET(marker, itemAt(worldOf(world).map().markers, index, "marker"));
    return isTime(time) && isInMarker(worldOf(world), marker, placeOf(*place), time);
}

const ww_data* ww_world_data(const ww_world* world, const char* id) {
    WW_GIVEN(world);
    return handleOf(id && *id ? findGameData(worldOf(world), id) : &worldOf(world).map().data, "thing", id);
}

const ww_data* ww_world_terrain_data(const ww_world* world, const char* terrain) {
    WW_GIVEN(world);
    return handleOf(findTerrainData(worldOf(world), viewOf(terrain)), "terrain", terrain);
}

const ww_data* ww_world_shape_data(const ww_world* world, const char* surface, const char* shape) {
    WW_GIVEN(world);
    return handleOf(findShapeData(worldOf(world), viewOf(surface), viewOf(shape)), "shape", shape);
}

size_t ww_data_tag_count(const ww_data* data) {
    WW_GIVEN(data);
    return gameDataOf(data).tags.size();
}

const char* ww_data_tag(const ww_data* data, size_t index) {
    WW_GIVEN(data);
    WW_LET(tag, itemAt(gameDataOf(data).tags, index, "tag"));
    return tag.c_str();
}

int32_t ww_data_has_tag(const ww_data* data, const char* tag) {
    WW_GIVEN(data);
    return gameDataOf(data).hasTag(viewOf(tag));
}

size_t ww_data_property_count(const ww_data* data) {
    WW_GIVEN(data);
    return gameDataOf(data).properties.size();
}

int32_t ww_data_property(const ww_data* data, size_t index, ww_property* property) {
    WW_GIVEN(data, property);
    WW_LET(own, itemAt(gameDataOf(data).properties, index, "property"));
    *property = propertyForC(own);
    return 1;
}

int32_t ww_data_find(const ww_data* data, const char* name, ww_property* property) {
    WW_GIVEN(data, property);
    const std::vector<CustomProperty>& properties = gameDataOf(data).properties;
    const auto found = std::ranges::find(properties, viewOf(name), &CustomProperty::name);
    WW_CHECK(found != properties.end(), "there is no property " + inQuotes(viewOf(name)));
    *property = propertyForC(*found);
    return 1;
}
