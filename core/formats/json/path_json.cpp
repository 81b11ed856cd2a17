#include <waywright/formats/json_fields.h>
#include <waywright/formats/path_json.h>
#include <waywright/formats/refusal.h>

#include <set>

namespace waywright {
namespace {

using namespace formats;

double readAmount(const JsonValue& json) {
    if (json.number() < 0)
        json.refuseAsNot("0 or more");
    return json.number();
}

void readTerrainCosts(JsonFields& fields, Traveller& who) {
    if (const auto costs = fields.find("costs")) {
        std::erase_if(who.costs, [](const TerrainCost& each) { return each.cost < infinity; });
        for (const auto& member : costs->members()) {
            if (!(member.second.number() > 0))
                member.second.refuseAsNot("a cost above 0");
            addTerrainCost(who, {std::string(member.first), member.second.number()});
        }
    }
    if (const auto excluded = fields.find("exclude")) {
        std::erase_if(who.costs, [](const TerrainCost& each) { return each.cost == infinity; });
        for (const JsonValue& terrain : excluded->items())
            addTerrainCost(who, {terrain.string(), infinity});
    }
}

Toll readToll(const JsonValue& json, Notes& warnings) {
    JsonFields fields(json);
    Toll toll;
    fields.read("surface", toll.surface);
    readValue(fields.get("at"), toll.at);
    toll.radius = readAmount(fields.get("radius"));
    toll.cost = readAmount(fields.get("cost"));
    (void)fields.rest(warnings);
    return toll;
}

/// A query that names any goal replaces all the default ones.
void readGoals(JsonFields& fields, QueryKind kind, PathQuery& query, Notes& warnings) {
    const auto to = kind == QueryKind::Path ? fields.findPlace("to", warnings) : std::nullopt;
    const auto goals = fields.find("goals");
    const auto tag = fields.find("goalTag");
    if (to && (goals || tag))
        (goals ? *goals : *tag).refuse(R"(a query has "to", or else "goals" and "goalTag")");
    if (to || goals || tag) {
        query.to = to.value_or(Place{});
        query.goals.clear();
        query.goalTag = tag ? tag->string() : "";
    }
    UnknownFields ignored;
    for (const JsonValue& goal : goals ? goals->items() : std::vector<JsonValue>())
        query.goals.push_back(readPlace(goal, warnings, ignored));
    if (kind != QueryKind::Path || to || hasManyGoals(query))
        return;
    if (goals || tag)
        (goals ? *goals : *tag).refuse("it names no goal");
    query.to = fields.getPlace("to", warnings);
}

PathQuery readQuery(JsonFields& fields, QueryKind kind, PathQuery query, Notes& warnings) {
    query.from = fields.getPlace("from", warnings);
    if (kind == QueryKind::Flee)
        query.to = fields.getPlace("threat", warnings);
    else
        readGoals(fields, kind, query, warnings);
    readTerrainCosts(fields, query.who);
    if (const auto tolls = fields.find("tolls")) {
        query.tolls.clear();
        for (const JsonValue& toll : tolls->items())
            query.tolls.push_back(readToll(toll, warnings));
    }
    fields.read("agent", query.who.agent);
    fields.read("lock", query.lock);
    fields.read("time", query.time);
    if (const auto radius = fields.find("radius"))
        query.who.radius = readAmount(*radius);
    if (const auto snap = fields.find("snap"))
        query.snap = readAmount(*snap);
    if (const auto width = fields.find("corridorWidth"))
        query.corridorWidth = readAmount(*width);
    if (kind != QueryKind::Path)
        return query;
    if (const auto budget = fields.find("budget")) {
        readAmount(*budget);
        query.budget = static_cast<int>(std::min<std::int64_t>(budget->wholeNumber(), std::numeric_limits<int>::max()));
    }
    if (const auto mode = fields.find("mode"))
        query.mode = static_cast<PathMode>(readChoice(*mode, pathModeNames));
    return query;
}

void writeLeg(JsonWriter& json, const Leg& leg) {
    json.beginObject().field("surface", leg.surface).field("points", leg.points).field("heights", leg.heights);
    json.field("left", leg.left).field("right", leg.right).field("length", leg.length);
    json.field("groundLength", leg.groundLength).field("cost", leg.cost);
    json.field("mode", leg.mode).key("modeChanges").beginArray();
    for (const ModeChange& change : leg.modeChanges)
        json.beginObject().field("at", change.at).field("distance", change.distance).field("mode", change.mode).end();
    json.end();
    if (!leg.portal.empty()) {
        json.field("portal", leg.portal).field("portalCost", leg.portalCost);
        writeUnlessDefault(json, "animation", leg.animation);
    }
    json.end();
}

void writeReason(JsonWriter& json, const Reason& reason) {
    json.key("reason").beginObject().field("kind", nameOf(reason.kind)).field("message", reason.message);
    UnknownFields none;
    writePlace(json, "place", reason.place, none);
    writeUnlessDefault(json, "portal", reason.portal);
    if (reason.kind == ReasonKind::TooNarrow)
        json.field("maxRadius", reason.maxRadius);
    if (reason.gap)
        json.field("gap", std::array{reason.gap->a, reason.gap->b});
    json.end();
}

JsonWriter& writeGoal(JsonWriter& json, std::size_t goal, const std::string& marker) {
    return marker.empty() ? json.field("goal", goal) : json.field("marker", marker);
}

/// Returns the numbers after any "SURFACE:", or none if one of them is not a number or the surface's name is empty.
std::vector<double> numbersAfterSurface(std::string_view text, std::string& surface) {
    const std::size_t colon = text.rfind(':');
    surface = text.substr(0, colon == std::string_view::npos ? 0 : colon);
    std::vector<double> numbers;
    for (const std::string_view field : splitFields(trimmed(text.substr(colon + 1), " []()"), ","))
        numbers.push_back(toNumber(field).value_or(infinity));
    return colon == 0 || std::ranges::count(numbers, infinity) > 0 ? std::vector<double>() : numbers;
}

} // namespace

Result<QueryFile> loadQueries(const std::filesystem::path& path, const PathQuery& defaults, QueryKind kind,
                              std::optional<double> defaultMaxCost) {
    return catchRefusal<QueryFile>(path, [&] {
        const std::string text = orThrow(readTextFile(path));
        QueryFile file;
        std::set<std::string> ignored;
        const auto add = [&](const JsonValue& json) {
            JsonFields fields(json);
            file.queries.push_back({json.line(), readQuery(fields, kind, defaults, file.warnings)});
            if (kind != QueryKind::Path) {
                const auto maxCost = defaultMaxCost ? fields.find("maxCost") : fields.get("maxCost");
                file.queries.back().maxCost = maxCost ? readAmount(*maxCost) : defaultMaxCost;
            }
            for (const auto& field : fields.unread())
                if (ignored.emplace(field.first).second)
                    file.warnings.push_back(atLine(json.line()) + ": ignoring the unknown field " +
                                            excerpt(field.first));
        };
        if (trimmed(text).starts_with('[')) {
            const JsonDocument list(text);
            std::ranges::for_each(JsonValue(list).items(), add);
        } else {
            for (const Line& line : nonBlankLines(text))
                if (!isComment(line.text))
                    add(JsonValue(JsonDocument(line.text, line.number)));
        }
        return file;
    });
}

Result<Place> parsePlace(std::string_view text) {
    std::string surface;
    const std::vector<double> numbers = numbersAfterSurface(text, surface);
    if (numbers.size() != 2 && (numbers.size() != 3 || !surface.empty()))
        return Error{{}, {}, "expected X,Y or X,Y,Z or SURFACE:X,Y, but found " + excerpt(text)};
    return Place{surface, {numbers[0], numbers[1]}, numbers.size() == 3 ? std::optional(numbers[2]) : std::nullopt};
}

Result<TerrainCost> parseTerrainCost(std::string_view text) {
    const std::size_t equals = text.rfind('=');
    const auto cost = equals == std::string_view::npos ? std::nullopt : toNumber(text.substr(equals + 1));
    // 1,000 could mean one or a thousand.
    if (equals == 0 || !cost || *cost <= 0 || text.find(',', equals) != std::string_view::npos)
        return Error{
            {}, {}, "expected TERRAIN=COST with a finite cost above 0 and no comma, but found " + excerpt(text)};
    return TerrainCost{std::string(text.substr(0, equals)), *cost};
}

Result<Toll> parseToll(std::string_view text) {
    std::string surface;
    const std::vector<double> numbers = numbersAfterSurface(text, surface);
    if (numbers.size() != 4 || numbers[2] < 0 || numbers[3] < 0)
        return Error{{},
                     {},
                     "expected [SURFACE:]X,Y,RADIUS,COST with a radius and a cost of 0 or more, but found " +
                         excerpt(text)};
    return Toll{surface, {numbers[0], numbers[1]}, numbers[2], numbers[3]};
}

void addTerrainCost(Traveller& who, TerrainCost cost) {
    const auto place =
        cost.cost == infinity ? who.costs.end() : std::ranges::find(who.costs, infinity, &TerrainCost::cost);
    who.costs.insert(place, std::move(cost));
}

std::string reachToJson(const Reach& reach, const Map& map) {
    JsonWriter json;
    json.beginObject().field("status", nameOf(reach.status)).field("area", reach.area());
    if (reach.status != PathStatus::Found)
        writeReason(json, reach.reason);
    json.key("goals").beginArray();
    for (const ReachedGoal& goal : reach.goals)
        writeGoal(json.beginObject(), goal.goal, goal.marker).field("cost", goal.cost).end();
    json.end().key("areas").beginArray();
    for (const ReachedArea& area : reach.areas) {
        json.beginObject().field("surface", map.surfaces[area.surface].id);
        json.field("corners", area.corners).field("costs", area.costs).end();
    }
    return json.end().end().text();
}

std::string pathToJson(const Path& path, const PathQuery& query, const Map& map) {
    const PathMode mode = query.mode;
    JsonWriter json;
    json.beginObject().field("status", nameOf(path.status));
    if (mode == PathMode::Exists)
        return json.end().text();
    if (hasManyGoals(query) && path.status != PathStatus::Invalid)
        writeGoal(json, path.goal, path.marker);
    json.field("length", path.length).field("groundLength", path.groundLength).field("cost", path.cost);
    if (mode == PathMode::Shortest && path.status != PathStatus::Invalid)
        json.field("lowerBound", path.lowerBound).field("proved", path.proved);
    if (path.status != PathStatus::Found)
        writeReason(json, path.reason);
    json.key("terrains").beginArray();
    for (const TerrainShare& share : path.terrains) {
        json.beginObject().field("terrain", map.terrains.at(share.terrain).id);
        json.field("length", share.length).field("cost", share.cost).end();
    }
    json.end().key("legs").beginArray();
    for (const Leg& leg : path.legs)
        writeLeg(json, leg);
    return json.end().end().text();
}

} // namespace waywright
