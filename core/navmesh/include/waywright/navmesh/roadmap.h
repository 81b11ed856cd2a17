#pragma once

#include <waywright/navmesh/roadmap_node.h>
#include <waywright/navmesh/sight_mesh.h>

#include <memory>

namespace waywright::detail {

struct AreaCosts;
struct BakedSurface;
struct WorldData;
class WeldedMesh;

/// A prepared graph of one agent type's paths over the world surface, and over the surfaces that seams weld to it. Each
/// arc is a straight line over ground of one cost. It leaves out the small obstacles, so a game may move those freely.
///
/// An arc costs slightly less than its line, by as much as a path loses from having to cross borders at nodes. The cost
/// of a route on the roadmap is therefore a lower bound on that of any real path.
struct Roadmap {
    struct Arc {
        NodeId to : 23;
        std::uint32_t isAlongBorder : 1;
        std::uint32_t areaType : 8;
        float cost;
    };
    /// A pair of arcs, as it is built and stored.
    struct Link {
        NodeId from;
        NodeId to;
        AreaType areaType;
        bool isAlongBorder;
        std::uint8_t discount; ///< See discountOf().
    };
    /// The cost from each of sixteen landmarks, in quanta, for the ALT heuristic.
    using LandmarkCosts = std::array<std::int16_t, 16>;

    static constexpr std::size_t maxNodes = 1 << 22;

    /// Returns null if it would be too large for its map, or of little use. `bare` is the result of bakeBare().
    static std::unique_ptr<Roadmap> of(const WorldData& whole, std::size_t agentType,
                                       const std::shared_ptr<const BakedSurface>& bare);

    /// Codes an arc's cost as a share of its line's.
    static std::uint8_t discountOf(double share) {
        return static_cast<std::uint8_t>(std::lround(255 * std::sqrt(std::clamp(1 - share, 0.0, 1.0))));
    }
    void setCosts(const AreaCosts& areaCosts, double highest);
    /// Gives each node the pieces of border that these links lead along.
    void setPieces(std::span<const Link> links);
    void setArcs(std::span<const Link> links);
    void indexEndpoints(std::size_t count);

    std::span<const Arc> arcsOf(NodeId node) const {
        return {arcs.data() + firstArcOf[node], arcs.data() + firstArcOf[node + 1]};
    }
    /// Whether it was built with the same seams. Pass null if the world surface has none.
    bool matches(const WeldedMesh* weldedMesh) const;

    double radius = 0;
    double spacing = 0; ///< Of the nodes along a border.
    /// Indexed by AreaType. They are the agent type's, but none is more than a few times that of the commonest ground.
    std::array<double, 256> costs{};
    double highestCost = 0;           ///< Of its ground.
    std::vector<std::uint32_t> seams; ///< The portals that are welded.
    SightMesh sight;
    std::vector<RoadmapNode> nodes;
    std::unique_ptr<RoadmapNode::Piece[]> pieces; ///< The nodes point into it.
    std::vector<NodeId> nodeOfEndpoint;           ///< `none` for an endpoint that is elsewhere, or that has no room.
    std::vector<std::uint32_t> firstArcOf;
    std::vector<Arc> arcs;
    std::vector<LandmarkCosts> landmarkCosts;
    double quantum = 1;
};

} // namespace waywright::detail
