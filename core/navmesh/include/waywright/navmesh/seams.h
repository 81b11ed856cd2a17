#pragma once

#include <waywright/base/lazy.h>
#include <waywright/navmesh/welded_world.h>

#include <mutex>
#include <set>

namespace waywright::detail {

/// From one surface's coordinates to another's. Motion that carries both leaves it the same, bit for bit.
Transform transformBetween(const WorldData& world, SurfaceIndex from, SurfaceIndex to, double time);

/// Whether a portal is a seam wherever its spans coincide. One that takes a cost or a time to pass is not.
bool mayBeSeam(const Portal& portal);

/// A seam whose ends cannot move apart, as one of its surfaces has it.
struct SeamEdge {
    Segment span;
    SurfaceIndex beyond = 0;
    Transform across; ///< To that surface's coordinates.
};

/// The seams of a world, and the weldings that its queries last asked for.
class Seams {
public:
    explicit Seams(const WorldData& world);

    bool empty() const { return candidates_.empty(); }
    /// Whether a change to the surface's ground could change a seam or a sheet.
    bool touches(SurfaceIndex surface) const { return isTouched_[surface]; }
    /// Whether a seam between the two is there at any time.
    bool mayJoin(SurfaceIndex one, SurfaceIndex other) const { return joined_.contains(std::minmax(one, other)); }
    std::span<const SeamEdge> fixedEdgesOf(SurfaceIndex surface) const { return edges_[surface]; }
    /// Whether the seam's ends may move apart.
    bool moves(std::uint32_t portal) const {
        return std::ranges::lower_bound(candidates_, portal, {}, &Candidate::portal)->moves;
    }
    /// Lists the portals that are seams at this time, in order.
    void listAt(const WorldData& world, double time, std::vector<std::uint32_t>& portals) const;

    /// The portals must be seams at this time, and in order. Null if there are none.
    std::shared_ptr<const WeldedWorld> weld(const WorldData& world, const AreaCosts& areaCosts,
                                            std::span<const std::uint32_t> portals, double time) const;

private:
    struct Candidate {
        std::uint32_t portal;
        bool moves; ///< Its ends may move apart. Otherwise they coincide.
    };
    struct Kept {
        std::uint32_t terrainSet = 0;
        std::vector<std::uint32_t> portals;
        std::vector<std::pair<std::uint32_t, Transform>> docked; ///< Those that move, and how their ends lie.
        Lazy<WeldedWorld> weldedWorld;
    };

    std::vector<Candidate> candidates_;
    std::vector<bool> isTouched_;
    std::vector<std::vector<SeamEdge>> edges_;
    std::set<std::pair<SurfaceIndex, SurfaceIndex>> joined_;
    mutable std::mutex mutex_;
    mutable std::vector<std::shared_ptr<Kept>> kept_; ///< The latest last.
};

} // namespace waywright::detail
