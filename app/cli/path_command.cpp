#include "commands.h"
#include "console.h"

#include <waywright/base/text.h>
#include <waywright/formats/path_json.h>
#include <waywright/nav/navigator.h>

#include <map>

namespace waywright::cli {
namespace {

struct PathOptions {
    QueryKind kind = QueryKind::Path;
    std::string map;
    std::string queries;
    std::optional<Place> from;
    std::optional<Place> to; ///< The goal, or the threat.
    std::optional<double> maxCost;
    std::string mode = "fast";
    PathQuery query;
    bool json = false;
};

constexpr auto pathExamples =
    R"(A PLACE is X,Y on the ground, X,Y,Z on the highest surface at or below Z plus the
map's step height, or SURFACE:X,Y. Length and cost are measured in plan.
A query in a file has "from", and "to" or "goals" or "goalTag". It may have "agent", "radius",
"costs", "exclude", "tolls", "time", "mode", "snap", "lock", "corridorWidth" and "budget".
The options supply what it leaves out.

Examples:
  waywright path town.wwmap --from 2,3 --to hut:1,1
  waywright path town.wwmap --from 2,3 --to 40,9 --agent car --lock bridge --json
  waywright path town.wwmap --from 2,3 --goal-tag shop --cost street=0.5 --exclude shallow-water
  echo '{"from": [2, 3], "to": [40, 9]}' | waywright path town.wwmap --queries - --json)";

constexpr auto reachExamples =
    R"(A query in a file has "from" and "maxCost", and may have "goals", "goalTag", "agent", "radius",
"costs", "exclude", "tolls", "time", "snap" and "lock". The options supply what it leaves out.

Examples:
  waywright reach town.wwmap --from 2,3 --max-cost 20 --json
  waywright reach town.wwmap --from 2,3 --max-cost 50 --goal-tag shop --goal hut:1,1)";

constexpr auto fleeExamples =
    R"(The path ends at the point, of those that the agent reaches first, that would cost the threat
the most to reach. A query in a file has "from", "threat" and "maxCost", and may have "agent",
"radius", "costs", "exclude", "tolls", "time", "snap", "lock" and "corridorWidth".

Example:
  waywright flee town.wwmap --from 2,3 --threat 5,3 --max-cost 20)";

std::string lengthAndCost(double length, double cost) {
    return "length " + formatNumber(length) + ", cost " + formatNumber(cost);
}

void printLeg(const Leg& leg) {
    std::string points;
    for (const Vec2 point : leg.points)
        points += " " + describe(point);
    print("  " + (leg.mode.empty() ? "" : leg.mode + " ") + "on " + leg.surface + ":" + points);
    for (const ModeChange& change : leg.modeChanges)
        print("    " + change.mode + " from " + describe(change.at));
    if (!leg.portal.empty())
        print("  through " + leg.portal + ": cost " + formatNumber(leg.portalCost) +
              (leg.animation.empty() ? "" : ", animation " + leg.animation));
}

void printReason(const Reason& reason) {
    print("  " + std::string(nameOf(reason.kind)) + " at " + describe(reason.place) + ": " + reason.message);
}

std::string describeGoal(const PathQuery& query, std::size_t goal, const std::string& marker) {
    return marker.empty() ? "goal " + std::to_string(goal) + " at " + describe(query.goals.at(goal))
                          : "marker " + marker;
}

void printReach(const Reach& reach, const PathQuery& query, const Map& map) {
    const bool isFound = reach.status == PathStatus::Found;
    print(std::string(nameOf(reach.status)) + (isFound ? ": area " + formatNumber(reach.area()) : ""));
    if (!isFound)
        printReason(reach.reason);
    std::map<SurfaceIndex, double> areas;
    for (const ReachedArea& area : reach.areas)
        areas[area.surface] += std::abs(signedArea(area.corners));
    for (const auto& [surface, area] : areas)
        print("  on " + map.surfaces[surface].id + ": area " + formatNumber(area));
    for (const ReachedGoal& goal : reach.goals)
        print("  " + describeGoal(query, goal.goal, goal.marker) + ": cost " + formatNumber(goal.cost));
}

void printPath(const Path& path, const PathQuery& query, const Map& map) {
    const PathMode mode = query.mode;
    const bool hasPath = mode != PathMode::Exists && path.status != PathStatus::Invalid;
    print(std::string(nameOf(path.status)) + (hasPath ? ": " + lengthAndCost(path.length, path.cost) : ""));
    if (mode != PathMode::Exists && path.status != PathStatus::Found)
        printReason(path.reason);
    if (!hasPath)
        return;
    if (hasManyGoals(query))
        print((path.status == PathStatus::Found ? "  to " : "  toward ") + describeGoal(query, path.goal, path.marker));
    if (const std::string overGround = formatNumber(path.groundLength); overGround != formatNumber(path.length))
        print("  length over the ground " + overGround);
    if (mode == PathMode::Shortest)
        print(path.proved ? "  proved cheapest" : "  no path costs less than " + formatNumber(path.lowerBound));
    for (const Leg& leg : path.legs)
        printLeg(leg);
    if (path.terrains.size() > 1)
        for (const TerrainShare& share : path.terrains)
            print("  over " + map.terrains.at(share.terrain).id + ": " + lengthAndCost(share.length, share.cost));
}

/// Says which options make a query of each kind.
Error usageOf(QueryKind kind) {
    constexpr std::array causes{
        "give --from with --to, or with --goal or --goal-tag, or else --queries\nSee waywright path --help.",
        "give --from and --max-cost, or else --queries\nSee waywright reach --help.",
        "give --from, --threat and --max-cost, or else --queries\nSee waywright flee --help."};
    return {{}, {}, causes.at(static_cast<std::size_t>(kind))};
}

Result<QueryFile> gatherQueries(const PathOptions& options) {
    PathQuery query = options.query;
    query.mode = *std::ranges::find(pathModes, options.mode, [](PathMode mode) { return nameOf(mode); });
    if (!options.queries.empty() && !options.from && !options.to)
        return loadQueries(options.queries == "-" ? "/dev/stdin" : options.queries, query, options.kind,
                           options.maxCost);
    const bool hasGoal = options.kind == QueryKind::Reach || options.to.has_value() != hasManyGoals(query);
    if (!options.queries.empty() || !options.from || !hasGoal || (options.kind != QueryKind::Path && !options.maxCost))
        return usageOf(options.kind);
    query.from = *options.from;
    query.to = options.to.value_or(Place{});
    return QueryFile{{{0, query, options.maxCost}}};
}

/// Runs queries and prints their answers.
class Answerer {
public:
    Answerer(const PathOptions& options, const World& world) : options_(options), world_(world) {}

    Result<> answer(const QueryLine& line) {
        const PathQuery& query = line.query;
        const double maxCost = line.maxCost.value_or(0);
        const bool isReach = options_.kind == QueryKind::Reach;
        Result<> done = isReach                            ? navigator_.findReach(world_, query, maxCost, reach_)
                        : options_.kind == QueryKind::Flee ? navigator_.findFleePath(world_, query, maxCost, path_)
                                                           : navigator_.findPath(world_, query, path_);
        if (!done)
            return done;
        if (options_.json)
            print(isReach ? reachToJson(reach_, world_.map()) : pathToJson(path_, query, world_.map()));
        else if (isReach)
            printReach(reach_, query, world_.map());
        else
            printPath(path_, query, world_.map());
        return {};
    }

private:
    const PathOptions& options_;
    const World& world_;
    Navigator navigator_;
    Path path_;
    Reach reach_;
};

Result<> runQueries(const PathOptions& options) {
    const auto file = gatherQueries(options);
    if (!file)
        return file.error();
    warnAbout(options.queries, file->warnings);
    const auto opened = openWorld(options.map);
    if (!opened)
        return opened.error();
    Answerer answerer(options, *opened);
    for (const QueryLine& line : file->queries)
        if (const auto done = answerer.answer(line); !done)
            return options.queries.empty()
                       ? inFile(options.map, done.error())
                       : Error{options.queries, "line " + std::to_string(line.line), done.error().message()};
    return {};
}

void addQueryOptions(const Command& command, QueryKind kind) {
    const auto options = std::make_shared<PathOptions>(PathOptions{kind});
    PathQuery& query = options->query;
    const auto addGoal = [&query](const Place& goal) { query.goals.push_back(goal); };
    const auto addToll = [&query](const Toll& toll) { query.tolls.push_back(toll); };

    command.argument("MAP", options->map, "A map in any readable format");
    addPlaceOption(command, "--from", options->from, "The start");
    if (kind == QueryKind::Path)
        addPlaceOption(command, "--to", options->to, "The goal");
    else
        command.option("--max-cost", "COST", options->maxCost, "The most that the agent may spend");
    if (kind == QueryKind::Flee) {
        addPlaceOption(command, "--threat", options->to, "What to get away from");
    } else {
        addListOption(command, "--goal", "PLACE", parsePlace, addGoal,
                      kind == QueryKind::Path ? "One of several goals, of which the cheapest is taken"
                                              : "A place whose cost is listed if it is in reach; may be repeated");
        command.option("--goal-tag", "TAG", query.goalTag, "Adds each marker with this tag to the goals");
    }
    command.option("--queries", "FILE", options->queries, "One JSON query a line; - for standard input");
    addTravellerOptions(command, query.who, query.time);
    addListOption(command, "--toll", "[SURFACE:]X,Y,RADIUS,COST", parseToll, addToll,
                  "A penalty for entering a circle; may be repeated");
    command.option("--snap", "DISTANCE", query.snap, "How far a start that does not fit may be moved (default 0)");
    command.option("--lock", "ID", query.lock, "Closes a portal, lot or object; may be repeated");
    if (kind != QueryKind::Reach)
        command.option("--corridor-width", "WIDTH", query.corridorWidth,
                       "The most that the corridor spans; 0 leaves it out");
    if (kind == QueryKind::Path) {
        command.choice("--mode", options->mode, {pathModeNames.begin(), pathModeNames.end()},
                       "Near shortest (default), shortest, A* on cells, or the status alone");
        command.option("--budget", "STEPS", query.budget,
                       "Search steps for mode shortest with a radius (default " + std::to_string(query.budget) + ")");
    }
    command.flag("--json", options->json,
                 std::string("Print one line of JSON for each query, with ") +
                     (kind == QueryKind::Reach ? "the polygons" : "corridors and heights"));
    command.onRun([options] { return runQueries(*options); });
}

} // namespace

void addPathCommands(Command program) {
    addQueryOptions(program.add("path", "Find a path, or say why there is none", pathExamples), QueryKind::Path);
    addQueryOptions(program.add("reach", "Find the ground and the goals within a cost", reachExamples),
                    QueryKind::Reach);
    addQueryOptions(program.add("flee", "Find a path away from a threat", fleeExamples), QueryKind::Flee);
}

} // namespace waywright::cli
