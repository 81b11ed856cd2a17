#pragma once

#include "export/job.h"

#include <waywright/nav/navigator.h>
#include <waywright/navmesh/welded_world.h>

#include <map>

namespace waywright::exports {

/// What a portal becomes in an export for the job's agent type.
enum class PortalRole {
    LeftOut,     ///< It is too narrow, or never opens.
    SwitchedOff, ///< It is locked, or motion opens it later.
    Open,
};

PortalRole roleOf(const Job& job, std::size_t portal);

/// The seams that are open in both directions at time 0, in portal order.
std::vector<std::uint32_t> openSeams(const Job& job);

/// Finds where the job's agent can enter and leave portals.
class PortalCrossings {
public:
    /// World positions at time 0, on the portal's `from` surface and then on its `to` surface.
    using Ends = std::array<Vec2, 2>;

    explicit PortalCrossings(const Job& job) : job_(job) {}

    /// Returns the crossings in order along the portal's span.
    std::vector<Ends> through(std::uint32_t portal);

private:
    std::optional<Vec2> nearestFit(const detail::LinkEndpoint& endpoint);
    /// Returns null unless the portal is a seam with ground on both sides at the time when it opens.
    const detail::WeldedWorld* weldedWorldFor(std::uint32_t portal);
    std::vector<Ends> across(const detail::SeamJoint& joint, const detail::WeldedMesh& weldedMesh);

    const Job& job_;
    Navigator navigator_;
    std::map<double, std::shared_ptr<const detail::WeldedWorld>> weldedWorlds_; ///< By time, with all seams welded.
    detail::FloodFill flood_;
    detail::LineWalker lineWalker_;
};

} // namespace waywright::exports
