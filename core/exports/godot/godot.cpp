#include <waywright/base/text.h>

#include "godot/model.h"
#include "godot/spacing.h"
#include "world/layout.h"

namespace waywright::exports {
namespace {

/// Gives the scene its points, and moves the navmesh's to where those are.
void placePoints(const Job& job, Navmesh& navmesh, Scene& scene, const Pace& pace) {
    const bool hasHeights = scene.dimensions == 3;
    const auto inEngine = [&](Vec3 point) { return yUp({point.x, point.y, hasHeights ? point.z : 0}, job.scale); };
    PolyMesh& mesh = navmesh.mesh;
    scene.points.resize(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, scene.points.begin(), inEngine);
    spaceOut(scene.points, scene.mergeCell(), hasHeights, pace);
    for (std::size_t index = 0; index < mesh.vertices.size(); ++index)
        if (hasHeights)
            mesh.vertices[index].z = scene.points[index][1] / job.scale;
    for (Link& link : navmesh.links) {
        for (LinkEnd& end : link.ends)
            end.at = mesh.lift(end.poly, end.at.xy());
        scene.linkEnds.push_back({inEngine(link.ends[0].at), inEngine(link.ends[1].at)});
    }
}

void noteGodot(Job& job, const Navmesh& navmesh, const Scene& scene) {
    std::vector<std::string> disabled;
    for (SurfaceIndex surface = 0; surface < navmesh.isDisabled.size(); ++surface)
        if (navmesh.isDisabled[surface])
            disabled.push_back(job.map().surfaces[surface].id);
    if (!disabled.empty())
        job.note("Floors would overlap in 2D, so these start disabled: " + listOfIds(disabled) + ".");
    if (scene.version == 4 && scene.costFactor != 1)
        job.note("Costs are multiplied by " + formatNumber(scene.costFactor) + ", so that the cheapest is 1.");
    if (std::ranges::any_of(navmesh.links, [&](const Link& link) {
            return link.portal != none && detail::isPriced(job.map().portals[link.portal]) &&
                   job.map().portals[link.portal].cost.value_or(0) * scene.costFactor <
                       distance(link.ends[0].at, link.ends[1].at);
        }))
        job.note("A link costs at least its length in Godot, so teleports and other cheap portals are dearer.");
}

} // namespace

std::string writeGodot(Job& job, int version, int dimensions) {
    noteMeshLimits(job, version == 4);
    Scene scene{version, dimensions};
    // Spacing may move each of two surfaces toward the other by a cell.
    const NavmeshSettings settings{
        .hasLinks = version == 4, .hasHeights = dimensions == 3, .leastGap = 3 * scene.mergeCell() / job.scale};
    Navmesh navmesh = buildNavmesh(job, settings, job.pace.part(0, 0.7));
    scene.regions = regionsOf(navmesh.mesh);
    scene.costFactor = costFactorOf(job, navmesh.mesh);
    placePoints(job, navmesh, scene, job.pace.part(0.7, 0.75));
    describe(job, navmesh, settings);
    noteGodot(job, navmesh, scene);
    std::string text = sceneText(job, navmesh, scene, job.pace.part(0.75, 0.85));
    const Wiring wiring = wiringInGodot(job, navmesh, scene);
    prove(job, navmesh, wiring, job.pace.part(0.9, 0.98));
    if (version == 4)
        checkSearchLimit(job, navmesh, scene, wiring, job.pace.part(0.98, 1));
    return text;
}

} // namespace waywright::exports
