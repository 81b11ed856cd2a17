#include "edits/properties.h"

#include "edits/agents.h"
#include "edits/lots.h"
#include "edits/moves.h"
#include "edits/portals.h"
#include "edits/references.h"
#include "edits/typed_text.h"

#include <waywright/formats/map_file.h>

namespace waywright::editor {
namespace {

/// A Property with its getter and setter for one type of entity.
template <class Entity>
struct Field {
    Property property;
    std::function<std::string(const Entity&)> get;
    std::function<Result<>(Entity&, const std::string&)> set;
    std::function<bool(const Entity&)> applies; ///< If empty, the field applies to every entity of the type.
};

template <class Entity>
using Fields = std::vector<Field<Entity>>;

/// Makes a field for a numeric member. It accepts empty text if the member is a std::optional.
template <class Entity, class Value>
Field<Entity> numberField(Property property, Value Entity::*member) {
    return {std::move(property), [member](const Entity& entity) { return numberText(entity.*member); },
            [member](Entity& entity, const std::string& text) -> Result<> {
                constexpr bool isOptional = requires(Value value) {
                    value.reset();
                };
                if constexpr (isOptional)
                    if (text.empty()) {
                        (entity.*member).reset();
                        return {};
                    }
                const Result<double> number = readNumber(text);
                if (!number)
                    return number.error();
                if constexpr (std::is_same_v<Value, int> || std::is_same_v<Value, std::optional<int>>)
                    entity.*member = static_cast<int>(std::clamp(*number, -1e9, 1e9));
                else
                    entity.*member = *number;
                return {};
            }};
}

/// Makes a numeric field from a getter and a setter.
template <class Entity, class Get, class Set>
Field<Entity> numberField(Property property, Get get, Set set) {
    return {std::move(property), [get](const Entity& entity) { return numberText(get(entity)); },
            [set](Entity& entity, const std::string& text) -> Result<> {
                const Result<double> number = readNumber(text);
                if (!number)
                    return number.error();
                set(entity, *number);
                return {};
            }};
}

/// Makes a numeric field that accepts empty text. `get` and `set` work with a std::optional.
template <class Entity, class Get, class Set>
Field<Entity> optionalNumberField(Property property, Get get, Set set) {
    return {std::move(property), [get](const Entity& entity) { return numberText(get(entity)); },
            [set](Entity& entity, const std::string& text) -> Result<> {
                const Result<std::optional<double>> number = readOptionalNumber(text);
                if (!number)
                    return number.error();
                set(entity, *number);
                return {};
            }};
}

template <class Entity>
Field<Entity> textField(Property property, std::string Entity::*member) {
    return {std::move(property), member, [member](Entity& entity, const std::string& text) {
                entity.*member = text;
                return Result<>();
            }};
}

/// Makes a boolean field. `accessor` returns a reference to the flag of a const or non-const entity.
template <class Entity, class Accessor>
Field<Entity> flagField(Property property, Accessor accessor) {
    property.kind = Property::Kind::Flag;
    return {std::move(property),
            [accessor](const Entity& entity) { return std::invoke(accessor, entity) ? "yes" : ""; },
            [accessor](Entity& entity, const std::string& text) {
                std::invoke(accessor, entity) = !text.empty();
                return Result<>();
            }};
}

/// Makes a field with a fixed list of values. `get` and `set` work with indices into `choices`.
template <class Entity, class Get, class Set>
Field<Entity> choiceField(Property property, const std::vector<std::string>& choices, Get get, Set set) {
    property.kind = Property::Kind::Choice;
    property.choices = choices;
    return {std::move(property), [=](const Entity& entity) { return choices[static_cast<std::size_t>(get(entity))]; },
            [=](Entity& entity, const std::string& text) -> Result<> {
                const auto found = std::ranges::find(choices, text);
                if (found == choices.end())
                    return Error{{}, {}, "it must be one of " + listOfNames(choices)};
                set(entity, static_cast<std::size_t>(found - choices.begin()));
                return {};
            }};
}

/// Makes a choice field for a member that is an enum or an index.
template <class Entity, class Value>
Field<Entity> choiceField(Property property, const std::vector<std::string>& choices, Value Entity::*member) {
    return choiceField<Entity>(
        std::move(property), choices, std::mem_fn(member),
        [member](Entity& entity, std::size_t index) { entity.*member = static_cast<Value>(index); });
}

template <class Entity>
Field<Entity> onlyIf(std::type_identity_t<std::function<bool(const Entity&)>> applies, Field<Entity> field) {
    field.applies = std::move(applies);
    return field;
}

template <class List>
std::vector<std::string> idsIn(const List& list) {
    std::vector<std::string> ids(list.size());
    std::ranges::transform(list, ids.begin(), [](const auto& item) { return item.id; });
    return ids;
}

template <class AgentOrSpawner>
Field<AgentOrSpawner> goalAreaField(const Map& map) {
    Property property{.id = "goalArea",
                      .label = "Goal area",
                      .tip = "A marker to go to, in place of the goal point. Anywhere in its area will do.",
                      .kind = Property::Kind::Choice,
                      .choices = {""},
                      .choiceLabels = {"none"}};
    for (const Marker& marker : map.markers) {
        property.choices.push_back(marker.id);
        property.choiceLabels.push_back(marker.name.empty() ? marker.id : marker.name + " (" + marker.id + ")");
    }
    return textField(std::move(property), &AgentOrSpawner::goalArea);
}

/// Makes a field for a trait that is 0 when it is left empty.
template <class AgentOrSpawner>
Field<AgentOrSpawner> traitField(Property property, double AgentTraits::*trait) {
    return optionalNumberField<AgentOrSpawner>(
        std::move(property),
        [=](const AgentOrSpawner& agent) {
            return agent.traits.*trait == 0 ? std::nullopt : std::optional(agent.traits.*trait);
        },
        [=](AgentOrSpawner& agent, std::optional<double> value) { agent.traits.*trait = value.value_or(0); });
}

template <class AgentOrSpawner>
Fields<AgentOrSpawner> agentFields(const Map& map) {
    const auto hasStops = [](const AgentOrSpawner& agent) {
        return agent.behaviour && !agent.behaviour->stops.empty();
    };
    const auto follows = [](const AgentOrSpawner& agent) {
        return agent.behaviour && agent.behaviour->kind == BehaviourKind::Follow;
    };
    const auto behaviourOf = [](AgentOrSpawner& agent) -> Behaviour& {
        return agent.behaviour ? *agent.behaviour : agent.behaviour.emplace(Behaviour{});
    };
    return {
        choiceField<AgentOrSpawner>(
            {"type", "Type", "Its size, speed and ways of moving"}, idsIn(map.agentTypes),
            [&map](const AgentOrSpawner& agent) { return indexOfId(map.agentTypes, agent.type).value_or(0); },
            [&map](AgentOrSpawner& agent, std::size_t type) { agent.type = typeFieldFor(map, type); }),
        optionalNumberField<AgentOrSpawner>(
            {"ownSpeed",
             "Speed",
             "Its top speed in units a second. Only the mesh solver has speeds.",
             {},
             "its type's"},
            [](const AgentOrSpawner& agent) { return agent.traits.speed; },
            [](AgentOrSpawner& agent, std::optional<double> speed) { agent.traits.speed = speed; }),
        traitField<AgentOrSpawner>({"priority", "Priority", "It gives way to those with a higher one", {}, "0"},
                                   &AgentTraits::priority),
        goalAreaField<AgentOrSpawner>(map),
        traitField<AgentOrSpawner>({"arrivalDistance",
                                    "Arrive within",
                                    "It has arrived once the way to its goal or stop is this short",
                                    {},
                                    "0"},
                                   &AgentTraits::arrivalDistance),
        onlyIf<AgentOrSpawner>(
            hasStops,
            choiceField<AgentOrSpawner>(
                {"round", "Stops", "How it visits the stops laid with the Patrol tool"}, {"patrol", "wander", "none"},
                [](const AgentOrSpawner& agent) { return agent.behaviour.value_or(Behaviour{}).kind; },
                [=](AgentOrSpawner& agent, std::size_t kind) {
                    behaviourOf(agent).kind = static_cast<BehaviourKind>(kind);
                    if (kind == 2)
                        agent.behaviour.reset();
                })),
        onlyIf<AgentOrSpawner>(hasStops, numberField<AgentOrSpawner>(
                                             {"pause", "Pause", "Seconds at each stop"},
                                             [](const AgentOrSpawner& agent) {
                                                 return agent.behaviour.value_or(Behaviour{}).stops.at(0).pause;
                                             },
                                             [=](AgentOrSpawner& agent, double seconds) {
                                                 for (Stop& stop : behaviourOf(agent).stops)
                                                     stop.pause = seconds;
                                             })),
        {{"leader", "Follows", "The name of an agent or an obstacle to keep near", {}, "nobody"},
         [](const AgentOrSpawner& agent) { return agent.behaviour ? agent.behaviour->leader : std::string(); },
         [=](AgentOrSpawner& agent, const std::string& leader) {
             if (!leader.empty() && follows(agent))
                 behaviourOf(agent).leader = leader;
             else if (!leader.empty())
                 agent.behaviour = {.kind = BehaviourKind::Follow, .leader = leader};
             else if (follows(agent))
                 agent.behaviour.reset();
             return Result<>();
         }},
        onlyIf<AgentOrSpawner>(
            follows,
            optionalNumberField<AgentOrSpawner>(
                {"distance", "Distance", "How near it keeps to its leader", {}, "five radii"},
                [](const AgentOrSpawner& agent) { return agent.behaviour.value_or(Behaviour{}).distance; },
                [=](AgentOrSpawner& agent, std::optional<double> apart) { behaviourOf(agent).distance = apart; })),
    };
}

/// Lists the editable fields of one type of entity, which is Agent unless specialised. The result refers to `map`.
template <class Entity>
Fields<Entity> fieldsOf(const Map& map) {
    return agentFields<Entity>(map);
}

template <>
Fields<Surface> fieldsOf(const Map&) {
    const auto isObject = [](const Surface& surface) { return surface.kind == SurfaceKind::Object; };
    const auto poseField = [](Property property, auto accessor) {
        return onlyIf<Surface>([](const Surface& surface) { return surface.kind != SurfaceKind::World; },
                               numberField<Surface>(
                                   std::move(property), [=](const Surface& surface) { return accessor(surface.pose); },
                                   [=](Surface& surface, double value) {
                                       Pose pose = surface.pose;
                                       accessor(pose) = value;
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
        onlyIf<Surface>(&Surface::moves, numberField({"capacity",
                                                      "Capacity",
                                                      "How many agents it carries at once, with the mesh solver",
                                                      {},
                                                      "as many as fit"},
                                                     &Surface::capacity)),
    };
}

template <>
Fields<Shape> fieldsOf(const Map& map) {
    return {
        choiceField({"terrain", "Terrain", "What covers the ground inside it"}, idsIn(map.terrains), &Shape::terrain)};
}

template <>
Fields<Portal> fieldsOf(const Map&) {
    std::vector<std::string> kinds(portalKinds.size());
    std::ranges::transform(portalKinds, kinds.begin(), [](PortalKind kind) { return nameOf(kind); });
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
Fields<Spawner> fieldsOf(const Map& map) {
    Fields<Spawner> fields = agentFields<Spawner>(map);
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

/// Calls `visit(list, kind, surface)` for each list of the map that holds one of the entities.
template <class AnyMap, class Visit>
void forEachListOf(AnyMap& map, const EntityRefs& entities, Visit visit) {
    std::set<std::pair<EntityKind, std::string>> lists;
    for (const EntityRef& entity : entities)
        lists.emplace(entity.kind, entity.surface);
    const auto offer = [&](auto& list, EntityKind kind) {
        if (lists.contains({kind, {}}))
            visit(list, kind, std::string());
    };
    offer(map.surfaces, EntityKind::Surface);
    offer(map.portals, EntityKind::Portal);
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
template <class Entity>
void intersectProperties(std::optional<std::vector<Property>>& common, const Fields<Entity>& fields,
                         const Entity& entity) {
    std::vector<Property> kept;
    for (const Field<Entity>& field : fields) {
        if (field.applies && !field.applies(entity))
            continue;
        if (!common) {
            kept.emplace_back(field.property).value = field.get(entity);
        } else if (const auto known = std::ranges::find(*common, field.property.id, &Property::id);
                   known != common->end()) {
            if (known->value != field.get(entity))
                known->value.reset();
            kept.push_back(std::move(*known));
        }
    }
    common = std::move(kept);
}

} // namespace

std::vector<Property> propertiesOf(const Map& map, const EntityRefs& entities) {
    std::optional<std::vector<Property>> common;
    forEachListOf(map, entities,
                  [&]<class Entity>(const SharedList<Entity>& list, EntityKind kind, const std::string& surface) {
                      const Fields<Entity> fields = fieldsOf<Entity>(map);
                      for (const Entity& entity : list)
                          if (entities.contains({kind, entity.id, surface}))
                              intersectProperties(common, fields, entity);
                  });
    std::vector<Property> properties = std::move(common).value_or(std::vector<Property>());
    if (entities.size() == 1)
        properties.insert(properties.begin(), {.id = "name",
                                               .label = entities.begin()->kind == EntityKind::Marker ? "Id" : "Name",
                                               .tip = "Its id in the file and in your game",
                                               .value = entities.begin()->id});
    if (entities == EntityRefs{{EntityKind::Surface, map.world().id}}) {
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

Result<EditResult> setProperty(const draw::PosedMap& posedMap, const EntityRefs& entities, std::string_view id,
                               const std::string& value) {
    const Map& before = posedMap.map();
    if (id == "name" && entities.size() == 1)
        return EditResult{renameEntity(before, *entities.begin(), value),
                          {{entities.begin()->kind, value, entities.begin()->surface}}};
    EditResult edited{before, entities};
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
        map, entities, [&]<class Entity>(SharedList<Entity>& list, EntityKind kind, const std::string& surface) {
            for (const Field<Entity>& field : fieldsOf<Entity>(before))
                for (std::size_t index = 0; field.property.id == id && outcome && index < list.size(); ++index)
                    if (entities.contains({kind, list[index].id, surface}))
                        outcome = field.set(list.edit(index), value);
        });
    if (!outcome)
        return outcome.error();
    for (SurfaceIndex index = 0; index < map.surfaces.size(); ++index)
        if (map.surfaces[index].pose != before.surfaces[index].pose)
            moveAttachments(posedMap, map, index);
    updateDoorways(before, map);
    return edited;
}

std::vector<const GameData*> gameDataOf(const Map& map, const EntityRefs& entities) {
    if (entities.empty())
        return {&map.data};
    std::vector<const GameData*> all;
    forEachListOf(map, entities, [&](const auto& list, EntityKind kind, const std::string& surface) {
        for (const auto& entity : list)
            if (entities.contains({kind, entity.id, surface}))
                all.push_back(&entity.data);
    });
    return all;
}

Result<Map> changeGameData(Map map, const EntityRefs& entities, const DataChange& change) {
    Result<> outcome = entities.empty() ? change(map.data) : Result<>();
    forEachListOf(map, entities, [&](auto& list, EntityKind kind, const std::string& surface) {
        for (std::size_t index = 0; outcome && index < list.size(); ++index)
            if (entities.contains({kind, list[index].id, surface}))
                outcome = change(list.edit(index).data);
    });
    if (!outcome)
        return outcome.error();
    return map;
}

} // namespace waywright::editor
