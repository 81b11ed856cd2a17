#include "flat_search.h"

namespace waywright::bench {

using detail::none;

FlatSearch::FlatSearch(const World& world, const std::string& agentType) : world_(world) {
    const detail::WorldData& data = world.data();
    const detail::AreaCosts& areaCosts = data.costTable->byType[world.findAgentType(agentType).value()];
    for (SurfaceIndex surface = 0; surface < world.map().surfaces.size(); ++surface) {
        const detail::CostField& field = fields_.emplace_back(data.baked(surface, areaCosts), areaCosts);
        cheapest_ = std::min(cheapest_, field.cheapest());
        firstNodeOf_.push_back(static_cast<std::uint32_t>(nodes_.size()));
        for (detail::TriangleId triangle = 0; triangle < field.mesh().triangles.size(); ++triangle)
            nodes_.push_back({surface, triangle, {}});
    }
    const std::vector<detail::LinkEndpoint>& endpoints = data.layout->endpoints;
    for (detail::EndpointId entry = 0; entry < endpoints.size(); ++entry) {
        const std::uint32_t from = nodeAt({endpoints[entry].surface, endpoints[entry].at});
        const std::uint32_t to = nodeAt({endpoints[entry ^ 1U].surface, endpoints[entry ^ 1U].at});
        if (from != none && to != none)
            nodes_[from].links.push_back({entry, to});
    }
}

std::uint32_t FlatSearch::nodeAt(const Location& location) {
    const detail::MeshPoint meshPoint = fields_[location.surface].mesh().meshPointAt(location.at, flood_);
    return meshPoint ? firstNodeOf_[location.surface] + meshPoint.triangle : none;
}

void FlatSearch::reach(std::uint32_t node, Vec2 at, double cost) {
    Label& label = labels_.at(node, {});
    if (label.isClosed || cost >= label.cost)
        return;
    label = {cost, at};
    const Vec2 inWorld = context_.layout().surfaces[nodes_[node].surface].toWorld.apply(at);
    open_.push(cost + cheapest_ * distance(inWorld, goal_), node);
}

void FlatSearch::expand(std::uint32_t node, const Label& label) {
    const auto& [surface, triangle, links] = nodes_[node];
    const detail::TriMesh& mesh = fields_[surface].mesh();
    const double weight = fields_[surface].weightOf(triangle);
    const double diameter = 2 * context_.radius();
    for (const detail::Edge edge : detail::edgesOf(triangle))
        if (mesh.isOpen(edge) && mesh.squaredWidth(edge) >= diameter * diameter) {
            const Vec2 middle = mesh.segment(edge).at(0.5);
            reach(firstNodeOf_[surface] + mesh.across(edge), middle, label.cost + weight * distance(label.at, middle));
        }
    for (const Link& link : links)
        if (context_.mayEnter(link.entry)) {
            const detail::LinkEndpoint& entry = context_.layout().endpoints[link.entry];
            const detail::LinkEndpoint& exit = context_.layout().endpoints[link.entry ^ 1U];
            const double crossing =
                context_.portalCost(entry.portal, {entry.surface, entry.at}, {exit.surface, exit.at});
            reach(link.node, exit.at, label.cost + weight * distance(label.at, entry.at) + crossing);
        }
}

double FlatSearch::route(const PathQuery& query) {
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

} // namespace waywright::bench
