#include "export/navmesh.h"

#include "export/portals.h"

#include <waywright/base/disjoint_sets.h>
#include <waywright/base/text.h>
#include <waywright/navmesh/seam_joint.h>

namespace waywright::exports {
namespace {

std::vector<bool> floorSurfacesOf(const Job& job) {
    const detail::WorldLayout& layout = *job.world.data().layout;
    std::vector<bool> isFloor(layout.surfaces.size());
    for (SurfaceIndex surface = 0; surface < isFloor.size(); ++surface)
        for (SurfaceIndex holder = surface; holder != layout.world; holder = layout.surfaces[holder].parent)
            isFloor[surface] = isFloor[surface] || job.map().surfaces[holder].kind == SurfaceKind::Floor;
    return isFloor;
}

std::vector<std::uint32_t> weldedMeshesOf(const Job& job, const ErodedMesh& navmesh) {
    const detail::WorldLayout& layout = *job.world.data().layout;
    std::vector<std::uint32_t> weldedMeshes(layout.surfaces.size());
    detail::DisjointSets welded(weldedMeshes.size());
    for (std::uint32_t portal = 0; portal < navmesh.isWelded.size(); ++portal)
        if (navmesh.isWelded[portal]) {
            const auto [from, to] = layout.surfacesOf(portal);
            welded.join(from, to);
        }
    for (SurfaceIndex surface = 0; surface < weldedMeshes.size(); ++surface)
        weldedMeshes[surface] = welded.find(surface);
    return weldedMeshes;
}

CoverRules coverRulesFor(const Job& job, const ErodedMesh& navmesh, const NavmeshSettings& settings) {
    const detail::WorldLayout& layout = *job.world.data().layout;
    if (settings.hasHeights)
        return {.minGap = std::max(settings.minGap, 0.02 * job.unit()),
                .priorities = std::vector(layout.surfaces.size(), 1),
                .minWeldedGap = job.map().stepHeight + detail::weldSnap,
                .weldedMeshes = weldedMeshesOf(job, navmesh)};
    // A 2D export keeps a deck in place of the ground under it only if the deck can be entered.
    CoverRules rules{.minGap = infinity, .weldedMeshes = weldedMeshesOf(job, navmesh)};
    for (const detail::WorldLayout::Node& node : layout.surfaces)
        rules.priorities.push_back(node.atGroundLevel ? 2 : 1);
    for (std::uint32_t portal = 0; portal < job.map().portals.size(); ++portal)
        if (roleOf(job, portal) != PortalRole::LeftOut)
            for (const SurfaceIndex surface : layout.surfacesOf(portal))
                rules.priorities[surface] = 2;
    for (SurfaceIndex surface = 0; surface < layout.surfaces.size(); ++surface)
        if (navmesh.isDisabled[surface])
            rules.priorities[surface] = 0;
    return rules;
}

/// The ends of the links that touch no disabled surface.
std::vector<Vec2> groundEndsOf(const ErodedMesh& navmesh) {
    std::vector<Vec2> ends;
    for (const Link& link : navmesh.links)
        if (!navmesh.touchesDisabled(link))
            ends.insert(ends.end(), {link.ends[0].at.xy(), link.ends[1].at.xy()});
    return ends;
}

void fillPreview(const Job& job, const ErodedMesh& navmesh, ExportPreview& preview) {
    const PolyMesh& mesh = navmesh.mesh;
    for (PolyId poly = 0; poly < mesh.size(); ++poly) {
        if (!mesh.isExported(poly))
            continue;
        const Label& label = mesh.polys[poly].label;
        preview.polygons.push_back({{}, label.surface, label.terrain, !navmesh.isDisabled[label.surface]});
        for (const VertexId corner : mesh.cornersOf(poly))
            preview.polygons.back().corners.push_back(mesh.vertices[corner]);
    }
    for (const auto& [portal, ends, oneWay, enabled] : navmesh.links)
        preview.links.push_back({portal == none ? "" : job.map().portals[portal].id,
                                 {ends[0].at, ends[1].at},
                                 {mesh.surfaceOf(ends[0].poly), mesh.surfaceOf(ends[1].poly)},
                                 oneWay,
                                 enabled});
}

} // namespace

ErodedMesh buildNavmesh(const Job& job, const NavmeshSettings& settings, const ProgressRange& progress) {
    ErodedMesh navmesh{.sampler = HeightSampler(job.world, settings.toleranceScale),
                       .erosion = Erosion(job.type().radius, job.unit())};
    navmesh.isDisabled = settings.hasHeights ? std::vector<bool>(job.map().surfaces.size()) : floorSurfacesOf(job);
    const double snap = navmesh.erosion.snap;
    HalfEdgeMesh mesh = erodeWorld(job, navmesh, progress.part(0, 0.55));
    markCovered(mesh, navmesh.sampler, coverRulesFor(job, navmesh, settings), snap, progress.part(0.55, 0.58));
    cutIntoTiles(mesh, settings.tiling, snap, progress.part(0.58, 0.6));
    simplify(mesh, 4 * snap, progress.part(0.6, 0.8));
    std::vector<double> heights = heightsOf(mesh, navmesh.sampler);
    if (settings.hasHeights)
        refineHeights(mesh, heights, navmesh.sampler, settings.refinement, progress.part(0.8, 0.88));
    MergeLimits merging = settings.merging;
    merging.keepsPlanar = merging.keepsPlanar && settings.hasHeights;
    mergeTriangles(mesh, heights, navmesh.sampler, merging, progress.part(0.88, 0.96));
    if (mesh.sides.empty())
        formats::refuse({}, "the mesh would be empty: " + inQuotes(job.type().id) + " fits nowhere on the map");
    const auto finish = [&] {
        navmesh.mesh = toPolyMesh(mesh, heights);
        navmesh.links.clear();
        if (settings.hasLinks)
            addPortalLinks(job, navmesh, progress.part(0.96, 1));
        keepPathsUnderCovers(job, navmesh, settings.hasLinks);
    };
    finish();
    // Godot attaches a link to the nearest polygon, even a disabled one, so no floor may lie over a link's end.
    if (!settings.hasHeights && punchHoles(mesh, navmesh.isDisabled, groundEndsOf(navmesh), 0.04 * job.unit(), snap)) {
        heights = heightsOf(mesh, navmesh.sampler);
        finish();
    }
    return navmesh;
}

void reportNavmesh(Job& job, const ErodedMesh& navmesh, const NavmeshSettings& settings) {
    std::vector<bool> isLinked(job.map().portals.size());
    for (const Link& link : navmesh.links)
        if (link.portal != none)
            isLinked[link.portal] = true;
    std::vector<std::string> off;
    std::vector<std::string> leftOut;
    std::vector<std::string> unanimated;
    for (std::size_t index = 0; index < isLinked.size(); ++index) {
        const Portal& portal = job.map().portals[index];
        if (navmesh.isWelded[index] && !portal.animation.empty())
            unanimated.push_back(portal.id);
        else if (!navmesh.isWelded[index] && !isLinked[index])
            leftOut.push_back(portal.id);
        else if (roleOf(job, index) == PortalRole::SwitchedOff)
            off.push_back(portal.id);
    }
    if (!off.empty())
        job.note("Portals that are locked, or that open later, are switched off: " + listOfIds(off) + ".");
    if (!leftOut.empty())
        job.note((settings.hasLinks ? "Portals that " + inQuotes(job.type().id) + " can never take are left out: "
                                    : "The format has no links, so these portals are left out: ") +
                 listOfIds(leftOut) + ".");
    if (!unanimated.empty())
        job.note("Seams are shared edges, so these have no animation: " + listOfIds(unanimated) + ".");
    if (job.preview)
        fillPreview(job, navmesh, *job.preview);
}

double costFactorOf(const Job& job, const PolyMesh& mesh) {
    detail::TerrainSet used;
    for (const Poly& poly : mesh.polys)
        if (!poly.label.isCovered)
            used.set(poly.label.terrain);
    double smallest = infinity;
    for (std::size_t terrain = 0; terrain < job.map().terrains.size(); ++terrain)
        if (used[terrain])
            smallest = std::min(smallest, job.map().terrains[terrain].costFor(job.type().modes));
    return 1 / smallest;
}

} // namespace waywright::exports
