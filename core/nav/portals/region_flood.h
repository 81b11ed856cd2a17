#pragma once

#include "query/query_context.h"

namespace waywright::detail {

/// A breadth-first search over regions, through portals, with no pathfinding. A region is a connected part of one
/// surface for the agent's radius.
class RegionFlood {
public:
    struct Region {
        SurfaceIndex surface;
        TriangleId id;               ///< Its NavMesh::regionOf(). `none` stands for the whole surface.
        EndpointId entry;            ///< The endpoint through which it was found; `none` for the first region.
        std::uint32_t foundFrom;     ///< The index of the region on the other side of that portal.
        std::uint32_t onSameSurface; ///< The index of the previous region found on this surface.
    };

    struct Rules {
        bool backward = false; ///< Follows portals in reverse, to find what can reach the position.
        /// Treats a surface whose ConnectivityIndex awaits a rebuild as one region. That can give a false yes, but
        /// never a false no.
        bool optimistic = false;
        /// Portals that need this restriction lifted, or a later one, are tried only when nothing else is left.
        Restriction lastResort = Restriction::Terrain;
    };

    void begin(QueryContext& context, const MeshLocation& from, const Rules& rules);
    bool done() const { return next_ == regions_.size() && postponed_.empty(); }
    /// Returns how many endpoints the next step will examine.
    std::size_t nextEffort() const;
    void step();

    std::span<const Region> regions() const { return regions_; }
    /// Returns the index of this region among those found so far, or `none`.
    std::uint32_t find(SurfaceIndex surface, TriangleId id) const;
    std::uint32_t find(const MeshLocation& position) const { return find(position.surface, idOf(position)); }
    std::uint32_t lastOn(SurfaceIndex surface) const { return lastOn_.get(surface, none); }

private:
    TriangleId idOf(const MeshLocation& position) const;
    void pass(EndpointId endpoint, std::uint32_t from);
    void add(const MeshLocation& position, EndpointId entry, std::uint32_t from);

    QueryContext* context_ = nullptr;
    Rules rules_;
    std::vector<Region> regions_;
    std::size_t next_ = 0;
    std::vector<std::pair<EndpointId, std::uint32_t>> postponed_;
    StampedArray<std::uint32_t> lastOn_;
};

/// Tells whether a route exists. It floods from both ends, and always advances the one whose next step is cheaper.
class ReachabilityTest {
public:
    bool connects(QueryContext& context, const MeshLocation& from, const MeshLocation& to, bool optimistic = false);

private:
    RegionFlood forward_;
    RegionFlood backward_;
};

} // namespace waywright::detail
