#include "import/thing_fields.h"

#include <waywright/base/text.h>
#include <waywright/formats/game_data_json.h>

#include <zlib.h>

namespace waywright::formats {
namespace {

/// The prefix of the field name of a custom property.
constexpr char propertyMark = '.';

/// Calls `visit(name, pointer to member)`.
template <class Thing, class Visit>
void forEachImportedField(Visit visit) {
    if constexpr (std::same_as<Thing, SurfaceShape>) {
        visit("terrain", &Thing::terrain);
        visit("polygon", &Thing::polygon);
    } else if constexpr (std::same_as<Thing, Portal>) {
        visit("kind", &Thing::kind);
        visit("from", &Thing::from);
        visit("to", &Thing::to);
        visit("oneWay", &Thing::oneWay);
        visit("width", &Thing::width);
    } else if constexpr (std::same_as<Thing, Marker>) {
        visit("name", &Thing::name);
        visit("place", &Thing::place);
        visit("area", &Thing::area);
    } else if constexpr (!std::same_as<Thing, MapData>) {
        visit("type", &Thing::type);
        visit("start", &Thing::start);
        visit("behaviour", &Thing::behaviour);
    }
}

/// Turns a field into the text that is checksummed, which is empty for a default value. Saved maps hold these
/// checksums, so the text must not change.
struct FieldSerializer {
    const ChecksumFrame& frame;
    const std::string* surface = nullptr; ///< A polygon's surface, or null if its corners are offsets.

    std::string points(const std::string* on, std::span<const Vec2> list) const {
        const bool isOnWorld = on && (on->empty() || *on == frame.world);
        const auto corner = on ? frame.corners.find(isOnWorld ? frame.world : *on) : frame.corners.end();
        const Vec2 shift = corner == frame.corners.end() ? Vec2{} : corner->second * frame.cellSize;
        std::string text = on && !isOnWorld && on != surface ? *on : "";
        // Coordinates are rounded to thousandths. The offset keeps the rounding boundaries away from round numbers, so
        // that the floating-point error of a move does not cross one.
        const auto rounded = [](double coordinate) { return std::to_string(std::llround(coordinate * 1000 + 0.19)); };
        for (const Vec2 point : list)
            text += " " + rounded(point.x + shift.x) + "," + rounded(point.y + shift.y);
        return text;
    }

    std::string operator()(TerrainIndex terrain) const { return frame.map.terrains[terrain].id; }
    std::string operator()(const Polygon& polygon) const { return points(surface, polygon); }
    std::string operator()(PortalKind kind) const { return std::to_string(static_cast<int>(kind)); }
    std::string operator()(const PortalEnd& end) const {
        return points(&end.surface, std::array{end.span.a, end.span.b});
    }
    std::string operator()(bool truth) const { return truth ? "true" : ""; }
    std::string operator()(const std::optional<double>& number) const { return number ? formatNumber(*number, 6) : ""; }
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(const Place& place) const {
        return points(&place.surface, std::array{place.at}) + (*this)(place.z);
    }
    std::string operator()(const std::optional<Behaviour>& behaviour) const {
        if (!behaviour)
            return {};
        std::string text = std::to_string(static_cast<int>(behaviour->kind)) + behaviour->leader;
        for (const Stop& stop : behaviour->stops)
            text.append((*this)(stop.place)).append(" ").append(formatNumber(stop.pause, 6));
        return text;
    }
};

} // namespace

template <class Thing>
Checksums checksumsOf(const Thing& thing, const ChecksumFrame& frame) {
    Checksums checksums;
    const auto add = [&](const std::string& field, const std::string& text) {
        if (!text.empty())
            checksums[field] =
                static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
    };
    FieldSerializer serialize{frame};
    if constexpr (std::same_as<Thing, SurfaceShape>)
        serialize.surface = &thing.surface;
    forEachImportedField<Thing>([&](const auto& field, auto member) { add(field, serialize(thing.*member)); });
    if (!thing.data.tags.empty())
        add("tags", JsonWriter().value(thing.data.tags).text());
    for (const CustomProperty& property : thing.data.properties)
        add(propertyMark + property.name, propertyJson(property.value));
    return checksums;
}

template <class Thing>
void copyField(const std::string& field, const Thing& from, Thing& to) {
    forEachImportedField<Thing>([&](std::string_view name, auto member) {
        if (name == field)
            to.*member = from.*member;
    });
    if (field == "tags")
        to.data.tags = from.data.tags;
    if (!field.starts_with(propertyMark))
        return;
    std::vector<CustomProperty>& properties = to.data.properties;
    const auto own = std::ranges::find(properties, field.substr(1), &CustomProperty::name);
    const PropertyValue* const value = from.data.find(field.substr(1));
    if (own == properties.end() && value)
        properties.push_back({field.substr(1), *value});
    else if (value)
        own->value = *value;
    else if (own != properties.end())
        properties.erase(own);
}

template Checksums checksumsOf(const SurfaceShape&, const ChecksumFrame&);
template Checksums checksumsOf(const Portal&, const ChecksumFrame&);
template Checksums checksumsOf(const Marker&, const ChecksumFrame&);
template Checksums checksumsOf(const Agent&, const ChecksumFrame&);
template Checksums checksumsOf(const Spawner&, const ChecksumFrame&);
template Checksums checksumsOf(const MapData&, const ChecksumFrame&);
template void copyField(const std::string&, const SurfaceShape&, SurfaceShape&);
template void copyField(const std::string&, const Portal&, Portal&);
template void copyField(const std::string&, const Marker&, Marker&);
template void copyField(const std::string&, const Agent&, Agent&);
template void copyField(const std::string&, const Spawner&, Spawner&);
template void copyField(const std::string&, const MapData&, MapData&);

std::string fieldText(const std::string& field) {
    return field.starts_with(propertyMark) ? "the property " + inQuotes(field.substr(1)) : inQuotes(field);
}

} // namespace waywright::formats
