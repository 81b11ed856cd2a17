#pragma once

#include <map>
#include <waywright/nav/navigator.h>

#include "job.h"
#include "seam/welding.h"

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
    std::optional<Vec2> standAt(const detail::Station& station);
    /// Null unless the portal is a seam when it opens, and ground runs across it.
    const detail::Welding* weldingFor(std::uint32_t portal);
    std::vector<Ends> across(const detail::Joint& joint, const detail::Sheet& sheet);

    const Job& job_;
    Navigator navigator_;
    std::map<double, std::shared_ptr<const detail::Welding>> weldings_; ///< Of all seams, by time.
    detail::Flood flood_;
    detail::Trail trail_;
};

} // namespace waywright::exports
