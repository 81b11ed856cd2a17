#include "commands.h"
#include "console.h"

#include <waywright/bake/bake.h>
#include <waywright/base/text.h>
#include <waywright/formats/map_diff.h>
#include <waywright/survey/path_study.h>

namespace waywright::cli {
namespace {

struct DiffOptions {
    std::string before;
    std::string after;
    bool json = false;
};

constexpr auto diffExamples =
    R"(Every check of either map is run on both, so a route can be compared with a map that had no check yet.

Examples:
  git show HEAD:town.wwmap > old.wwmap
  waywright diff old.wwmap town.wwmap)";

/// A route that moves less than this, in map units, is reported as unchanged.
constexpr double minShift = 0.005;

struct RouteChange {
    Verdict before;
    Verdict after;
    double shift = 0;

    bool isChange() const {
        return before.passed != after.passed || before.finding != after.finding || shift >= minShift;
    }
};

std::vector<RouteChange> compareRoutes(const Map& before, const Map& after) {
    std::vector checks(after.checks.begin(), after.checks.end());
    for (const Check& check : before.checks)
        if (!indexOfId(after.checks, check.id))
            checks.push_back(check);
    const World oldWorld = bakeOnDemand(before);
    const World newWorld = bakeOnDemand(after);
    std::vector<RouteChange> routes;
    for (const Check& check : checks) {
        // Renaming a portal or cropping the map also rewrites the check, so each map runs its own version.
        const auto own = indexOfId(before.checks, check.id);
        RouteChange route{judge(oldWorld, own ? before.checks[*own] : check), judge(newWorld, check)};
        route.shift = shiftBetween(oldWorld, route.before.path, newWorld, route.after.path, check.time);
        routes.push_back(std::move(route));
    }
    return routes;
}

void printText(const std::vector<MapDifference>& differences, const std::vector<RouteChange>& routes) {
    for (const MapDifference& each : differences) {
        print(std::string(nameOf(each.kind)) + " " + each.thing + (each.id.empty() ? "" : " " + inQuotes(each.id)) +
              (each.surface.empty() ? "" : " on " + inQuotes(each.surface)));
        for (const std::string& detail : each.details)
            print("    " + detail);
    }
    if (differences.empty())
        print("The maps are the same.");
    for (const RouteChange& route : routes) {
        if (!route.isChange())
            continue;
        const bool isSame = route.before.passed == route.after.passed;
        print("check " + inQuotes(route.after.check.id) + (isSame ? " still " : " now ") +
              (route.after.passed ? "passes" : "fails") +
              (route.shift >= minShift ? ", and its route moves by up to " + formatNumber(route.shift, 2) : ""));
        print("    was: " + route.before.finding);
        print("    now: " + route.after.finding);
    }
    if (!routes.empty())
        print(std::to_string(std::ranges::count_if(routes, &RouteChange::isChange)) + " of " +
              std::to_string(routes.size()) + " checks come out differently.");
}

void printJson(const std::vector<MapDifference>& differences, const std::vector<RouteChange>& routes) {
    JsonWriter json;
    json.beginObject().key("changes").beginArray();
    for (const MapDifference& each : differences) {
        json.beginObject().field("change", nameOf(each.kind)).field("thing", each.thing).field("id", each.id);
        formats::writeUnlessDefault(json, "surface", each.surface);
        json.field("details", each.details).end();
    }
    json.end().key("checks").beginArray();
    for (const RouteChange& route : routes) {
        json.beginObject()
            .field("id", route.after.check.id)
            .field("changed", route.isChange())
            .field("shift", route.shift);
        writeVerdict(json.key("old").beginObject(), route.before).end();
        writeVerdict(json.key("new").beginObject(), route.after).end().end();
    }
    print(json.end().end().text());
}

Result<> runDiff(const DiffOptions& options) {
    const auto before = openMap(options.before);
    if (!before)
        return before.error();
    const auto after = openMap(options.after);
    if (!after)
        return after.error();
    (options.json ? printJson : printText)(compareMaps(*before, *after), compareRoutes(*before, *after));
    return {};
}

} // namespace

void addDiffCommand(Command program) {
    const auto options = std::make_shared<DiffOptions>();
    const Command command = program.add("diff", "List what changed in a map and in its checks' routes", diffExamples);
    command.argument("OLD", options->before, "A map in any readable format");
    command.argument("NEW", options->after, "Another");
    command.flag("--json", options->json, "Print JSON");
    command.onRun([options] { return runDiff(*options); });
}

} // namespace waywright::cli
