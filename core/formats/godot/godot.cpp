#include "godot/scene.h"
#include "registry.h"

#include <waywright/base/text.h>
#include <waywright/geometry/box_index.h>

namespace waywright::exports {
namespace {

/// The candidate positions for a point that is too near another, the nearest first.
std::vector<Point> placesFor(const Point& point, const Point& other, float step, bool hasHeights) {
    std::vector<Point> places;
    const int rings = hasHeights ? 12 : 3;
    for (int x = -rings; x <= rings; ++x)
        for (int z = hasHeights ? 0 : -rings; z <= (hasHeights ? 0 : rings); ++z) {
            Point& place = places.emplace_back(point);
            const std::size_t axis = hasHeights ? 1 : 0;
            if (x != 0)
                place[axis] = other[axis] + static_cast<float>(x) * step;
            if (z != 0)
                place[2] = other[2] + static_cast<float>(z) * step;
        }
    std::ranges::stable_sort(places, {}, [&](const Point& place) { return distance(fromYUp(place), fromYUp(point)); });
    return places;
}

/// Godot welds the vertices within a grid cell, which would close an exact fit or join the two sides of a thin wall.
/// This separates vertices that could share a cell under any grid offset. With `hasHeights` it moves them only
/// vertically.
void separateVertices(std::span<Point> points, float cell, bool hasHeights, const ProgressRange& progress) {
    const float gap = 1.02F * cell;
    const auto boxAt = [](const Point& point) { return Box{fromYUp(point).xy(), fromYUp(point).xy()}; };
    Box bounds;
    for (const Point& point : points)
        bounds.add(boxAt(point));
    detail::BoxIndex placed(bounds, points.size() / 2);
    // A point moves away from the lowest-ranked of those too near it: by their cells in a coarse grid, then the latest.
    const auto rank = [&](const Point* point) {
        return std::tuple(std::round((*point)[0] / (4.0 * gap)), std::round((*point)[2] / (4.0 * gap)),
                          points.data() - point);
    };
    const auto findTooNear = [&](const Point& point) {
        const Point* found = nullptr;
        placed.forEachIn(boxAt(point).grown(2.0 * gap), [&](std::uint32_t other) {
            if (std::ranges::equal(point, points[other], [&](float a, float b) { return std::abs(a - b) < gap; }) &&
                (!found || rank(&points[other]) < rank(found)))
                found = &points[other];
        });
        return found;
    };
    for (std::uint32_t index = 0; index < points.size(); ++index) {
        progress.step(index, points.size());
        if (const Point* const other = findTooNear(points[index])) {
            const std::vector<Point> places = placesFor(points[index], *other, 1.06F * cell, hasHeights);
            const auto free = std::ranges::find_if(places, [&](const Point& place) { return !findTooNear(place); });
            // At too small a scale there is no room. Verification then reports what is lost.
            if (free == places.end())
                continue;
            points[index] = *free;
        }
        placed.set(index, boxAt(points[index]));
    }
}

/// Fills in the scene's vertices and link ends, and adjusts the navmesh's heights to match.
void placePoints(const Job& job, ErodedMesh& navmesh, Scene& scene, const ProgressRange& progress) {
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

void noteGodot(Job& job, const ErodedMesh& navmesh, const Scene& scene) {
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
    ErodedMesh navmesh;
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
