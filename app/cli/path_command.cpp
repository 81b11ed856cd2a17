#include "commands.h"
#include "console.h"

#include <waywright/base/text.h>
#include <waywright/formats/path_json.h>
#include <waywright/nav/navigator.h>

namespace waywright::cli {
namespace {

struct PathOptions {
    std::string map;
    std::string queries;
    std::optional<Place> from;
    std::optional<Place> to;
    std::string mode = "fast";
    PathQuery query;
    bool json = false;
};

constexpr auto pathExamples =
    R"(A PLACE is X,Y on the ground, X,Y,Z on the highest surface at or below Z plus the
map's step height, or SURFACE:X,Y. Length and cost are measured in plan.
A query in a file has "from" and "to", and may have "agent", "radius", "time", "mode", "snap",
"lock", "corridorWidth" and "budget". The options supply what it leaves out.

Examples:
  waywright path town.wwmap --from 2,3 --to hut:1,1
  waywright path town.wwmap --from 2,3 --to 40,9 --agent car --lock bridge --json
  echo '{"from": [2, 3], "to": [40, 9]}' | waywright path town.wwmap --queries - --json)";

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

void printPath(const Path& path, PathMode mode, const Map& map) {
    const bool hasPath = mode != PathMode::Exists && path.status != PathStatus::Invalid;
    print(std::string(nameOf(path.status)) + (hasPath ? ": " + lengthAndCost(path.length, path.cost) : ""));
    if (mode != PathMode::Exists && path.status != PathStatus::Found)
        print("  " + std::string(nameOf(path.reason.kind)) + " at " + describe(path.reason.place) + ": " +
              path.reason.message);
    if (!hasPath)
        return;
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

Result<QueryFile> gatherQueries(const PathOptions& options) {
    PathQuery query = options.query;
    query.mode = *std::ranges::find(pathModes, options.mode, [](PathMode mode) { return nameOf(mode); });
    if (!options.queries.empty() && !options.from && !options.to)
        return loadQueries(options.queries == "-" ? "/dev/stdin" : options.queries, query);
    if (!options.queries.empty() || !options.from || !options.to)
        return Error{{}, {}, "give both --from and --to, or else --queries\nSee waywright path --help."};
    query.from = *options.from;
    query.to = *options.to;
    return QueryFile{{{0, query}}};
}

Result<> runPath(const PathOptions& options) {
    const auto file = gatherQueries(options);
    if (!file)
        return file.error();
    warnAbout(options.queries, file->warnings);
    const auto opened = openWorld(options.map);
    if (!opened)
        return opened.error();
    const World& world = *opened;
    Navigator navigator;
    Path path;
    for (const auto& [line, query] : file->queries) {
        if (const auto done = navigator.findPath(world, query, path); !done)
            return options.queries.empty()
                       ? inFile(options.map, done.error())
                       : Error{options.queries, "line " + std::to_string(line), done.error().message()};
        if (options.json)
            print(pathToJson(path, query.mode, world.map()));
        else
            printPath(path, query.mode, world.map());
    }
    return {};
}

} // namespace

void addPathCommand(Command program) {
    const auto options = std::make_shared<PathOptions>();
    PathQuery& query = options->query;

    const Command command = program.add("path", "Find a path, or say why there is none", pathExamples);
    command.argument("MAP", options->map, "A map in any readable format");
    addPlaceOption(command, "--from", options->from, "The start");
    addPlaceOption(command, "--to", options->to, "The goal");
    command.option("--queries", "FILE", options->queries, "One JSON query a line; - for standard input");
    addTravellerOptions(command, query.who, query.time);
    command.choice("--mode", options->mode, {pathModeNames.begin(), pathModeNames.end()},
                   "Near shortest (default), shortest, A* on cells, or the status alone");
    command.option("--snap", "DISTANCE", query.snap, "How far a start that does not fit may be moved (default 0)");
    command.option("--lock", "ID", query.lock, "Closes a portal, lot or object; may be repeated");
    command.option("--corridor-width", "WIDTH", query.corridorWidth,
                   "The most that the corridor spans; 0 leaves it out");
    command.option("--budget", "STEPS", query.budget,
                   "Search steps for mode shortest with a radius (default " + std::to_string(query.budget) + ")");
    command.flag("--json", options->json, "Print one line of JSON for each query, with corridors and heights");
    command.onRun([options] { return runPath(*options); });
}

} // namespace waywright::cli
