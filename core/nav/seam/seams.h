#pragma once

#include "seam/welding.h"
#include "support/lazy.h"

#include <mutex>

namespace waywright::detail {

/// From one surface's coordinates to another's. Motion that carries both leaves it the same, bit for bit.
Transform transformBetween(const WorldData& world, SurfaceIndex from, SurfaceIndex to, double time);

/// Whether a portal is a seam wherever its spans coincide. One that takes a cost or a time to pass is not.
bool mayBeSeam(const Portal& portal);

/// The seams of a world, and the weldings that its queries last asked for.
class Seams {
public:
    explicit Seams(const WorldData& world);

    bool empty() const { return candidates_.empty(); }
    /// Whether a change to the surface's ground could change a seam or a sheet.
    bool touches(SurfaceIndex surface) const { return isTouched_[surface]; }
    /// Lists the portals that are seams at this time, in order.
    void listAt(const WorldData& world, double time, std::vector<std::uint32_t>& portals) const;

    /// The portals must be seams at this time, and in order. Null if there are none.
    std::shared_ptr<const Welding> weld(const WorldData& world, const Tariff& tariff,
                                        std::span<const std::uint32_t> portals, double time) const;

private:
    struct Candidate {
        std::uint32_t portal;
        bool moves; ///< Its ends may move apart. Otherwise they coincide.
    };
    struct Kept {
        std::uint32_t footing = 0;
        std::vector<std::uint32_t> portals;
        std::vector<std::pair<std::uint32_t, Transform>> docked; ///< Those that move, and how their ends lie.
        Lazy<Welding> welding;
    };

    std::vector<Candidate> candidates_;
    std::vector<bool> isTouched_;
    mutable std::mutex mutex_;
    mutable std::vector<std::shared_ptr<Kept>> kept_; ///< The latest last.
};

} // namespace waywright::detail
