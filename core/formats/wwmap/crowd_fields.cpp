#include "wwmap/sections.h"

#include <waywright/base/text.h>

#include <unordered_set>

namespace waywright::formats {
namespace {

Stop readStop(const JsonValue& json, Notes& warnings) {
    if (!json.is(JsonType::Object))
        return {readCoordinates(json)};
    JsonFields fields(json);
    Stop stop{fields.getPlace("place", warnings)};
    fields.read("pause", stop.pause);
    stop.unknown = fields.rest(warnings);
    return stop;
}

void writeStop(JsonWriter& json, const Stop& stop) {
    UnknownFields unknown = stop.unknown;
    writePlace(json.beginObject(), "place", stop.place, unknown);
    writeUnlessDefault(json, "pause", stop.pause);
    endWithUnknown(json, unknown);
}

Behaviour readBehaviour(const JsonValue& json, Notes& warnings) {
    JsonFields fields(json);
    Behaviour behaviour{static_cast<BehaviourKind>(readChoice(fields.get("kind"), behaviourNames))};
    for (const JsonValue& stop : fields.list("stops"))
        behaviour.stops.push_back(readStop(stop, warnings));
    fields.read("leader", behaviour.leader);
    fields.read("distance", behaviour.distance);
    behaviour.unknown = fields.rest(warnings);
    return behaviour;
}

void writeBehaviour(JsonWriter& json, const Behaviour& behaviour) {
    json.beginObject().field("kind", behaviourNames.at(static_cast<std::size_t>(behaviour.kind)));
    writeList(json, "stops", behaviour.stops, writeStop);
    writeUnlessDefault(json, "leader", behaviour.leader);
    writeIfSet(json, "distance", behaviour.distance);
    endWithUnknown(json, behaviour.unknown);
}

/// Reads the fields that an agent and a spawner have in common.
template <class AgentOrSpawner>
AgentOrSpawner readActorFields(JsonFields& fields, Notes& warnings) {
    AgentOrSpawner actor{.id = fields.get("id").string()};
    fields.read("type", actor.type);
    actor.start = fields.getPlace("start", warnings);
    actor.goal = fields.findPlace("goal", warnings);
    if (const auto behaviour = fields.find("behaviour"))
        actor.behaviour = readBehaviour(*behaviour, warnings);
    readNumberOrKeep(fields, "speed", NumberRange::Positive, actor.traits.speed, warnings);
    readNumberOrKeep(fields, "priority", NumberRange::Any, actor.traits.priority, warnings);
    readNumberOrKeep(fields, "arrivalDistance", NumberRange::NotNegative, actor.traits.arrivalDistance, warnings);
    // A goal area stays unknown until readGoalAreas(). Asking for a missing one gets a misspelling its warning.
    if (std::ranges::none_of(fields.unread(), [](const auto& field) { return field.first == "goalArea"; }))
        fields.find("goalArea");
    return actor;
}

UnknownFields withoutField(std::string_view name, const UnknownFields& unknown) {
    const JsonDocument document(unknown);
    JsonFields fields{JsonValue(document)};
    fields.find(name);
    Notes ignored;
    return fields.rest(ignored);
}

/// Returns the unknown fields that are left to write.
template <class AgentOrSpawner>
UnknownFields writeActorFields(JsonWriter& json, const AgentOrSpawner& actor) {
    writeUnlessDefault(json.field("id", actor.id), "type", actor.type);
    UnknownFields unknown = actor.unknown;
    writePlace(json, "start", actor.start, unknown);
    writePlace(json, "goal", actor.goal, unknown);
    writeBesideKept(json, "goalArea", actor.goalArea, unknown);
    writeBesideKept(json, "arrivalDistance", actor.traits.arrivalDistance, unknown);
    writeBesideKept(json, "speed", actor.traits.speed, unknown);
    writeBesideKept(json, "priority", actor.traits.priority, unknown);
    if (actor.behaviour)
        writeBehaviour(json.key("behaviour"), *actor.behaviour);
    return unknown;
}

Agent readAgent(const JsonValue& json, Notes& warnings) {
    JsonFields fields(json);
    return withDataAndRest(readActorFields<Agent>(fields, warnings), fields, warnings);
}

void writeAgent(JsonWriter& json, const Agent& agent) {
    const UnknownFields unknown = writeActorFields(json.beginObject(), agent);
    endWithData(json, agent.data, unknown);
}

Spawner readSpawner(const JsonValue& json, Notes& warnings) {
    JsonFields fields(json);
    auto spawner = readActorFields<Spawner>(fields, warnings);
    fields.read("spread", spawner.spread);
    fields.read("delay", spawner.delay);
    fields.read("interval", spawner.interval);
    fields.read("count", spawner.count);
    fields.read("maxAlive", spawner.maxAlive);
    fields.read("stay", spawner.stay);
    return withDataAndRest(std::move(spawner), fields, warnings);
}

void writeSpawner(JsonWriter& json, const Spawner& spawner) {
    const Spawner defaults;
    const UnknownFields unknown = writeActorFields(json.beginObject(), spawner);
    writeUnlessDefault(json, "spread", spawner.spread);
    writeUnlessDefault(json, "delay", spawner.delay);
    writeUnlessDefault(json, "interval", spawner.interval, defaults.interval);
    writeIfSet(json, "count", spawner.count);
    writeUnlessDefault(json, "maxAlive", spawner.maxAlive, defaults.maxAlive);
    writeUnlessDefault(json, "stay", spawner.stay);
    endWithData(json, spawner.data, unknown);
}

Obstacle readObstacle(const JsonValue& json, Notes& warnings) {
    JsonFields fields(json);
    Obstacle obstacle{.id = fields.get("id").string()};
    if (const auto kind = fields.find("kind"))
        obstacle.kind = static_cast<ObstacleKind>(readChoice(*kind, obstacleNames));
    obstacle.place = fields.getPlace("place", warnings);
    fields.read("radius", obstacle.radius);
    fields.read("route", obstacle.route);
    fields.read("speed", obstacle.speed);
    return withDataAndRest(std::move(obstacle), fields, warnings);
}

void writeObstacle(JsonWriter& json, const Obstacle& obstacle) {
    const Obstacle defaults;
    json.beginObject().field("id", obstacle.id);
    json.field("kind", obstacleNames.at(static_cast<std::size_t>(obstacle.kind)));
    UnknownFields unknown = obstacle.unknown;
    writePlace(json, "place", obstacle.place, unknown);
    writeUnlessDefault(json, "radius", obstacle.radius, defaults.radius);
    writeUnlessDefault(json, "route", obstacle.route);
    writeUnlessDefault(json, "speed", obstacle.speed, defaults.speed);
    endWithData(json, obstacle.data, unknown);
}

SavedCrowdSettings readCrowdSettings(const JsonValue& json, Notes& warnings) {
    JsonFields fields(json);
    SavedCrowdSettings settings;
    if (const auto solver = fields.find("solver"))
        settings.solver = static_cast<SolverKind>(readChoice(*solver, solverNames));
    fields.read("a", settings.a);
    fields.read("b", settings.b);
    fields.read("r", settings.r);
    fields.read("moves", settings.moves);
    fields.read("seed", settings.seed);
    fields.read("dt", settings.dt);
    settings.unknown = fields.rest(warnings);
    return settings;
}

void writeCrowdSettings(JsonWriter& json, const SavedCrowdSettings& settings) {
    json.beginObject();
    if (settings.solver)
        json.field("solver", solverNames.at(static_cast<std::size_t>(*settings.solver)));
    writeIfSet(json, "a", settings.a);
    writeIfSet(json, "b", settings.b);
    writeIfSet(json, "r", settings.r);
    writeIfSet(json, "moves", settings.moves);
    writeIfSet(json, "seed", settings.seed);
    writeIfSet(json, "dt", settings.dt);
    endWithUnknown(json, settings.unknown);
}

} // namespace

void readCrowdFields(JsonFields& rootFields, Map& map, Notes& warnings) {
    for (const JsonValue& agent : rootFields.list("agents"))
        map.agents.push_back(readAgent(agent, warnings));
    for (const JsonValue& spawner : rootFields.list("spawners"))
        map.spawners.push_back(readSpawner(spawner, warnings));
    for (const JsonValue& obstacle : rootFields.list("obstacles"))
        map.obstacles.push_back(readObstacle(obstacle, warnings));
    if (const auto settings = rootFields.find("crowd"))
        map.crowd = readCrowdSettings(*settings, warnings);
}

void readGoalAreas(const JsonValue& root, Map& map, Notes& warnings) {
    std::unordered_set<std::string_view> markers;
    for (const Marker& marker : map.markers)
        markers.insert(marker.id);
    const auto readList = [&](std::string_view name, auto& actors) {
        const std::vector<JsonValue> items = JsonFields(root).list(name);
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (actors[index].unknown.empty())
                continue;
            JsonFields fields(items[index]);
            readOrKeep(fields, "goalArea", warnings, [&](const JsonValue& json) {
                if (!markers.contains(json.string()))
                    json.refuse("the map has no marker with the id " + excerpt(json.string()));
                auto& actor = actors.edit(index);
                actor.goalArea = json.string();
                actor.unknown = withoutField("goalArea", actor.unknown);
            });
        }
    };
    readList("agents", map.agents);
    readList("spawners", map.spawners);
}

void writeCrowdFields(JsonWriter& json, const Map& map) {
    writeList(json, "agents", map.agents, writeAgent);
    writeList(json, "spawners", map.spawners, writeSpawner);
    writeList(json, "obstacles", map.obstacles, writeObstacle);
    if (map.crowd != SavedCrowdSettings{})
        writeCrowdSettings(json.key("crowd"), map.crowd);
}

} // namespace waywright::formats
