#include "edits/properties.h"

#include "edits/agents.h"
#include "edits/moves.h"
#include "edits/portals.h"
#include "edits/references.h"
#include "edits/typed_text.h"
#include "edits/walls.h"

#include <waywright/formats/map_file.h>

namespace waywright::editor {
namespace {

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

/// Makes a field for a numeric member. It accepts empty text if the member is a std::optional.
template <class Thing, class Value>
Field<Thing> numberField(Property property, Value Thing::*member) {
    return {std::move(property), [member](const Thing& thing) { return numberText(thing.*member); },
            [member](Thing& thing, const std::string& text) -> Result<> {
                constexpr bool isOptional = requires(Value value) {
                    value.reset();
                };
                if constexpr (isOptional)
                    if (text.empty()) {
                        (thing.*member).reset();
                        return {};
                    }
                const Result<double> number = readNumber(text);
                if (!number)
                    return number.error();
                if constexpr (std::is_same_v<Value, int> || std::is_same_v<Value, std::optional<int>>)
                    thing.*member = static_cast<int>(std::clamp(*number, -1e9, 1e9));
                else
                    thing.*member = *number;
                return {};
            }};
}

/// Makes a numeric field from a getter and a setter.
template <class Thing, class Get, class Set>
Field<Thing> numberField(Property property, Get get, Set set) {
    return {std::move(property), [get](const Thing& thing) { return numberText(get(thing)); },
            [set](Thing& thing, const std::string& text) -> Result<> {
                const Result<double> number = readNumber(text);
                if (!number)
                    return number.error();
                set(thing, *number);
                return {};
            }};
}

template <class Thing>
Field<Thing> textField(Property property, std::string Thing::*member) {
    return {std::move(property), member, [member](Thing& thing, const std::string& text) {
                thing.*member = text;
                return Result<>();
            }};
}

/// Makes a boolean field. `accessor` returns a reference to the flag of a const or non-const entity.
template <class Thing, class Reach>
Field<Thing> flagField(Property property, Reach reach) {
    property.kind = Property::Kind::Flag;
    return {std::move(property), [reach](const Thing& thing) { return std::invoke(reach, thing) ? "yes" : ""; },
            [reach](Thing& thing, const std::string& text) {
                std::invoke(reach, thing) = !text.empty();
                return Result<>();
            }};
}

/// Makes a field with a fixed list of values. `get` and `set` work with indices into `choices`.
template <class Thing, class Get, class Set>
Field<Thing> choiceField(Property property, const std::vector<std::string>& choices, Get get, Set set) {
    property.kind = Property::Kind::Choice;
    property.choices = choices;
    return {std::move(property), [=](const Thing& thing) { return choices[static_cast<std::size_t>(get(thing))]; },
            [=](Thing& thing, const std::string& text) -> Result<> {
                const auto found = std::ranges::find(choices, text);
                if (found == choices.end())
                    return Error{{}, {}, "it must be one of " + listOfNames(choices)};
                set(thing, static_cast<std::size_t>(found - choices.begin()));
                return {};
            }};
}

/// Makes a choice field for a member that is an enum or an index.
template <class Thing, class Value>
Field<Thing> choiceField(Property property, const std::vector<std::string>& choices, Value Thing::*member) {
    return choiceField<Thing>(std::move(property), choices, std::mem_fn(member),
                              [member](Thing& thing, std::size_t index) { thing.*member = static_cast<Value>(index); });
}

template <class Thing>
Field<Thing> onlyIf(std::type_identity_t<std::function<bool(const Thing&)>> applies, Field<Thing> field) {
    field.applies = std::move(applies);
    return field;
}

template <class List>
std::vector<std::string> idsIn(const List& list) {
    std::vector<std::string> ids(list.size());
    std::ranges::transform(list, ids.begin(), [](const auto& item) { return item.id; });
    return ids;
}

template <class Walker>
Fields<Walker> walkerFields(const Map& map) {
    const auto hasStops = [](const Walker& walker) { return walker.behaviour && !walker.behaviour->stops.empty(); };
    const auto follows = [](const Walker& walker) {
        return walker.behaviour && walker.behaviour->kind == BehaviourKind::Follow;
    };
    const auto behaviourOf = [](Walker& walker) -> Behaviour& {
        return walker.behaviour ? *walker.behaviour : walker.behaviour.emplace(Behaviour{});
    };
    return {
        choiceField<Walker>(
            {"type", "Type", "Its size, speed and ways of moving"}, idsIn(map.agentTypes),
            [&map](const Walker& walker) { return indexOfId(map.agentTypes, walker.type).value_or(0); },
            [&map](Walker& walker, std::size_t type) { walker.type = typeFieldFor(map, type); }),
        onlyIf<Walker>(hasStops, choiceField<Walker>(
                                     {"round", "Stops", "How it visits the stops laid with the Patrol tool"},
                                     {"patrol", "wander", "none"},
                                     [](const Walker& walker) { return walker.behaviour.value_or(Behaviour{}).kind; },
                                     [=](Walker& walker, std::size_t kind) {
                                         behaviourOf(walker).kind = static_cast<BehaviourKind>(kind);
                                         if (kind == 2)
                                             walker.behaviour.reset();
                                     })),
        onlyIf<Walker>(
            hasStops, numberField<Walker>(
                          {"pause", "Pause", "Seconds at each stop"},
                          [](const Walker& walker) { return walker.behaviour.value_or(Behaviour{}).stops.at(0).pause; },
                          [=](Walker& walker, double seconds) {
                              for (Stop& stop : behaviourOf(walker).stops)
                                  stop.pause = seconds;
                          })),
        {{"leader", "Follows", "The name of an agent or an obstacle to keep near", {}, "nobody"},
         [](const Walker& walker) { return walker.behaviour ? walker.behaviour->leader : std::string(); },
         [=](Walker& walker, const std::string& leader) {
             if (!leader.empty() && follows(walker))
                 behaviourOf(walker).leader = leader;
             else if (!leader.empty())
                 walker.behaviour = {.kind = BehaviourKind::Follow, .leader = leader};
             else if (follows(walker))
                 walker.behaviour.reset();
             return Result<>();
         }},
        onlyIf<Walker>(follows,
                       numberField<Walker>(
                           {"distance", "Distance", "How near it keeps to its leader"},
                           [](const Walker& walker) { return walker.behaviour.value_or(Behaviour{}).distance; },
                           [=](Walker& walker, double apart) { behaviourOf(walker).distance = apart; })),
    };
}

template <>
Fields<Surface> fieldsOf(const Map&) {
    const auto isObject = [](const Surface& surface) { return surface.kind == SurfaceKind::Object; };
    const auto poseField = [](Property property, auto reach) {
        return onlyIf<Surface>([](const Surface& surface) { return surface.kind != SurfaceKind::World; },
                               numberField<Surface>(
                                   std::move(property), [=](const Surface& surface) { return reach(surface.pose); },
                                   [=](Surface& surface, double value) {
                                       Pose pose = surface.pose;
                                       reach(pose) = value;
                                       setPose(surface, pose);
                                   }));
    };
    return {
        poseField(
            {"x", "X", "Of its top left corner, in its parent"}, [](auto& pose) -> auto& { return pose.position.x; }),
        poseField(
            {"y", "Y", "Of its top left corner, in its parent"}, [](auto& pose) -> auto& { return pose.position.y; }),
        poseField(
            {"rotation", "Rotation", "Degrees clockwise"}, [](auto& pose) -> auto& { return pose.rotation; }),
        poseField(
            {"elevation", "Elevation", "Over its parent"}, [](auto& pose) -> auto& { return pose.elevation; }),
        numberField({"cellSize", "Cell size", "The length of a cell's side"}, &Surface::cellSize),
        onlyIf(isObject, flagField<Surface>({"solid", "Solid", "Nobody passes under it"}, &Surface::solid)),
        onlyIf<Surface>(&Surface::moves, flagField<Surface>(
                                             {"loop", "Loop", "Its route starts again at the last key"},
                                             [](auto& surface) -> auto& { return surface.motion.loop; })),
    };
}

template <>
Fields<Shape> fieldsOf(const Map& map) {
    return {
        choiceField({"terrain", "Terrain", "What covers the ground inside it"}, idsIn(map.terrains), &Shape::terrain)};
}

template <>
Fields<Portal> fieldsOf(const Map&) {
    std::vector<std::string> kinds;
    kinds.reserve(portalKinds.size());
    for (const PortalKind kind : portalKinds)
        kinds.emplace_back(nameOf(kind));
    return {
        choiceField({"portalKind", "Kind", "How it is passed"}, kinds, &Portal::kind),
        flagField<Portal>({"oneWay", "One way", "Only along its arrow"}, &Portal::oneWay),
        {{"lockedFor", "Locked for", "Agent types or agents, with commas between", {}, "nobody"},
         [](const Portal& portal) { return listOfNames(portal.lockedFor); },
         [](Portal& portal, const std::string& text) {
             portal.lockedFor = readNames(text);
             return Result<>();
         }},
        numberField({"width", "Width", "The widest agent that it lets through", {}, "any"}, &Portal::width),
        numberField({"cost", "Cost", "What a path pays to pass", {}, "its length"}, &Portal::cost),
        numberField({"duration", "Seconds", "How long it takes to pass", {}, "by cost"}, &Portal::duration),
        numberField({"maxGap", "Widest gap", "It is open only while its ends are this near", {}, "always open"},
                    &Portal::maxGap),
        textField({"animation", "Animation", "A name for your game to play", {}, "none"}, &Portal::animation),
    };
}

template <>
Fields<Agent> fieldsOf(const Map& map) {
    return walkerFields<Agent>(map);
}

template <>
Fields<Spawner> fieldsOf(const Map& map) {
    Fields<Spawner> fields = walkerFields<Spawner>(map);
    fields.insert(
        fields.end(),
        {numberField({"interval", "Interval", "Seconds between agents"}, &Spawner::interval),
         numberField({"delay", "Delay", "Seconds before the first"}, &Spawner::delay),
         numberField({"count", "Count", "How many in all", {}, "no end"}, &Spawner::count),
         numberField({"maxAlive", "At once", "It waits while this many of its agents are about"}, &Spawner::maxAlive),
         numberField({"spread", "Spread", "Agents start within this distance"}, &Spawner::spread),
         flagField<Spawner>({"stay", "Stay", "Agents stay at the goal, and do not leave the crowd"}, &Spawner::stay)});
    return fields;
}

template <>
Fields<Obstacle> fieldsOf(const Map&) {
    return {choiceField({"obstacleKind", "Kind", "Agents avoid a soft one, and never enter a hard one"},
                        {obstacleNames.begin(), obstacleNames.end()}, &Obstacle::kind),
            numberField({"radius", "Radius", "Of its disc"}, &Obstacle::radius),
            numberField({"speed", "Speed", "Along the route laid with the Patrol tool"}, &Obstacle::speed)};
}

template <>
Fields<Marker> fieldsOf(const Map&) {
    const auto placeField = [](Property property, double Vec2::*axis) {
        return numberField<Marker>(
            std::move(property), [=](const Marker& marker) { return marker.place.at.*axis; },
            [=](Marker& marker, double value) { marker.place.at.*axis = value; });
    };
    return {textField({"markerName", "Name", "What your game looks it up by. Many may share one.", {}, "its id"},
                      &Marker::name),
            placeField({"markerX", "X", "On its surface"}, &Vec2::x),
            placeField({"markerY", "Y", "On its surface"}, &Vec2::y)};
}

/// Calls `visit(list, kind, surface)` for each list of the map that holds one of the things.
template <class AnyMap, class Visit>
void forEachListOf(AnyMap& map, const Refs& things, Visit visit) {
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
        if (const auto surface = indexOfId(map.surfaces, id)) {
            if constexpr (std::is_const_v<AnyMap>)
                visit(map.surfaces[*surface].shapes, kind, id);
            else
                visit(map.surfaces.edit(*surface).shapes, kind, id);
        }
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
    forEachListOf(map, things,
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
    forEachListOf(map, things, [&]<class Thing>(SharedList<Thing>& list, ThingKind kind, const std::string& surface) {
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
    forEachListOf(map, things, [&](const auto& list, ThingKind kind, const std::string& surface) {
        for (const auto& thing : list)
            if (things.contains({kind, thing.id, surface}))
                all.push_back(&thing.data);
    });
    return all;
}

Result<Map> changeGameData(Map map, const Refs& things, const DataChange& change) {
    Result<> outcome = things.empty() ? change(map.data) : Result<>();
    forEachListOf(map, things, [&](auto& list, ThingKind kind, const std::string& surface) {
        for (std::size_t index = 0; outcome && index < list.size(); ++index)
            if (things.contains({kind, list[index].id, surface}))
                outcome = change(list.edit(index).data);
    });
    if (!outcome)
        return outcome.error();
    return map;
}

} // namespace waywright::editor
