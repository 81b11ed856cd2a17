#include "edits/properties.h"

#include "edits/fields.h"
#include "edits/moves.h"
#include "edits/references.h"
#include "edits/typed_text.h"
#include "edits/walls.h"

namespace waywright::editor {
namespace {

/// Calls `visit(list, kind, surface)` for each list of the map that holds one of the things.
template <class AnyMap, class Reach, class Visit>
void forEachListOf(AnyMap& map, const Refs& things, Reach surfaceAt, Visit visit) {
    std::set<std::pair<ThingKind, std::string>> lists;
    for (const Ref& thing : things)
        lists.emplace(thing.kind, thing.surface);
    const auto offer = [&](auto& list, ThingKind kind) {
        if (lists.contains({kind, {}}))
            visit(list, kind, std::string());
    };
    offer(map.surfaces, ThingKind::Surface);
    offer(map.portals, ThingKind::Portal);
    forEachPlacedList(map, offer);
    for (const auto& [kind, id] : lists)
        if (const auto surface = indexOfId(map.surfaces, id))
            visit(surfaceAt(*surface).shapes, kind, id);
}

/// Reduces `common` to the properties that `entity` also has, and clears the values in which it differs.
template <class Thing>
void narrowDown(std::optional<std::vector<Property>>& common, const Fields<Thing>& fields, const Thing& thing) {
    std::vector<Property> kept;
    for (const Field<Thing>& field : fields) {
        if (field.applies && !field.applies(thing))
            continue;
        if (!common) {
            kept.emplace_back(field.property).value = field.get(thing);
        } else if (const auto known = std::ranges::find(*common, field.property.id, &Property::id);
                   known != common->end()) {
            if (known->value != field.get(thing))
                known->value.reset();
            kept.push_back(std::move(*known));
        }
    }
    common = std::move(kept);
}

bool isWorldAlone(const Map& map, const Refs& things) {
    return things == Refs{{ThingKind::Surface, map.world().id}};
}

} // namespace

std::vector<Property> propertiesOf(const Map& map, const Refs& things) {
    std::optional<std::vector<Property>> common;
    forEachListOf(
        map, things, [&](std::size_t index) -> auto& { return map.surfaces[index]; },
        [&]<class Thing>(const SharedList<Thing>& list, ThingKind kind, const std::string& surface) {
            const Fields<Thing> fields = fieldsOf<Thing>(map);
            for (const Thing& thing : list)
                if (things.contains({kind, thing.id, surface}))
                    narrowDown(common, fields, thing);
        });
    std::vector<Property> properties = std::move(common).value_or(std::vector<Property>());
    if (things.size() == 1)
        properties.insert(properties.begin(), {.id = "name",
                                               .label = things.begin()->kind == ThingKind::Marker ? "Id" : "Name",
                                               .tip = "Its id in the file and in your game",
                                               .value = things.begin()->id});
    if (isWorldAlone(map, things)) {
        properties.push_back({.id = "maxSlope",
                              .label = "Steepest",
                              .tip = "A drop between two cells that is steeper than this many degrees is a cliff",
                              .value = numberText(map.maxSlope)});
        properties.push_back(
            {.id = "stepHeight",
             .label = "Step height",
             .tip = "How far apart the two sides of a seam may be, and how far under a floor a point is still on it",
             .value = numberText(map.stepHeight)});
    }
    return properties;
}

Result<Edited> setProperty(const draw::PosedMap& posedMap, const Refs& things, std::string_view id,
                           const std::string& value) {
    const Map& before = posedMap.map();
    if (id == "name" && things.size() == 1)
        return Edited{renameThing(before, *things.begin(), value),
                      {{things.begin()->kind, value, things.begin()->surface}}};
    Edited edited{before, things};
    Map& map = edited.map;
    if (id == "maxSlope" || id == "stepHeight") {
        const Result<double> number = readNumber(value);
        if (!number)
            return number.error();
        (id == "maxSlope" ? map.maxSlope : map.stepHeight) = *number;
        return edited;
    }
    Result<> outcome;
    forEachListOf(
        map, things, [&](std::size_t index) -> auto& { return map.surfaces.edit(index); },
        [&]<class Thing>(SharedList<Thing>& list, ThingKind kind, const std::string& surface) {
            for (const Field<Thing>& field : fieldsOf<Thing>(before))
                for (std::size_t index = 0; field.property.id == id && outcome && index < list.size(); ++index)
                    if (things.contains({kind, list[index].id, surface}))
                        outcome = field.set(list.edit(index), value);
        });
    if (!outcome)
        return outcome.error();
    for (SurfaceIndex index = 0; index < map.surfaces.size(); ++index)
        if (map.surfaces[index].pose != before.surfaces[index].pose)
            carryAlong(posedMap, map, index);
    refitDoorways(before, map);
    return edited;
}

std::vector<const GameData*> gameDataOf(const Map& map, const Refs& things) {
    if (things.empty())
        return {&map.data};
    std::vector<const GameData*> all;
    forEachListOf(
        map, things, [&](std::size_t index) -> auto& { return map.surfaces[index]; },
        [&](const auto& list, ThingKind kind, const std::string& surface) {
            for (const auto& thing : list)
                if (things.contains({kind, thing.id, surface}))
                    all.push_back(&thing.data);
        });
    return all;
}

Result<Map> changeGameData(Map map, const Refs& things, const DataChange& change) {
    Result<> outcome = things.empty() ? change(map.data) : Result<>();
    forEachListOf(
        map, things, [&](std::size_t index) -> auto& { return map.surfaces.edit(index); },
        [&](auto& list, ThingKind kind, const std::string& surface) {
            for (std::size_t index = 0; outcome && index < list.size(); ++index)
                if (things.contains({kind, list[index].id, surface}))
                    outcome = change(list.edit(index).data);
        });
    if (!outcome)
        return outcome.error();
    return map;
}

} // namespace waywright::editor
