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

/// The seams that ground runs across both ways at time 0, in order.
std::vector<std::uint32_t> openSeams(const Job& job);

/// Finds where the job's agent can enter and leave portals.
class Passages {
public:
    /// In the world as at time 0, on the portal's `from` surface and then on its `to`.
    using Ends = std::array<Vec2, 2>;

    explicit Passages(const Job& job) : job_(job) {}

    /// In order along its span.
    std::vector<Ends> through(std::uint32_t portal);

private:
    std::optional<Vec2> standAt(const detail::LinkEndpoint& endpoint);
    /// Null unless the portal is a seam when it opens, and ground runs across it.
    const detail::WeldedWorld* weldedWorldFor(std::uint32_t portal);
    std::vector<Ends> across(const detail::SeamJoint& joint, const detail::WeldedMesh& weldedMesh);

    const Job& job_;
    Navigator navigator_;
    std::map<double, std::shared_ptr<const detail::WeldedWorld>> weldedWorlds_; ///< Of all seams, by time.
    detail::FloodFill flood_;
    detail::LineWalker lineWalker_;
};

} // namespace waywright::exports
