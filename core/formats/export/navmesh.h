#pragma once

#include "export/job.h"
#include "export/mesh/margins.h"
#include "export/mesh/merging.h"
#include "export/mesh/tiling.h"

namespace waywright::exports {

struct LinkEnd {
    PolyId poly = none;
    Vec3 at;
};

/// An off-mesh link.
struct Link {
    std::uint32_t portal = none; ///< `none` for a mend, which stands in for ground that the format cannot hold.
    std::array<LinkEnd, 2> ends;
    bool oneWay = false;
    bool enabled = true;
};

/// The stretch of a seam at which a surface goes on under the deck. An edge joins only two polys, so the ground on its
/// two hands is not joined.
struct Slit {
    SurfaceIndex surface = 0;
    Segment line; ///< In the world.
};

/// What a format can hold.
struct NavmeshSettings {
    bool hasLinks = true;
    bool hasHeights = true;
    double leastGap = 0;   ///< Flat surfaces that are nearer in height cannot be told apart.
    double coarseness = 1; ///< Multiplies how far the mesh may stray from hills.
    Refinement refinement;
    MergeLimits merging;
    Tiling tiling;
};

/// The polygons and links of an engine that routes a point, before they take any format.
struct Navmesh {
    PolyMesh mesh;
    std::vector<Link> links;
    Relief relief;
    Erosion erosion;
    std::vector<Slit> slits;
    std::vector<std::vector<detail::MeshPoint>> stands; ///< By surface.
    std::vector<bool> isWelded;                         ///< By portal.
    std::vector<bool> isDisabled;                       ///< By surface. Without heights, storeys are.

    bool touchesDisabled(const Link& link) const {
        return isDisabled[mesh.surfaceOf(link.ends[0].poly)] || isDisabled[mesh.surfaceOf(link.ends[1].poly)];
    }
    /// How far from the mesh a point may be at which the agent fits.
    double slack() const { return erosion.reach - erosion.width + 0.02 * erosion.width; }
};

/// Refuses a map on which the job's agent fits nowhere.
Navmesh buildNavmesh(const Job& job, const NavmeshSettings& settings, const Pace& pace);

/// Notes the portals that are switched off or left out, and fills in any preview.
void describe(Job& job, const Navmesh& navmesh, const NavmeshSettings& settings);

/// What the map's costs are multiplied by, so that the cheapest terrain in the mesh costs 1.
double costFactorOf(const Job& job, const PolyMesh& mesh);

} // namespace waywright::exports
