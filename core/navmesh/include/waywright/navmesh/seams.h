#pragma once

#include <waywright/base/lazy.h>
#include <waywright/navmesh/welded_world.h>

#include <mutex>
#include <set>

namespace waywright::detail {

struct Exclusion;

/// Returns the transform from one surface's coordinates to another's. It goes through their common ancestor, so motion
/// that carries both surfaces leaves it the same, bit for bit.
Transform transformBetween(const WorldData& world, SurfaceIndex from, SurfaceIndex to, double time);

/// A seam whose ends cannot move apart, in the coordinates of one of its surfaces.
struct SeamEdge {
    Segment span;
    SurfaceIndex beyond = 0;
    Transform across; ///< Converts to the coordinates of `beyond`.
};

/// Lists the seams of a world, and caches the WeldedWorlds that queries have asked for most recently.
class Seams {
public:
    explicit Seams(const WorldData& world);

    bool empty() const { return candidates_.empty(); }
    /// Whether an edit to this surface could change a seam or a welded mesh.
    bool touches(SurfaceIndex surface) const { return !isTouched_.empty() && isTouched_[surface]; }
    /// Whether a seam joins the two surfaces at any time.
    bool mayJoin(SurfaceIndex one, SurfaceIndex other) const { return joined_.contains(std::minmax(one, other)); }
    std::span<const SeamEdge> fixedEdgesOf(SurfaceIndex surface) const {
        return edges_.empty() ? std::span<const SeamEdge>() : edges_[surface];
    }
    /// Whether the seam's ends can move apart.
    bool moves(std::uint32_t portal) const {
        return std::ranges::lower_bound(candidates_, portal, {}, &Candidate::portal)->moves;
    }
    bool anyMoves() const { return std::ranges::any_of(candidates_, &Candidate::moves); }
    /// Lists the portals that are seams at this time, in ascending order.
    void listAt(const WorldData& world, double time, std::vector<std::uint32_t>& portals) const;

    /// Returns the world with these portals welded, or null if there are none. They must be seams at this time, and
    /// sorted.
    std::shared_ptr<const WeldedWorld> weld(const WorldData& world, const AreaCosts& areaCosts,
                                            std::span<const std::uint32_t> portals, double time) const;

private:
    struct Candidate {
        std::uint32_t portal;
        bool moves; ///< False if its ends always coincide.
    };
    struct CacheEntry {
        std::uint32_t terrainSet = 0;
        std::shared_ptr<const Exclusion> exclusion; ///< It also keeps the members' meshes alive.
        std::vector<std::uint32_t> portals;
        /// The moving seams, and their ends' relative poses.
        std::vector<std::pair<std::uint32_t, Transform>> docked;
        Lazy<WeldedWorld> weldedWorld;
    };

    std::vector<Candidate> candidates_;
    std::vector<bool> isTouched_; ///< This and `edges_` are empty if no portal may be a seam.
    std::vector<std::vector<SeamEdge>> edges_;
    std::set<std::pair<SurfaceIndex, SurfaceIndex>> joined_;
    mutable std::mutex mutex_;
    mutable std::vector<std::shared_ptr<CacheEntry>> cache_; ///< The most recently used is last.
};

} // namespace waywright::detail
