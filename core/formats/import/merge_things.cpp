#include "import/merge.h"

#include <waywright/base/text.h>
#include <waywright/formats/game_data_json.h>
#include <waywright/map/ids.h>

#include <zlib.h>

#include <cassert>
#include <map>
#include <unordered_set>

namespace waywright::formats {
namespace {

/// A merge tells by these, one for each field, which side changed a thing.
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

/// The prefix of the field name of a custom property.
constexpr char propertyMark = '.';

/// Calls `visit(name, pointer to member)` for each field that an import sets.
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

/// Returns the CRC-32 of each field that is not at its default. Thing is SurfaceShape, Portal, Marker, Agent, Spawner
/// or MapData.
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

/// Names a field for a message, as in `the property "health"`.
std::string fieldText(const std::string& field) {
    return field.starts_with(propertyMark) ? "the property " + inQuotes(field.substr(1)) : inQuotes(field);
}

std::vector<SurfaceShape> shapesOf(const Surface& surface) {
    std::vector<SurfaceShape> shapes;
    for (const Shape& shape : surface.shapes)
        shapes.push_back({shape, surface.id});
    return shapes;
}

template <class Thing>
std::string recordedId(const Thing& thing) {
    if constexpr (std::same_as<Thing, SurfaceShape>)
        return thing.surface + "/" + thing.id;
    else
        return thing.id;
}

template <class Thing>
std::string titleOfThing(const std::string& kind, const Thing& thing) {
    std::string title = "The " + kind + " " + inQuotes(thing.id);
    if constexpr (std::same_as<Thing, Marker>)
        if (!thing.name.empty())
            title += " (" + thing.name + ")";
    return title;
}

/// The surfaces that a thing stands on.
template <class Thing>
std::vector<std::string> surfacesUnder(const Thing& thing) {
    if constexpr (std::same_as<Thing, Portal>)
        return {thing.from.surface, thing.to.surface};
    else if constexpr (std::same_as<Thing, Marker>)
        return {thing.place.surface};
    else if constexpr (requires { thing.start; })
        return {thing.start.surface};
    else
        return {};
}

/// The ids that checks, locks, followers and goal areas name.
std::unordered_set<std::string> namedIds(const Map& map) {
    std::unordered_set<std::string> ids;
    for (const Check& check : map.checks) {
        ids.insert({check.portal, check.agent});
        ids.insert(check.lock.begin(), check.lock.end());
    }
    for (const Portal& portal : map.portals)
        ids.insert(portal.lockedFor.begin(), portal.lockedFor.end());
    const auto addTargets = [&](const auto& list) {
        for (const auto& who : list) {
            ids.insert(who.goalArea);
            if (who.behaviour)
                ids.insert(who.behaviour->leader);
        }
    };
    addTargets(map.agents);
    addTargets(map.spawners);
    return ids;
}

/// Merges lists of things by id, and each thing field by field, comparing checksums with those of the last import.
class ThingMerger {
public:
    explicit ThingMerger(Merge& merge) : merge_(merge), frame_{merge.map, merge.corners}, named_(namedIds(merge.map)) {
        for (const std::string_view id : takenIds(merge.map))
            taken_.emplace(id);
        for (std::size_t index = 0; merge.last && index < merge.last->things.size(); ++index)
            last_.emplace(merge.last->things[index].id, index);
    }

    template <class Thing>
    std::vector<Thing> merged(const std::string& kind, const std::vector<Thing>& mine,
                              const std::vector<Thing>& theirs) {
        std::unordered_map<std::string_view, std::size_t> freshIndex;
        std::set<Checksums> freshContents;
        for (std::size_t index = 0; index < theirs.size(); ++index) {
            freshIndex.emplace(theirs[index].id, index);
            if (!merge_.last)
                freshContents.insert(checksumsOf(theirs[index], frame_));
        }
        std::vector<Slot<Thing>> slots;
        std::vector<bool> isPresent(theirs.size());
        for (const Thing& thing : mine) {
            const std::string name = titleOfThing(kind, thing);
            if (const auto fresh = freshIndex.find(thing.id); fresh != freshIndex.end()) {
                isPresent[fresh->second] = true;
                slots.push_back({mergedFields(name, thing, theirs[fresh->second]), fresh->second});
            } else if (keepsWithoutSource(name, thing, freshContents)) {
                slots.push_back({thing});
            }
        }
        const bool keepsOrder = isReordered(slots);
        for (std::size_t index = 0; index < theirs.size(); ++index)
            if (!isPresent[index] && isWanted(titleOfThing(kind, theirs[index]), theirs[index]))
                slots.push_back({theirs[index], index, true});
        return inOrder(std::move(slots), keepsOrder);
    }

    template <class Thing>
    void mergeList(const std::string& kind, SharedList<Thing> Map::*list) {
        const auto copyOf = [](const SharedList<Thing>& things) {
            return std::vector<Thing>(things.begin(), things.end());
        };
        SharedList<Thing> result;
        for (Thing& thing : merged(kind, copyOf(merge_.map.*list), copyOf(merge_.fresh.*list)))
            result.push_back(std::move(thing));
        merge_.map.*list = result;
    }

    template <class Thing>
    Thing mergedFields(const std::string& name, Thing mine, const Thing& theirs) const {
        const Checksums own = checksumsOf(mine, frame_);
        const Checksums now = checksumsOf(theirs, frame_);
        const Checksums was = lastOf(mine).value_or(Checksums{});
        Checksums fields = own;
        fields.insert(now.begin(), now.end());
        for (const auto& entry : fields) {
            const std::string& field = entry.first;
            const auto agree = [&](const Checksums& one, const Checksums& other) {
                return one.contains(field) == other.contains(field) &&
                       (!one.contains(field) || one.at(field) == other.at(field));
            };
            // A field that no import has set belongs to the author.
            const bool isTheirs = !agree(now, was) || (was.contains(field) && merge_.mode == MergeMode::DiscardEdits);
            if (isTheirs && !agree(own, now) &&
                (agree(own, was) ||
                 merge_.resolveConflict(name + ": both the map and the source changed " + fieldText(field) + ".")))
                copyField(field, theirs, mine);
        }
        return mine;
    }

private:
    template <class Thing>
    struct Slot {
        Thing thing;
        std::optional<std::size_t> freshIndex;
        bool isNew = false;
    };

    template <class Thing>
    std::optional<Checksums> lastOf(const Thing& thing) const {
        const auto found = last_.find(recordedId(thing));
        if (found == last_.end())
            return std::nullopt;
        const auto& fields = merge_.last->things[found->second].fields;
        return Checksums(fields.begin(), fields.end());
    }

    /// Whether to keep a thing that is in the map but not in the source.
    template <class Thing>
    bool keepsWithoutSource(const std::string& name, const Thing& thing,
                            const std::set<Checksums>& freshContents) const {
        const std::optional<Checksums> was = lastOf(thing);
        if (merge_.last ? !was : !thing.id.starts_with(importedPrefix))
            return true;
        const Checksums own = checksumsOf(thing, frame_);
        Thing bare{};
        bare.id = thing.id;
        if constexpr (std::same_as<Thing, SurfaceShape>)
            bare.surface = thing.surface;
        for (const auto& entry : own)
            copyField(entry.first, thing, bare);
        bare.data = thing.data;
        const bool isUntouched = bare == thing && (was ? own == *was : freshContents.contains(own));
        if (named_.contains(thing.id) && !std::same_as<Thing, SurfaceShape>) {
            merge_.conflicts.push_back(name + " is no longer in the source, but stays, since other things name it.");
            return true;
        }
        return !isUntouched &&
               !merge_.resolveConflict(name + (was ? " was changed in the map, and is no longer in the source."
                                                   : " is not in the source."));
    }

    /// Whether to add a thing that is in the source but not in the map.
    template <class Thing>
    bool isWanted(const std::string& name, const Thing& thing) const {
        if (!std::ranges::all_of(surfacesUnder(thing),
                                 [&](const std::string& id) { return merge_.corners.contains(id); }))
            return false;
        if (taken_.contains(thing.id) && !std::same_as<Thing, SurfaceShape>) {
            merge_.conflicts.push_back(name + " is left out, since something else in the map has its id.");
            return false;
        }
        const std::optional<Checksums> was = lastOf(thing);
        if (!was || merge_.mode == MergeMode::DiscardEdits)
            return true;
        return *was != checksumsOf(thing, frame_) &&
               merge_.resolveConflict(name + " was deleted from the map, and has changed in the source.");
    }

    template <class Thing>
    bool isReordered(const std::vector<Slot<Thing>>& slots) const {
        std::vector<std::size_t> order;
        for (const Slot<Thing>& slot : slots)
            if (const auto found = last_.find(recordedId(slot.thing)); found != last_.end())
                order.push_back(found->second);
        return merge_.mode != MergeMode::DiscardEdits && !std::ranges::is_sorted(order);
    }

    /// Sorts imported things in the source's order, unless the author has reordered them. The author's own things stay
    /// after the imported thing that they followed, or at the end.
    template <class Thing>
    static std::vector<Thing> inOrder(std::vector<Slot<Thing>> slots, bool keepsOrder) {
        std::size_t top = 0;
        for (std::size_t index = 0; index < slots.size(); ++index)
            top = slots[index].freshIndex && !slots[index].isNew ? index + 1 : top;
        std::vector<std::pair<std::size_t, std::size_t>> order;
        std::size_t level = 0;
        for (std::size_t index = 0; index < slots.size(); ++index) {
            const std::optional<std::size_t>& fresh = slots[index].freshIndex;
            level = fresh && !keepsOrder ? *fresh + 1 : level;
            order.emplace_back(!fresh && index >= top ? SIZE_MAX : level, index);
        }
        std::ranges::sort(order);
        std::vector<Thing> things;
        things.reserve(slots.size());
        for (const auto& place : order)
            things.push_back(std::move(slots[place.second].thing));
        return things;
    }

    Merge& merge_;
    ChecksumFrame frame_;
    std::unordered_set<std::string> named_;
    std::unordered_set<std::string> taken_;
    std::unordered_map<std::string, std::size_t> last_;
};

} // namespace

LastImport recordOf(const Map& fresh, Vec2 corner) {
    LastImport last{corner};
    std::map<std::string, Vec2> corners;
    for (const Terrain& terrain : fresh.terrains)
        last.terrains.push_back(terrain.id);
    for (const Surface& surface : fresh.surfaces) {
        corners[surface.id] = corner;
        last.surfaces.push_back({surface.id, surface.cells});
    }
    const ChecksumFrame frame{fresh, corners};
    const auto add = [&](const auto& things) {
        for (const auto& thing : things)
            if (const Checksums checksums = checksumsOf(thing, frame); !checksums.empty())
                last.things.push_back({recordedId(thing), {checksums.begin(), checksums.end()}});
    };
    add(std::array{MapData{.data = fresh.data}});
    for (const Surface& surface : fresh.surfaces)
        add(shapesOf(surface));
    add(fresh.portals);
    add(fresh.markers);
    add(fresh.agents);
    add(fresh.spawners);
    return last;
}

void mergeThings(Merge& merge) {
    assert(merge.corners.contains(merge.map.world().id) && "mergeCells() comes first");
    Map& map = merge.map;
    ThingMerger merger(merge);
    map.data = merger.mergedFields("The map's data", MapData{.data = map.data}, MapData{.data = merge.fresh.data}).data;
    for (std::size_t index = 0; index < map.surfaces.size(); ++index) {
        if (!merge.corners.contains(map.surfaces[index].id))
            continue;
        const auto fresh = indexOfId(merge.fresh.surfaces, map.surfaces[index].id);
        SharedList<Shape> shapes;
        for (SurfaceShape& shape :
             merger.merged("shape", shapesOf(map.surfaces[index]),
                           fresh ? shapesOf(merge.fresh.surfaces[*fresh]) : std::vector<SurfaceShape>{}))
            shapes.push_back(std::move(static_cast<Shape&>(shape)));
        map.surfaces.edit(index).shapes = shapes;
    }
    merger.mergeList("portal", &Map::portals);
    merger.mergeList("marker", &Map::markers);
    merger.mergeList("agent", &Map::agents);
    merger.mergeList("spawner", &Map::spawners);
}

} // namespace waywright::formats
