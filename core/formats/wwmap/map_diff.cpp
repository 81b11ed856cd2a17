#include "wwmap/sections.h"
#include "wwmap/wwmap.h"

#include <waywright/formats/json_document.h>
#include <waywright/formats/json_writer.h>
#include <waywright/formats/map_diff.h>
#include <waywright/formats/map_file.h>

#include <algorithm>
#include <climits>
#include <map>
#include <set>

namespace waywright {
namespace {

using formats::JsonValue;
using Fields = std::map<std::string_view, JsonValue>;
using DifferenceKind = MapDifference::Kind;

/// Returns the map's text with folders removed from file names, so that copies in different folders compare equal.
std::string portableText(Map map) {
    // An unknown field called "markers" must not be compared as a list of markers.
    map.unknown = formats::renameUnknownField("markers", map.unknown);
    return mapText(formats::withFileNames(map, [](const std::filesystem::path& file) { return file.filename(); }));
}

Fields fieldsOf(const JsonValue& object) {
    const auto members = object.members();
    return {members.begin(), members.end()};
}

std::string textOf(const Fields& fields, std::string_view name) {
    const auto field = fields.find(name);
    return field == fields.end() ? "unset" : field->second.text();
}

std::vector<std::string> compareFields(const Fields& before, const Fields& after,
                                       const std::set<std::string_view>& skipped) {
    constexpr std::size_t maxCharactersShown = 90;
    Fields all = before;
    all.insert(after.begin(), after.end());
    std::vector<std::string> details;
    for (const auto& [name, value] : all) {
        if (skipped.contains(name))
            continue;
        const std::string was = textOf(before, name);
        const std::string now = textOf(after, name);
        if (was != now)
            details.push_back(std::string(name).append(std::max(was.size(), now.size()) > maxCharactersShown
                                                           ? ": changed"
                                                           : std::string(": ").append(was).append(" -> ").append(now)));
    }
    return details;
}

std::vector<std::string> compareCells(const Map& oldMap, const Map& newMap, std::string_view id) {
    const auto& before = oldMap.surfaces[indexOfId(oldMap.surfaces, id).value_or(0)].cells;
    const auto& after = newMap.surfaces[indexOfId(newMap.surfaces, id).value_or(0)].cells;
    const auto pairText = [](int x, const char* link, int y) { return std::to_string(x) + link + std::to_string(y); };
    std::vector<std::string> details;
    if (before.width() != after.width() || before.height() != after.height())
        details.push_back("size: " + pairText(before.width(), " x ", before.height()) + " -> " +
                          pairText(after.width(), " x ", after.height()));

    struct ChangedCells {
        int count = 0;
        Cell first{INT_MAX, INT_MAX};
        Cell last;
    };
    std::vector<std::optional<std::size_t>> newIndexOf;
    newIndexOf.reserve(oldMap.terrains.size());
    for (const Terrain& terrain : oldMap.terrains)
        newIndexOf.push_back(indexOfId(newMap.terrains, terrain.id));
    std::map<std::pair<TerrainIndex, TerrainIndex>, ChangedCells> changes;
    for (int y = 0; y < std::min(before.height(), after.height()); ++y)
        for (int x = 0; x < std::min(before.width(), after.width()); ++x)
            if (const std::pair change{before.at({x, y}), after.at({x, y})};
                newIndexOf[change.first] != change.second) {
                ChangedCells& changed = changes[change];
                changed = {changed.count + 1,
                           {std::min(changed.first.x, x), std::min(changed.first.y, y)},
                           {std::max(changed.last.x, x), y}};
            }
    for (const auto& [change, changed] : changes)
        details.push_back(std::to_string(changed.count) + (changed.count == 1 ? " cell: " : " cells: ") +
                          oldMap.terrains[change.first].id + " -> " + newMap.terrains[change.second].id +
                          (changed.count == 1
                               ? ", at ("
                               : ", within (" + pairText(changed.first.x, ", ", changed.first.y) + ") to (") +
                          pairText(changed.last.x, ", ", changed.last.y) + ")");
    return details;
}

/// Compares two maps through their JSON, so that every saved field is covered.
struct Comparison {
    const Map& oldMap;
    const Map& newMap;
    std::vector<MapDifference> found;

    void compareList(const Fields& before, const Fields& after, std::string_view list, std::string_view thing,
                     const std::string& surface = {}) {
        const auto itemsOf = [&](const Fields& owner) {
            std::map<std::string, Fields> items;
            if (const auto field = owner.find(list); field != owner.end())
                for (const JsonValue& item : field->second.items())
                    items.emplace(fieldsOf(item).at("id").string(), fieldsOf(item));
            return items;
        };
        const auto oldItems = itemsOf(before);
        const auto newItems = itemsOf(after);
        for (const auto& [id, fields] : oldItems)
            if (!newItems.contains(id))
                found.push_back({DifferenceKind::Removed, std::string(thing), id, surface});
        for (const auto& [id, fields] : newItems)
            if (const auto old = oldItems.find(id); old == oldItems.end())
                found.push_back({DifferenceKind::Added, std::string(thing), id, surface});
            else
                compareItem(old->second, fields, {DifferenceKind::Changed, std::string(thing), id, surface});
    }

    void compareItem(const Fields& before, const Fields& after, MapDifference change) {
        const bool isSurface = change.thing == "surface";
        change.details = isSurface ? compareFields(before, after, {"rows", "size", "fill", "shapes"})
                                   : compareFields(before, after, {});
        if (isSurface)
            std::ranges::move(compareCells(oldMap, newMap, change.id), std::back_inserter(change.details));
        if (!change.details.empty())
            found.push_back(change);
        if (isSurface)
            compareList(before, after, "shapes", "shape", change.id);
    }
};

} // namespace

std::string_view nameOf(MapDifference::Kind kind) {
    return std::array{"added", "removed", "changed"}.at(static_cast<std::size_t>(kind));
}

std::vector<MapDifference> compareMaps(const Map& before, const Map& after) {
    const std::array texts{portableText(before), portableText(after)};
    const formats::JsonDocument oldDocument(texts[0]);
    const formats::JsonDocument newDocument(texts[1]);
    const Fields oldFields = fieldsOf(JsonValue(oldDocument));
    const Fields newFields = fieldsOf(JsonValue(newDocument));

    Comparison comparison{before, after};
    std::set<std::string_view> listNames;
    for (const auto& [list, thing] : formats::thingLists) {
        listNames.insert(list);
        comparison.compareList(oldFields, newFields, list, thing);
    }
    std::vector<std::string> details = compareFields(oldFields, newFields, listNames);
    if (before.agentTypes.front().id != after.agentTypes.front().id)
        details.push_back("default agent type: " + before.agentTypes.front().id + " -> " + after.agentTypes.front().id);
    if (!details.empty())
        comparison.found.push_back({DifferenceKind::Changed, "map", {}, {}, std::move(details)});
    return std::move(comparison.found);
}

} // namespace waywright
