#include "flat_search.h"
#include "measure.h"
#include "oracles/town.h"
#include "suites.h"

#include <waywright/bake/bake.h>
#include <waywright/nav/navigator.h>

namespace waywright::bench {
namespace {

using oracle::Town;

constexpr std::size_t queriesPerFrame = 20;
constexpr std::size_t frameCount = 300;

/// Those with a way for both searches.
std::vector<PathQuery> chooseQueries(const Town& town, const World& world,
                                     const std::function<double(const PathQuery&)>& peer,
                                     std::vector<double>& costRatios) {
    Navigator navigator;
    Path path;
    Random random(7);
    std::vector<PathQuery> queries;
    while (queries.size() < queriesPerFrame * frameCount) {
        PathQuery query = town.randomQuery(random);
        if (!navigator.findPath(world, query, path) || path.status != PathStatus::Found || peer(query) == infinity)
            continue;
        costRatios.push_back(peer(query) / path.cost);
        queries.push_back(std::move(query));
    }
    return queries;
}

/// Each frame's least time over three passes.
std::vector<double> timeFrames(const std::vector<PathQuery>& queries,
                               const std::function<double(const PathQuery&)>& answer) {
    std::vector<double> seconds(frameCount, infinity);
    for (int pass = 0; pass < 3; ++pass)
        for (std::size_t frame = 0; frame < frameCount; ++frame) {
            const double start = threadSeconds();
            for (std::size_t index = 0; index < queriesPerFrame; ++index)
                answer(queries[frame * queriesPerFrame + index]);
            seconds[frame] = std::min(seconds[frame], threadSeconds() - start);
        }
    return seconds;
}

/// Each path's cost over that of the same query in mode Shortest, which uses no landmarks and overrates nothing.
std::vector<double> excessesOf(const World& world, std::vector<PathQuery> queries) {
    Navigator navigator;
    Path quick;
    Path best;
    std::vector<double> ratios;
    for (PathQuery& query : queries)
        if (navigator.findPath(world, query, quick)) {
            query.mode = PathMode::Shortest;
            if (navigator.findPath(world, query, best) && best.cost > 0)
                ratios.push_back(quick.cost / best.cost);
        }
    return ratios;
}

void measureTown(const Town& town) {
    const World world = bake(town.map);
    std::size_t triangles = 0;
    for (SurfaceIndex surface = 0; surface < town.map.surfaces.size(); ++surface)
        triangles += world.mesh(surface).stats().triangles;
    FlatSearch walking(world, "pedestrian");
    FlatSearch cycling(world, "cyclist");
    const auto peer = [&](const PathQuery& query) {
        return (query.who.agent == "cyclist" ? cycling : walking).route(query);
    };
    std::vector<double> costRatios;
    const std::vector<PathQuery> queries = chooseQueries(town, world, peer, costRatios);
    Navigator navigator;
    Path path;
    const std::vector<double> ours = timeFrames(
        queries, [&](const PathQuery& query) { return navigator.findPath(world, query, path) ? path.cost : 0; });
    const std::vector<double> theirs = timeFrames(queries, peer);
    const std::vector<double> excesses = excessesOf(world, queries);
    const auto share = [](double seconds) { return fixed(100 * 60 * seconds, 1) + "%"; };
    printRow({std::to_string(triangles), std::to_string(town.map.surfaces.size() / 2),
              std::to_string(town.map.portals.size()), share(meanOf(ours)), share(quantileOf(ours, 0.99)),
              share(meanOf(theirs)), share(quantileOf(theirs, 0.99)), times(meanOf(theirs) / meanOf(ours)),
              fixed(meanOf(costRatios), 2),
              fixed(meanOf(excesses), 3) + " / " + fixed(quantileOf(excesses, 0.99), 3) + " / " +
                  fixed(quantileOf(excesses, 1), 3)});
}

void runTown(const std::vector<BenchMap>&) {
    printHead("Twenty mixed queries, as shares of a 60 Hz frame",
              {"Triangles", "Lots", "Portals", "Mean", "p99", "Plain A*, mean", "Plain A*, p99", "Speed over it",
               "Its cost over ours", "Our cost over `shortest`: mean / p99 / worst"});
    for (const int blocks : {10, 32})
        measureTown(Town(blocks));
}

const Suite townSuite("town", "queries in a generated town, beside plain A*", runTown);

} // namespace
} // namespace waywright::bench
