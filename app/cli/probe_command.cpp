#include "commands.h"
#include "console.h"

#include <waywright/base/random.h>
#include <waywright/base/text.h>
#include <waywright/nav/navigator.h>

namespace waywright::cli {
namespace {

struct ProbeOptions {
    std::string map;
    std::optional<Place> at;
    std::optional<Place> to;
    Traveller who;
    double time = 0;
    double maxDistance = infinity;
    std::uint64_t seed = 0;
    int count = 1;
    bool json = false;
};

/// Runs the queries about one position and prints their answers.
class Probe {
public:
    Probe(const ProbeOptions& options, World world, Location from)
        : options_(options), world_(std::move(world)), from_(from) {}

    Result<> nearest() {
        return answerPoint(navigator_.nearestPoint(world_, options_.who, from_, options_.maxDistance, options_.time));
    }

    Result<> random() {
        Random seeds(options_.seed);
        Result<> done;
        for (int drawn = 0; drawn < options_.count && done; ++drawn)
            done = answerPoint(navigator_.randomPoint(world_, options_.who, from_, seeds.next(), options_.maxDistance));
        return done;
    }

    Result<> wall() {
        const auto hit = navigator_.nearestWall(world_, options_.who, from_, options_.time);
        if (!hit)
            return hit.error();
        return answer(beginAnswer().field("at", hit->at).field("distance", hit->distance),
                      "wall at " + describeAway(hit->at));
    }

    Result<> raycast() {
        const auto to = target();
        if (!to)
            return to.error();
        const auto hit = navigator_.raycast(world_, options_.who, from_, *to, options_.time);
        if (!hit)
            return hit.error();
        JsonWriter json = beginAnswer();
        json.field("stopsOn", world_.map().surfaces[hit->surface].id)
            .field("blocked", hit->blocked)
            .field("at", hit->at)
            .field("fraction", hit->fraction);
        return answer(json.field("normal", hit->normal),
                      hit->blocked ? "blocked at " + describeAway(hit->at) + ", normal " + describe(hit->normal)
                                   : "clear to " + describeAway(hit->at));
    }

    Result<> slide() {
        const auto to = target();
        if (!to)
            return to.error();
        Slide slid;
        if (Result<> done = navigator_.slide(world_, options_.who, from_, *to, slid, options_.time); !done)
            return done;
        const Place end{world_.map().surfaces[slid.end.surface].id, slid.end.at};
        JsonWriter json = beginAnswer();
        json.field("fits", slid.fits).field("blocked", slid.blocked).field("at", slid.points.back());
        json.field("normal", slid.normal).field("points", slid.points);
        json.key("end").beginObject().field("surface", end.surface).field("at", end.at).end();
        return answer(json, !slid.fits     ? "no room at " + describe(end)
                            : slid.blocked ? "stopped at " + describe(end) + ", " +
                                                 formatNumber(distance(slid.points.back(), *to)) + " short, normal " +
                                                 describe(slid.normal)
                                           : "arrived at " + describe(end));
    }

private:
    /// Returns --to in the coordinates of the start's surface.
    Result<Vec2> target() const {
        const Place to = options_.to.value_or(Place{});
        const auto toSurface = world_.findSurface(to.surface);
        if (!to.surface.empty() && !toSurface)
            return Error{{}, "--to", inQuotes(to.surface) + " is not a surface"};
        const Vec2 inWorld = toSurface ? world_.toWorld(*toSurface, options_.time).apply(to.at) : to.at;
        return toSurface == from_.surface ? to.at : world_.toWorld(from_.surface, options_.time).unapply(inWorld);
    }

    const std::string& surfaceId() const { return world_.map().surfaces[from_.surface].id; }

    std::string describeAway(Vec2 point) const {
        return describe(Place{surfaceId(), point}) + ", " + formatNumber(distance(from_.at, point)) + " away";
    }

    JsonWriter beginAnswer() const { return JsonWriter().beginObject().field("surface", surfaceId()); }

    Result<> answer(JsonWriter json, const std::string& words) const {
        print(options_.json ? json.end().text() : words);
        return {};
    }

    Result<> answerPoint(const Result<std::optional<Vec2>>& found) const {
        if (!found)
            return found.error();
        const std::optional<Vec2> point = *found;
        if (!point)
            return answer(beginAnswer().field("found", false), "none");
        return answer(
            beginAnswer().field("found", true).field("at", *point).field("distance", distance(from_.at, *point)),
            describeAway(*point));
    }

    const ProbeOptions& options_;
    World world_;
    Location from_;
    Navigator navigator_;
};

Result<> runProbe(const ProbeOptions& options, Result<> (Probe::*query)()) {
    const auto opened = openWorld(options.map);
    if (!opened)
        return opened.error();
    const World& world = *opened;
    const Place at = options.at.value_or(Place{});
    const auto named = at.surface.empty() ? world.map().worldIndex() : world.findSurface(at.surface);
    if (!named)
        return Error{options.map, "--at", inQuotes(at.surface) + " is not a surface"};
    // A position off the map still has a nearest point.
    const Location from = world.locate(at, options.time).value_or(Location{*named, at.at});
    const auto done = (Probe(options, world, from).*query)();
    return done ? done : inFile(options.map, done.error());
}

} // namespace

void addProbeCommand(Command program) {
    const auto options = std::make_shared<ProbeOptions>();
    const Command probe = program.add("probe", "Ask about the ground at one position",
                                      "Example:\n  waywright probe nearest town.wwmap --at 4,2 --agent car");
    const auto addQuery = [&](const std::string& name, const std::string& summary, const std::string& example,
                              Result<> (Probe::*query)()) {
        const Command command = probe.add(name, summary,
                                          "A PLACE is X,Y or X,Y,Z or SURFACE:X,Y. Answers are on the surface of --at, "
                                          "in its coordinates.\n\nExample:\n  waywright probe " +
                                              name + " town.wwmap " + example);
        command.argument("MAP", options->map, "A map in any readable format");
        addPlaceOption(command, "--at,--from", options->at, "The position to ask about");
        command.require("--at");
        addTravellerOptions(command, options->who, options->time);
        command.flag("--json", options->json, "Print one line of JSON for each answer");
        command.onRun([options, query] { return runProbe(*options, query); });
        return command;
    };

    const Command nearest =
        addQuery("nearest", "The nearest position at which the agent fits", "--at 4,2 --within 3", &Probe::nearest);
    const Command raycast = addQuery("raycast", "Move the agent along a line until it meets a wall",
                                     "--from 4,2 --to 20,2 --radius 0", &Probe::raycast);
    const Command slide = addQuery("slide", "Move the agent toward a point, and along the walls in its way",
                                   "--from 4,2 --to 20,5", &Probe::slide);
    addQuery("wall", "The nearest ground that the agent may not use", "--at hut:1,1", &Probe::wall);
    const Command random = addQuery("random", "Positions that the agent can reach without a portal, even by area",
                                    "--at 4,2 --within 10 --count 5 --seed 7", &Probe::random);
    for (const Command command : {raycast, slide}) {
        addPlaceOption(command, "--to", options->to, "The point to move toward");
        command.require("--to");
    }
    for (const Command command : {nearest, random})
        command.option("--within", "DISTANCE", options->maxDistance, "The farthest to look, in a straight line");
    random.option("--count", "N", options->count, "How many to draw (default 1)");
    random.option("--seed", "N", options->seed, "The same seed gives the same positions (default 0)");
}

} // namespace waywright::cli
