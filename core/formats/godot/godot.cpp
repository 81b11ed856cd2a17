#include "godot/godot.h"

#include "godot/model.h"
#include "godot/spacing.h"

#include <waywright/base/text.h>
#include <waywright/navmesh/world_layout.h>

namespace waywright::exports {
namespace {

/// Gives the scene its points, and moves the navmesh's to where those are.
void placePoints(const Job& job, Navmesh& navmesh, Scene& scene, const Pace& pace) {
    const bool hasHeights = scene.dimensions == 3;
    const auto inEngine = [&](Vec3 point) {
        const Vec3 placed = job.placement(point);
        return Vec3{placed.x, placed.y, hasHeights ? placed.z : 0};
    };
    PolyMesh& mesh = navmesh.mesh;
    scene.placed = mesh;
    std::vector<Vec3>& placed = scene.placed.vertices;
    std::ranges::transform(placed, placed.begin(), inEngine);
    scene.points.resize(placed.size());
    std::ranges::transform(placed, scene.points.begin(), yUp);
    spaceOut(scene.points, scene.mergeCell(), hasHeights, pace);
    for (std::size_t index = 0; hasHeights && index < placed.size(); ++index) {
        placed[index].z = scene.points[index][1];
        mesh.vertices[index].z = job.placement.frame().toMap(placed[index]).z;
    }
    for (Link& link : navmesh.links) {
        for (LinkEnd& end : link.ends)
            end.at = mesh.lift(end.poly, end.at.xy());
        scene.linkEnds.push_back({yUp(inEngine(link.ends[0].at)), yUp(inEngine(link.ends[1].at))});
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

/// A scene, and what Godot will make of it.
struct Draft {
    Navmesh navmesh;
    Scene scene;
    Wiring wiring;
    std::optional<std::array<Vec3, 2>> tripGivenUp;
};

Draft draftOf(const Job& job, const Scene& blank, const NavmeshSettings& settings, const Pace& pace) {
    Draft draft{buildNavmesh(job, settings, pace.part(0, 0.85)), blank};
    draft.scene.regions = regionsOf(draft.navmesh.mesh);
    draft.scene.costFactor = costFactorOf(job, draft.navmesh.mesh);
    placePoints(job, draft.navmesh, draft.scene, pace.part(0.85, 0.9));
    draft.wiring = wiringInGodot(draft.navmesh, draft.scene);
    if (blank.version == 4)
        draft.tripGivenUp = tripPastSearchLimit(job, draft.navmesh, draft.scene, draft.wiring, pace.part(0.97, 1));
    return draft;
}

} // namespace

std::string writeGodot(Job& job, int version, int dimensions) {
    job.placement = Placement(job.placement.frame(), dimensions == 2);
    noteMeshLimits(job, version == 4);
    const Scene blank{version, dimensions};
    // Spacing may move each of two surfaces toward the other by a cell.
    NavmeshSettings settings{.hasLinks = version == 4,
                             .hasHeights = dimensions == 3,
                             .leastGap = 3 * blank.mergeCell() / job.placement.heightScale()};
    const bool hasHills = settings.hasHeights && std::ranges::any_of(job.map().surfaces, [](const Surface& surface) {
                              return !surface.heights.empty();
                          });
    Draft draft = draftOf(job, blank, settings, job.pace.part(0, hasHills ? 0.6 : 0.85));
    if (draft.tripGivenUp && hasHills) {
        // Arriving matters more than following hills closely, which takes many polygons.
        settings.coarseness = 2;
        draft = draftOf(job, blank, settings, job.pace.part(0.6, 0.85));
    }
    describe(job, draft.navmesh, settings);
    noteGodot(job, draft.navmesh, draft.scene);
    prove(job, draft.navmesh, draft.wiring, job.pace.part(0.85, 0.92));
    if (const auto& trip = draft.tripGivenUp)
        job.lose("a long trip such as the one to " + placeText((*trip)[1]) +
                     " ends short, since Godot stops a search at " + std::to_string(mostPolysSearched) +
                     " polygons unless the agent's or the query's path_search_max_polygons is 0",
                 (*trip)[0]);
    return sceneText(job, draft.navmesh, draft.scene, job.pace.part(0.92, 1));
}

} // namespace waywright::exports
