#include "export/verification.h"

#include <waywright/base/text.h>
#include <waywright/map/height_field.h>
#include <waywright/nav/navigator.h>
#include <waywright/navmesh/clearance.h>

#include <map>
#include <set>

namespace waywright::exports {
namespace {

using detail::none;

/// Flood-fills the grid into islands, and checks them against path queries on the map.
class GridVerifier {
public:
    GridVerifier(Job& job, const CostGrid& grid)
        : job_(job), grid_(grid), world_(job.map().worldIndex()), cellSize_(job.map().world().cellSize),
          islands_(static_cast<std::size_t>(grid.width()) * grid.height(), none) {}

    void run() {
        for (int y = 0; y < grid_.height(); ++y)
            for (int x = 0; x < grid_.width(); ++x)
                if (grid_.isOpen({x, y}) && islandAt({x, y}) == none)
                    fillIsland({x, y});
        std::map<detail::TriangleId, const Zone*> firsts;
        for (const auto& [key, zone] : zones_)
            checkApart(*firsts.try_emplace(zone.region, &zone).first->second, zone);
        const std::vector<const Zone*> ported = withPortals(firsts);
        for (const Zone* from : ported)
            for (const Zone* to : ported)
                checkApart(*from, *to);
    }

private:
    /// Cells that are connected both in the grid and in the world's own mesh.
    struct Zone {
        std::uint32_t island;
        detail::TriangleId region;
        Vec2 probe;
    };

    std::uint32_t& islandAt(Cell cell) { return islands_[static_cast<std::size_t>(cell.y) * grid_.width() + cell.x]; }

    bool mapConnects(const Zone& from, const Zone& to, PathMode mode) {
        const std::string& id = job_.map().world().id;
        const PathQuery query{
            .from = {id, from.probe}, .to = {id, to.probe}, .who = {job_.type().id}, .mode = mode, .corridorWidth = 0};
        return navigator_.findPath(job_.world, query, path_) && path_.status == PathStatus::Found;
    }

    /// Returns the cell's zone, or `before`, from which the flood came, if the agent does not fit at its centre.
    const Zone* enter(Cell cell, const Zone* before) {
        const detail::NavMesh& walls = *job_.baked(world_).mesh;
        const detail::MeshPoint meshPoint = walls.meshPointAt(centreOf(cell, cellSize_), flood_);
        const detail::TriangleId region = meshPoint ? reachRegionOf(job_, world_, meshPoint.triangle) : none;
        if ((before && before->region == region) || !fits(walls, meshPoint, job_.type().radius))
            return before;
        const auto [found, isNew] =
            zones_.try_emplace({islandCount_, region}, Zone{islandCount_, region, meshPoint.at});
        const Zone& zone = found->second;
        if (isNew && before &&
            !(mapConnects(*before, zone, PathMode::Exists) && mapConnects(zone, *before, PathMode::Exists)))
            job_.reportLoss("the export has a way that the map lacks, since a grid has no agent size or heights",
                            job_.world.toWorld(Location{world_, meshPoint.at}));
        return &zone;
    }

    /// A 4-connected flood fill is enough, since no diagonal move may cut a corner.
    void fillIsland(Cell first) {
        std::vector<std::pair<Cell, const Zone*>> waiting{{first, nullptr}};
        for (islandAt(first) = islandCount_; !waiting.empty();) {
            job_.progress.step(cellsDone_++, islands_.size());
            const auto [cell, before] = waiting.back();
            waiting.pop_back();
            const Zone* const zone = enter(cell, before);
            for (unsigned side = 0; side < sideSteps.size(); ++side)
                if (const Cell next = acrossSide(cell, side); grid_.isOpen(next) && islandAt(next) == none) {
                    islandAt(next) = islandCount_;
                    waiting.emplace_back(next, zone);
                }
        }
        ++islandCount_;
    }

    std::vector<const Zone*> withPortals(const std::map<detail::TriangleId, const Zone*>& zones) {
        std::set<detail::TriangleId> regions;
        for (const detail::LinkEndpoint& endpoint : job_.world.data().layout->endpoints)
            if (endpoint.surface == world_) {
                const Box near = Box{endpoint.at, endpoint.at}.grown(1.5 * job_.type().radius + job_.map().stepHeight);
                const detail::NavMesh& walls = *job_.baked(world_).mesh;
                walls.forEachIn(near, flood_, [&](detail::TriangleId triangle) {
                    if (walls.isGround(triangle))
                        regions.insert(reachRegionOf(job_, world_, triangle));
                });
            }
        std::vector<const Zone*> ported;
        for (const auto& [region, zone] : zones)
            if (regions.contains(region))
                ported.push_back(zone);
        return ported;
    }

    /// Reports a loss if the map joins two zones that the grid separates, at the point where the path changes island.
    void checkApart(const Zone& from, const Zone& to) {
        job_.progress.report(0);
        if (from.island == to.island || reported_.contains(to.island) || !mapConnects(from, to, PathMode::Exists) ||
            !mapConnects(from, to, PathMode::Fast))
            return;
        reported_.insert({from.island, to.island});
        const Leg& leg = path_.legs[0];
        for (std::size_t index = 1; index < leg.points.size(); ++index) {
            const int steps = 1 + static_cast<int>(2 * distance(leg.points[index - 1], leg.points[index]) / cellSize_);
            for (int step = 0; step <= steps; ++step) {
                const Vec2 at = lerp(leg.points[index - 1], leg.points[index], static_cast<double>(step) / steps);
                if (const Cell cell = cellAt(at, cellSize_); grid_.isOpen(cell) && islandAt(cell) != from.island)
                    return job_.reportLoss("the export loses a way that has no whole open cell",
                                           job_.world.toWorld(Location{world_, at}));
            }
        }
        job_.reportLoss("the export loses the way by " + inQuotes(leg.portal),
                        job_.world.toWorld(Location{world_, leg.points.back()}));
    }

    Job& job_;
    const CostGrid& grid_;
    SurfaceIndex world_;
    double cellSize_;
    std::vector<std::uint32_t> islands_; ///< The island of each cell.
    std::uint32_t islandCount_ = 0;
    std::size_t cellsDone_ = 0;
    std::map<std::pair<std::uint32_t, detail::TriangleId>, Zone> zones_;
    std::set<std::uint32_t> reported_; ///< The islands that already have a loss.
    Navigator navigator_;
    Path path_;
    detail::FloodFill flood_;
};

} // namespace

void verifyGrid(Job& job, const CostGrid& grid) {
    GridVerifier(job, grid).run();
}

} // namespace waywright::exports
