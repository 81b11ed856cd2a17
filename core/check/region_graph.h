#pragma once

#include "inspection.h"

#include <map>
#include <set>

namespace waywright::detail {

/// Ground that one agent type can cross without a portal.
struct Region {
    SurfaceIndex surface = 0;
    std::uint32_t id = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison with 0 in it for a pointer.
    auto operator<=>(const Region&) const = default;
};

struct RegionSize {
    Region region;
    double area = 0;
    Vec2 middle; ///< Of its roomiest triangle.
};

/// The regions of one agent type, joined by the portals that it can take at some time.
class RegionGraph {
public:
    /// It heeds the locks against any of `lockedAs`.
    RegionGraph(Inspection& inspection, std::size_t type, std::span<const std::string> lockedAs = {});

    std::optional<Region> regionAt(const Location& location) const;
    std::vector<RegionSize> regionsOf(SurfaceIndex surface) const;
    /// Adds to `reached` all that can be reached from a region.
    void spread(Region from, std::set<Region>& reached) const;

private:
    const World& world_;
    std::size_t type_;
    std::map<Region, std::set<Region>> exits_;
};

} // namespace waywright::detail
