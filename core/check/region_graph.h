#pragma once

#include "inspection.h"

#include <map>
#include <set>

namespace waywright::detail {

/// A connected area that one agent type can cross without a portal.
struct Region {
    SurfaceIndex surface = 0;
    std::uint32_t id = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 in it for a pointer.
    auto operator<=>(const Region&) const = default;
};

struct RegionSize {
    Region region;
    double area = 0;
    Vec2 middle; ///< The incentre of the triangle with the largest incircle.
};

/// A directed graph of one agent type's regions, with an edge for each portal that the type can use at some time.
class RegionGraph {
public:
    /// Portals that are locked for any id in `lockedAs` are left out.
    RegionGraph(Inspection& inspection, std::size_t type, std::span<const std::string> lockedAs = {});

    std::optional<Region> regionAt(const Location& location) const;
    std::vector<RegionSize> regionsOf(SurfaceIndex surface) const;
    /// Flood fill: adds to `reached` every region that can be reached from `from`.
    void spread(Region from, std::set<Region>& reached) const;

private:
    const World& world_;
    std::size_t type_;
    std::map<Region, std::set<Region>> exits_;
};

} // namespace waywright::detail
