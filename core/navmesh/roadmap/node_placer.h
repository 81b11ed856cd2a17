#pragma once

#include <waywright/navmesh/cost_field.h>
#include <waywright/navmesh/roadmap.h>

namespace waywright::detail {

/// The chord between two nodes of a corner keeps more than this share of the radius from it. Lines of sight need no
/// more, so that the roadmap has every way that the disc can go.
inline constexpr double cornerClearanceShare = 0.9;

/// Fills in a roadmap's sight mesh and nodes, given its radius and spacing, and returns the links along its borders.
/// `layout` is welded if `baked` is. Returns nothing if there would be more than `maxNodes`.
std::optional<std::vector<Roadmap::Link>> placeNodes(const BakedSurface& baked, const AreaCosts& areaCosts,
                                                     const WorldLayout& layout, std::size_t maxNodes, Roadmap& roadmap);

} // namespace waywright::detail
