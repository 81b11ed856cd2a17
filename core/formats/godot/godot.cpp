#include "godot/godot.h"

#include "godot/engine_model.h"
#include "godot/spacing.h"

#include <waywright/base/text.h>

namespace waywright::exports {
namespace {

/// Fills in the scene's vertices and link ends, and adjusts the navmesh's heights to match.
void placePoints(const Job& job, Navmesh& navmesh, Scene& scene, const ProgressRange& progress) {
    const bool hasHeights = scene.dimensions == 3;
    const auto inEngine = [&](Vec3 point) {
        const Vec3 placed = job.transform(point);
        return Vec3{placed.x, placed.y, hasHeights ? placed.z : 0};
    };
    PolyMesh& mesh = navmesh.mesh;
    scene.placed = mesh;
    std::vector<Vec3>& placed = scene.placed.vertices;
    std::ranges::transform(placed, placed.begin(), inEngine);
    scene.points.resize(placed.size());
    std::ranges::transform(placed, scene.points.begin(), yUp);
    separateVertices(scene.points, scene.mergeCell(), hasHeights, progress);
    for (std::size_t index = 0; hasHeights && index < placed.size(); ++index) {
        placed[index].z = scene.points[index][1];
        mesh.vertices[index].z = job.transform.frame().toMap(placed[index]).z;
    }
    for (Link& link : navmesh.links) {
        for (LinkEnd& end : link.ends)
            end.at = mesh.withHeight(end.poly, end.at.xy());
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

/// One attempt at a scene, with the predicted result of loading it in Godot.
struct Draft {
    Navmesh navmesh;
    Scene scene;
    EngineGraph graph;
    std::optional<std::array<Vec3, 2>> failedTrip;
};

Draft draftOf(const Job& job, const Scene& blank, const NavmeshSettings& settings, const ProgressRange& progress) {
    Draft draft{buildNavmesh(job, settings, progress.part(0, 0.85)), blank};
    draft.scene.regions = regionsOf(draft.navmesh.mesh);
    draft.scene.costFactor = costFactorOf(job, draft.navmesh.mesh);
    placePoints(job, draft.navmesh, draft.scene, progress.part(0.85, 0.9));
    draft.graph = graphInGodot(draft.navmesh, draft.scene);
    if (blank.version == 4)
        draft.failedTrip = tripPastSearchLimit(job, draft.navmesh, draft.scene, draft.graph, progress.part(0.97, 1));
    return draft;
}

} // namespace

std::string writeGodot(Job& job, int version, int dimensions) {
    assert((version == 3 || version == 4) && (dimensions == 2 || dimensions == 3));
    job.transform = OutputTransform(job.transform.frame(), dimensions == 2);
    noteMeshLimits(job, version == 4);
    const Scene blank{version, dimensions};
    // separateVertices() may move each of two surfaces toward the other by a cell.
    NavmeshSettings settings{.hasLinks = version == 4,
                             .hasHeights = dimensions == 3,
                             .minGap = 3 * blank.mergeCell() / job.transform.heightScale()};
    const bool hasHills = settings.hasHeights && std::ranges::any_of(job.map().surfaces, [](const Surface& surface) {
                              return !surface.heights.empty();
                          });
    Draft draft = draftOf(job, blank, settings, job.progress.part(0, hasHills ? 0.6 : 0.85));
    if (draft.failedTrip && hasHills) {
        // Accurate heights take many polygons, and staying within Godot's search limit matters more.
        settings.toleranceScale = 2;
        draft = draftOf(job, blank, settings, job.progress.part(0.6, 0.85));
    }
    reportNavmesh(job, draft.navmesh, settings);
    noteGodot(job, draft.navmesh, draft.scene);
    verifyConnectivity(job, draft.navmesh, draft.graph, job.progress.part(0.85, 0.92));
    if (const auto& trip = draft.failedTrip)
        job.reportLoss("a long trip such as the one to " + placeText((*trip)[1]) +
                           " ends short, since Godot stops a search at " + std::to_string(maxPolysSearched) +
                           " polygons unless the agent's or the query's path_search_max_polygons is 0",
                       (*trip)[0]);
    return sceneText(job, draft.navmesh, draft.scene, job.progress.part(0.92, 1));
}

} // namespace waywright::exports
