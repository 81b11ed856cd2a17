#include "measure.h"
#include "oracles/town.h"
#include "query/query_context.h"
#include "suites.h"

#include <waywright/bake/bake.h>
#include <waywright/base/min_heap.h>
#include <waywright/nav/navigator.h>
#include <waywright/navmesh/cost_field.h>

namespace waywright::bench {
namespace {

using detail::none;
using oracle::Town;

constexpr std::size_t queriesPerFrame = 20;
constexpr std::size_t frameCount = 300;

/// The peer of the two-level planner: plain A* over all triangles and portals, from the middle of one edge to the
/// middle of the next as Detour does. It uses the same meshes, point location, locks and heap. It tests a width only
/// by an edge's length and does not straighten its path, which both favour it.
class FlatSearch {
public:
    FlatSearch(const World& world, const std::string& agentType) : world_(world) {
        const detail::WorldData& data = world.data();
        const detail::AreaCosts& areaCosts = data.costTable->byType[world.findAgentType(agentType).value()];
        for (SurfaceIndex surface = 0; surface < world.map().surfaces.size(); ++surface) {
            const detail::CostField& field = fields_.emplace_back(data.baked(surface, areaCosts), areaCosts);
            cheapest_ = std::min(cheapest_, field.cheapest());
            firstNodeOf_.push_back(static_cast<std::uint32_t>(nodes_.size()));
            for (detail::TriangleId triangle = 0; triangle < field.mesh().triangles.size(); ++triangle)
                nodes_.push_back({surface, triangle, {}});
        }
        const auto& endpoints = data.layout->endpoints;
        for (detail::EndpointId entry = 0; entry < endpoints.size(); ++entry) {
            const std::uint32_t from = nodeAt({endpoints[entry].surface, endpoints[entry].at});
            const std::uint32_t to =
                nodeAt({endpoints[detail::farSide(entry)].surface, endpoints[detail::farSide(entry)].at});
            if (from != none && to != none)
                nodes_[from].links.push_back({entry, to});
        }
    }

    /// The cost along the chain of midpoints, or infinity.
    double route(const PathQuery& query) {
        const std::optional<Location> from = world_.locate(query.from);
        const std::optional<Location> to = world_.locate(query.to);
        if (!context_.begin(world_, query) || !from || !to)
            return infinity;
        const std::uint32_t first = nodeAt(*from);
        const std::uint32_t last = nodeAt(*to);
        goal_ = world_.toWorld(to->surface).apply(to->at);
        labels_.reset(nodes_.size());
        open_.clear();
        if (first != none && last != none)
            reach(first, from->at, 0);
        while (!open_.empty()) {
            const std::uint32_t node = open_.pop().index;
            Label& label = labels_.at(node, {});
            if (std::exchange(label.isClosed, true))
                continue;
            if (node == last)
                return label.cost + fields_[to->surface].weightOf(nodes_[node].triangle) * distance(label.at, to->at);
            expand(node, label);
        }
        return infinity;
    }

private:
    struct Link {
        detail::EndpointId entry;
        std::uint32_t node; ///< The triangle at the far side.
    };
    struct Node {
        SurfaceIndex surface;
        detail::TriangleId triangle;
        std::vector<Link> links;
    };
    struct Label {
        double cost = infinity;
        Vec2 at;
        bool isClosed = false;
    };

    std::uint32_t nodeAt(const Location& location) {
        const detail::MeshPoint meshPoint = fields_[location.surface].mesh().meshPointAt(location.at, flood_);
        return meshPoint ? firstNodeOf_[location.surface] + meshPoint.triangle : none;
    }

    void reach(std::uint32_t node, Vec2 at, double cost) {
        Label& label = labels_.at(node, {});
        if (label.isClosed || cost >= label.cost)
            return;
        label = {cost, at};
        const Vec2 inWorld = context_.layout().surfaces[nodes_[node].surface].toWorld.apply(at);
        open_.push(cost + cheapest_ * distance(inWorld, goal_), node);
    }

    void expand(std::uint32_t node, const Label& label) {
        const auto& [surface, triangle, links] = nodes_[node];
        const detail::TriMesh& mesh = fields_[surface].mesh();
        const double weight = fields_[surface].weightOf(triangle);
        const double diameter = 2 * context_.radius();
        for (const detail::Edge edge : detail::edgesOf(triangle))
            if (mesh.isOpen(edge) && mesh.squaredWidth(edge) >= diameter * diameter) {
                const Vec2 middle = mesh.segment(edge).at(0.5);
                reach(firstNodeOf_[surface] + mesh.across(edge), middle,
                      label.cost + weight * distance(label.at, middle));
            }
        for (const Link& link : links)
            if (context_.mayEnter(link.entry)) {
                const detail::LinkEndpoint& entry = context_.layout().endpoints[link.entry];
                const detail::LinkEndpoint& exit = context_.layout().endpoints[detail::farSide(link.entry)];
                const double crossing =
                    context_.portalCost(entry.portal, {entry.surface, entry.at}, {exit.surface, exit.at});
                reach(link.node, exit.at, label.cost + weight * distance(label.at, entry.at) + crossing);
            }
    }

    World world_;
    detail::QueryContext context_;
    std::vector<detail::CostField> fields_;
    std::vector<std::uint32_t> firstNodeOf_; ///< By surface.
    std::vector<Node> nodes_;
    double cheapest_ = 1;
    Vec2 goal_;
    detail::StampedArray<Label> labels_;
    detail::MinHeap open_;
    detail::FloodFill flood_;
};

/// Queries for which both searches find a path.
std::vector<PathQuery> chooseQueries(const Town& town, const World& world,
                                     const std::function<double(const PathQuery&)>& peer,
                                     std::vector<double>& costRatios) {
    Navigator navigator;
    Path path;
    Random random(7);
    std::vector<PathQuery> queries;
    while (queries.size() < queriesPerFrame * frameCount) {
        PathQuery query = town.randomQuery(random);
        query.corridorWidth = PathQuery().corridorWidth;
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
    printHead("Twenty mixed queries with their corridors, as shares of a 60 Hz frame",
              {"Triangles", "Lots", "Portals", "Mean", "p99", "Plain A*, mean", "Plain A*, p99", "Speed over it",
               "Its cost over ours", "Our cost over `shortest`: mean / p99 / worst"});
    for (const int blocks : {10, 32})
        measureTown(Town(blocks));
}

const Suite townSuite("town", "queries in a generated town, beside plain A*", runTown);

} // namespace
} // namespace waywright::bench
