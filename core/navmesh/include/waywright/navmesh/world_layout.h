#pragma once

#include <waywright/geometry/box_index.h>
#include <waywright/map/map.h>
#include <waywright/navmesh/world.h>

#include <functional>
#include <unordered_map>

namespace waywright::detail {

/// Positions in a list, by id.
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
    /// The id must be there.
    std::uint32_t at(std::string_view id) const { return positions_.find(id)->second; }

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };
    std::unordered_map<std::string, std::uint32_t, Hash, std::equal_to<>> positions_;
};

/// A place at which agents enter or leave a portal. Stations come in pairs, `from` end first, so the far side of one
/// is its id with the last bit flipped. A portal between points has one pair; one with a span has a row of them.
using EndpointId = std::uint32_t;

struct LinkEndpoint {
    Vec2 at;
    double fraction = 0; ///< Along the portal's spans.
    std::uint32_t portal = 0;
    SurfaceIndex surface = 0;
    std::uint32_t slot = 0; ///< In its surface's `endpoints`.
    Location drawn;         ///< The same as `surface` and `at`, unless a WeldedWorld has moved it to a sheet's root.
};

inline bool isPriced(const Portal& portal) {
    return portal.cost || portal.kind == PortalKind::Teleport;
}

/// How a map's surfaces and portals fit together, whatever is on them.
struct WorldLayout {
    struct Node {
        SurfaceIndex parent = 0; ///< The world is its own.
        int depth = 0;
        bool atGroundLevel = false; ///< The world, or a lot in a surface that is.
        bool roams = false;         ///< Its pose is read from the map at each use.
        bool isFixed = true;        ///< Neither it nor any surface that holds it roams.
        Transform toWorld;          ///< If it is fixed.
        std::vector<SurfaceIndex> cutters;
        std::vector<EndpointId> endpoints;
        std::optional<BoxIndex> endpointsByPlace; ///< Positions in `endpoints`, if there are many.
    };

    /// Objects with motion roam, and so do those that roamed in `earlier` or are listed in `posed`.
    explicit WorldLayout(const Map& map, const WorldLayout* earlier = nullptr,
                         std::span<const SurfaceIndex> posed = {});

    /// Those of a portal's `from` and `to`.
    std::array<SurfaceIndex, 2> surfacesOf(std::uint32_t portal) const {
        return {endpoints[firstEndpointOf[portal]].drawn.surface, endpoints[firstEndpointOf[portal] + 1].drawn.surface};
    }
    /// Gives each surface its stations, of the portals that `isListed`.
    void listEndpoints(const Map& map, const std::function<bool(std::uint32_t)>& isListed);

    /// Visits the surface's stations in the box.
    template <class Visit>
    void forEachEndpointIn(SurfaceIndex surface, const Box& box, Visit visit) const {
        const Node& node = surfaces[surface];
        if (node.endpointsByPlace)
            return node.endpointsByPlace->forEachIn(box, [&](std::uint32_t slot) { visit(node.endpoints[slot]); });
        for (const EndpointId endpoint : node.endpoints)
            if (box.contains(endpoints[endpoint].at))
                visit(endpoint);
    }

    std::uint64_t serial; ///< Only a WeldedWorld's copy shares it.
    SurfaceIndex world;
    IdIndex surfaceIds;
    IdIndex portalIds;
    std::vector<Node> surfaces;
    std::vector<LinkEndpoint> endpoints;
    std::vector<EndpointId> firstEndpointOf; ///< By portal.
    /// Those of portals that may cost less than the distance between their ends, such as teleports and gangways.
    std::vector<EndpointId> shortcuts;
    BoxIndex fixedSurfaces; ///< By their bounds in the world.
    std::vector<SurfaceIndex> movingSurfaces;

private:
    void place(const Map& map, SurfaceIndex index);
    bool mayBeShortcut(const Portal& portal, EndpointId endpoint) const;
    void addEndpoints(const Map& map, std::uint32_t index);
};

} // namespace waywright::detail
