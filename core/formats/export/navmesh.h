#pragma once

#include "export/job.h"
#include "export/mesh/erosion.h"
#include "export/mesh/poly_mesh.h"
#include "export/mesh/steps.h"

namespace waywright::exports {

struct LinkEnd {
    PolyId poly = none;
    Vec3 at;
};

/// An off-mesh link, which Detour calls an off-mesh connection.
struct Link {
    std::uint32_t portal = none; ///< `none` for a repair link, which replaces ground that the format cannot hold.
    std::array<LinkEnd, 2> ends;
    bool oneWay = false;
    bool enabled = true;
};

/// The part of a seam where a surface continues under the deck that joins it. A mesh edge can join only two polys, and
/// here it joins the deck, so the lower surface is cut along this line.
struct Slit {
    SurfaceIndex surface = 0;
    Segment line; ///< In world coordinates.
};

/// What a format can hold, and the limits on its polygons.
struct NavmeshSettings {
    bool hasLinks = true;
    bool hasHeights = true;
    double minGap = 0;         ///< The engine cannot tell apart flat surfaces that are closer in height than this.
    double toleranceScale = 1; ///< Multiplies the height error that is allowed.
    Refinement refinement;
    MergeLimits merging;
    Tiling tiling;
};

/// The eroded poly mesh and its off-mesh links, from which each format writes its file.
struct ErodedMesh {
    PolyMesh mesh;
    std::vector<Link> links;
    HeightSampler sampler;
    Erosion erosion;
    std::vector<Slit> slits;
    std::vector<std::vector<detail::MeshPoint>> seeds; ///< By surface; see findSeeds().
    std::vector<bool> isWelded;                        ///< By portal.
    std::vector<bool> isDisabled;                      ///< By surface. A 2D export disables floors.

    bool touchesDisabled(const Link& link) const {
        return isDisabled[mesh.surfaceOf(link.ends[0].poly)] || isDisabled[mesh.surfaceOf(link.ends[1].poly)];
    }
    /// The greatest distance from the mesh of a point at which the agent fits.
    double slack() const { return erosion.reach - erosion.width + 0.02 * erosion.width; }
};

/// Runs the shared pipeline: erodes by the agent's radius, marks covered ground, cuts tiles, simplifies, refines
/// heights, merges triangles into convex polygons and adds off-mesh links. Refuses a map on which the agent fits
/// nowhere.
ErodedMesh buildNavmesh(const Job& job, const NavmeshSettings& settings, const ProgressRange& progress);

/// The pipeline's first step. It erodes every surface by the agent's radius, and joins them at the open seams. Fills in
/// the navmesh's `seeds`, `isWelded` and `slits`.
HalfEdgeMesh erodeWorld(const Job& job, ErodedMesh& navmesh, const ProgressRange& progress);

/// Notes the portals that are switched off or left out, and fills in any preview.
void reportNavmesh(Job& job, const ErodedMesh& navmesh, const NavmeshSettings& settings);

/// The factor on the map's costs that makes the cheapest terrain in the mesh cost 1.
double costFactorOf(const Job& job, const PolyMesh& mesh);

/// The poly's nearest point to `near`, moved slightly in from the border so that an engine attaches it to this poly.
LinkEnd linkEndIn(const Job& job, const PolyMesh& mesh, PolyId poly, Vec2 near);

/// Adds an off-mesh link for each portal between points, and a row of links along each span that is not welded.
void addPortalLinks(const Job& job, ErodedMesh& navmesh, const ProgressRange& progress);

/// Adds a repair link wherever a slit or omitted covered ground would break a path, as on a road that runs under a
/// deck. For a format without links, it restores the covered ground instead.
void keepPathsUnderCovers(const Job& job, ErodedMesh& navmesh, bool hasLinks);

/// Disconnects polys of different tiles whose shared edge is shorter than `shortest`, and adds a repair link wherever
/// that breaks a path.
void linkAcrossShortEdges(const Job& job, ErodedMesh& navmesh, double shortest);

} // namespace waywright::exports
