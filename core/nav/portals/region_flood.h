#pragma once

#include "query/query_context.h"

namespace waywright::detail {

/// Spreads through portals from one position, a region at a time, with no path search. A region is the part of a
/// surface that the agent can get about in.
class RegionFlood {
public:
    struct Region {
        SurfaceIndex surface;
        TriangleId id;               ///< In the mesh's ConnectivityIndex; `none` stands for the whole surface.
        EndpointId entry;            ///< Its own station of the portal by which it was found; `none` for the first.
        std::uint32_t foundFrom;     ///< A region.
        std::uint32_t onSameSurface; ///< The region that was found there before it.
    };

    struct Rules {
        bool backward = false; ///< Finds where the position can be reached from.
        /// Takes a surface whose ConnectivityIndex is waiting to be rebuilt to be one region, which can only err toward
        /// yes.
        bool hopeful = false;
        /// Portals behind this limit or a later one are tried only when nothing else is left.
        Restriction lastResort = Restriction::Terrain;
    };

    void begin(QueryContext& context, const MeshLocation& from, const Rules& rules);
    bool done() const { return next_ == regions_.size() && postponed_.empty(); }
    /// How many stations the next step looks at.
    std::size_t nextEffort() const;
    void step();

    std::span<const Region> regions() const { return regions_; }
    /// The region found so far that is this one, or `none`.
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

/// Says whether there is a way, exploring from both ends and always from the one that is cheaper to go on with.
class ReachabilityTest {
public:
    bool connects(QueryContext& context, const MeshLocation& from, const MeshLocation& to, bool hopeful = false);

private:
    RegionFlood forward_;
    RegionFlood backward_;
};

} // namespace waywright::detail
