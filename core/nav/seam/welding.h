#pragma once

#include "seam/sheet.h"
#include "world/layout.h"

#include <deque>

namespace waywright::detail {

struct WorldData;
struct Tariff;

/// A world with some of its seams welded, for agents that may use one set of terrains.
class Welding {
public:
    /// The portals must be seams at that time. It holds on to the world's grounds, which must outlive it.
    Welding(const WorldData& world, const Tariff& tariff, std::span<const std::uint32_t> portals, double time);

    const std::deque<Sheet>& sheets() const { return sheets_; }
    /// Null for a surface that none of the seams leads to.
    const Sheet* sheetOf(SurfaceIndex surface) const { return sheetOf_[surface]; }
    /// Null for a portal that is not welded. A seam is not if its ground cannot run on; it stays an ordinary portal.
    const Joint* jointOf(std::uint32_t portal) const { return jointOf_[portal]; }
    /// The joints at which ground goes on past the seam.
    std::span<const Joint* const> forks() const { return forks_; }
    /// The world's, with the stations of each sheet on its root, and none for welded seams.
    const Layout& layout() const { return layout_; }
    std::size_t bytes() const;

private:
    std::deque<Sheet> sheets_;
    std::vector<const Sheet*> sheetOf_;
    std::vector<const Joint*> jointOf_;
    std::vector<const Joint*> forks_;
    Layout layout_;
};

} // namespace waywright::detail
