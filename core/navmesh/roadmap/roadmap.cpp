#include <waywright/navmesh/roadmap.h>
#include <waywright/navmesh/world_data.h>

#include <numeric>

namespace waywright::detail {

void Roadmap::setCosts(const AreaCosts& areaCosts, double highest) {
    highestCost = highest;
    std::ranges::transform(areaCosts.costs, costs.begin(), [&](double cost) { return std::min(cost, highest); });
}

void Roadmap::setPieces(std::span<const Link> links) {
    std::vector<std::uint32_t> firstOf(nodes.size() + 1);
    for (const Link& link : links)
        for (const NodeId end : {link.from, link.to})
            firstOf[end + 1] += link.isAlongBorder ? 1 : 0;
    std::partial_sum(firstOf.begin(), firstOf.end(), firstOf.begin());
    pieces = std::make_unique<RoadmapNode::Piece[]>(firstOf.back());
    const auto addPiece = [&](NodeId id, Vec2 step, double rate) {
        std::span<const RoadmapNode::Piece>& own = nodes[id].pieces;
        pieces[firstOf[id] + own.size()] = {static_cast<float>(step.x), static_cast<float>(step.y),
                                            static_cast<float>(length(step)), static_cast<float>(rate)};
        own = {&pieces[firstOf[id]], own.size() + 1};
    };
    for (const Link& link : links)
        if (link.isAlongBorder) {
            const Vec2 step = nodes[link.to].at - nodes[link.from].at;
            addPiece(link.from, step, costs[link.areaType]);
            addPiece(link.to, -step, costs[link.areaType]);
        }
    for (SightMesh::Face& face : sight.faces)
        for (unsigned side = 0; side < 3; ++side)
            for (NodeId node = face.onSides[side].first; node < face.onSides[side].end; ++node)
                face.cutShort |= nodes[node].pieces.size() < 2 ? 1U << side : 0;
}

void Roadmap::setArcs(std::span<const Link> links) {
    firstArcOf.assign(nodes.size() + 1, 0);
    for (const Link& link : links) {
        ++firstArcOf[link.from + 1];
        ++firstArcOf[link.to + 1];
    }
    std::partial_sum(firstArcOf.begin(), firstArcOf.end(), firstArcOf.begin());
    arcs.resize(2 * links.size());
    std::vector<std::uint32_t> next = firstArcOf;
    for (const Link& link : links) {
        const double share = 1 - link.discount * link.discount / (255.0 * 255.0);
        const auto cost =
            static_cast<float>(share * costs[link.areaType] * distance(nodes[link.from].at, nodes[link.to].at));
        arcs[next[link.from]++] = {link.to, link.isAlongBorder, link.areaType, cost};
        arcs[next[link.to]++] = {link.from, link.isAlongBorder, link.areaType, cost};
    }
}

void Roadmap::indexEndpoints(std::size_t count) {
    nodeOfEndpoint.assign(count, none);
    for (NodeId node = 0; node < nodes.size(); ++node)
        if (nodes[node].kind == RoadmapNode::Kind::Endpoint)
            nodeOfEndpoint[nodes[node].endpoint] = node;
}

bool Roadmap::matches(const WeldedMesh* weldedMesh) const {
    return weldedMesh ? std::ranges::equal(weldedMesh->joints(), seams, {}, &SeamJoint::portal) : seams.empty();
}

} // namespace waywright::detail
