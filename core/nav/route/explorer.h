#pragma once

#include "route/party.h"

namespace waywright::detail {

/// Spreads through portals from one position, a region at a time, with no path search. A region is the part of a
/// surface that the agent can get about in.
class Explorer {
public:
    struct Region {
        SurfaceIndex surface;
        TriangleId id;               ///< In the mesh's Reach; `none` stands for the whole surface.
        StationId entry;             ///< Its own station of the portal by which it was found; `none` for the first.
        std::uint32_t foundFrom;     ///< A region.
        std::uint32_t onSameSurface; ///< The region that was found there before it.
    };

    struct Rules {
        bool backward = false; ///< Finds where the position can be reached from.
        /// Takes a surface whose Reach is waiting to be rebuilt to be one region, which can only err toward yes.
        bool hopeful = false;
        /// Portals behind this limit or a later one are tried only when nothing else is left.
        Limit lastResort = Limit::Terrain;
    };

    void begin(Party& party, const Position& from, const Rules& rules);
    bool done() const { return next_ == regions_.size() && postponed_.empty(); }
    /// How many stations the next step looks at.
    std::size_t nextEffort() const;
    void step();

    std::span<const Region> regions() const { return regions_; }
    /// The region found so far that is this one, or `none`.
    std::uint32_t find(SurfaceIndex surface, TriangleId id) const;
    std::uint32_t find(const Position& position) const { return find(position.surface, idOf(position)); }
    std::uint32_t lastOn(SurfaceIndex surface) const { return lastOn_.get(surface, none); }

private:
    TriangleId idOf(const Position& position) const;
    void pass(StationId station, std::uint32_t from);
    void add(const Position& position, StationId entry, std::uint32_t from);

    Party* party_ = nullptr;
    Rules rules_;
    std::vector<Region> regions_;
    std::size_t next_ = 0;
    std::vector<std::pair<StationId, std::uint32_t>> postponed_;
    Stamped<std::uint32_t> lastOn_;
};

/// Says whether there is a way, exploring from both ends and always from the one that is cheaper to go on with.
class Connectivity {
public:
    bool connects(Party& party, const Position& from, const Position& to, bool hopeful = false);

private:
    Explorer forward_;
    Explorer backward_;
};

} // namespace waywright::detail
