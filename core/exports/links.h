#pragma once

#include "job.h"

namespace waywright::exports {

/// A way through a portal, between points at which the job's agent fits.
struct Link {
    std::size_t portal = 0;
    std::array<SurfaceIndex, 2> surfaces{};
    std::array<Vec3, 2> ends;
};

/// One for a portal between points, and a row of them for a span. Notes the portals that the agent cannot take.
std::vector<Link> linksOf(Job& job);

} // namespace waywright::exports
