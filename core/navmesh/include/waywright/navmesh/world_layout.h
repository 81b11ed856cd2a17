#pragma once

#include <waywright/geometry/box_index.h>
#include <waywright/map/map.h>
#include <waywright/navmesh/world.h>

#include <functional>
#include <unordered_map>

namespace waywright::detail {

/// Maps the ids of a list's items to their indices.
class IdIndex {
public:
    IdIndex() = default;
    template <class List>
    explicit IdIndex(const List& list) {
        positions_.reserve(list.size());
        std::uint32_t position = 0;
        for (const auto& item : list)
            positions_.emplace(item.id, position++);
    }

    std::optional<std::uint32_t> find(std::string_view id) const {
        const auto found = positions_.find(id);
        return found == positions_.end() ? std::nullopt : std::optional(found->second);
    }
    /// The id must exist.
    std::uint32_t at(std::string_view id) const { return positions_.find(id)->second; }

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };
    std::unordered_map<std::string, std::uint32_t, Hash, std::equal_to<>> positions_;
};

/// Endpoints come in pairs, with the `from` end first.
using EndpointId = std::uint32_t;

/// The endpoint at which an agent comes out after entering this one.
constexpr EndpointId farSide(EndpointId endpoint) {
    return endpoint ^ 1U;
}

/// A point at which agents enter or leave a portal (an off-mesh link). A portal between two points has one pair of
/// endpoints. A portal between two spans is sampled by a row of pairs.
struct LinkEndpoint {
    Vec2 at;
    double fraction = 0; ///< The position along the portal's spans, from 0 to 1.
    std::uint32_t portal = 0;
    SurfaceIndex surface = 0;
    std::uint32_t slot = 0; ///< The index in its surface's `endpoints`.
    /// The position on the map. It differs from `surface` and `at` in a WeldedWorld, which moves those to the root.
    Location drawn;
};

/// Whether a portal's cost is fixed, and does not follow from the distance between its ends.
inline bool isPriced(const Portal& portal) {
    return portal.cost || portal.kind == PortalKind::Teleport;
}

/// How a map's surfaces and portals fit together: the tree of surfaces, and the link endpoints on each.
struct WorldLayout {
    struct Node {
        SurfaceIndex parent = 0; ///< The world surface is its own parent.
        int depth = 0;
        bool atGroundLevel = false;        ///< True for the world surface, and for lots nested in it.
        bool isMovable = false;            ///< Its pose can change, so it is read from the map at each use.
        bool isFixed = true;               ///< Neither it nor any ancestor is movable.
        Transform toWorld;                 ///< Valid if `isFixed`.
        std::vector<SurfaceIndex> cutters; ///< The children that are cut out of it.
        std::vector<EndpointId> endpoints;
        std::optional<BoxIndex> endpointsByPlace; ///< Indexes `endpoints`, if there are many.
    };

    /// A surface is movable if it has motion, was movable in `earlier`, or is listed in `posed`.
    explicit WorldLayout(const Map& map, const WorldLayout* earlier = nullptr,
                         std::span<const SurfaceIndex> posed = {});

    /// Returns the surfaces of a portal's `from` and `to` ends.
    std::array<SurfaceIndex, 2> surfacesOf(std::uint32_t portal) const {
        return {endpoints[firstEndpointOf[portal]].drawn.surface, endpoints[firstEndpointOf[portal] + 1].drawn.surface};
    }
    /// Fills in each surface's list of endpoints, for the portals that `isListed` accepts.
    void listEndpoints(const Map& map, const std::function<bool(std::uint32_t)>& isListed);

    /// Visits the surface's endpoints that lie in the box.
    template <class Visit>
    void forEachEndpointIn(SurfaceIndex surface, const Box& box, Visit visit) const {
        const Node& node = surfaces[surface];
        if (node.endpointsByPlace)
            return node.endpointsByPlace->forEachIn(box, [&](std::uint32_t slot) { visit(node.endpoints[slot]); });
        for (const EndpointId endpoint : node.endpoints)
            if (box.contains(endpoints[endpoint].at))
                visit(endpoint);
    }

    std::uint64_t serial; ///< Identifies this layout in caches. A WeldedWorld's copy keeps it.
    SurfaceIndex world;
    IdIndex surfaceIds;
    IdIndex portalIds;
    std::vector<Node> surfaces;
    std::vector<LinkEndpoint> endpoints;
    std::vector<EndpointId> firstEndpointOf; ///< Indexed by portal.
    /// The endpoints of portals that may cost less than the distance between their ends, such as teleports. A
    /// straight-line heuristic must allow for them.
    std::vector<EndpointId> shortcuts;
    BoxIndex fixedSurfaces; ///< Indexes the fixed surfaces by their bounds in the world.
    std::vector<SurfaceIndex> movingSurfaces;

private:
    void place(const Map& map, SurfaceIndex index);
    bool mayBeShortcut(const Portal& portal, EndpointId endpoint) const;
    void addEndpoints(const Map& map, std::uint32_t index);
};

} // namespace waywright::detail
