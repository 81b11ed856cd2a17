#pragma once

#include "query/work_meter.h"

#include <waywright/base/result.h>
#include <waywright/nav/nearest_point_search.h>
#include <waywright/nav/path.h>
#include <waywright/navmesh/seams.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

/// A query's Toll as a search knows it.
struct PlacedToll {
    SurfaceIndex surface = 0;
    Vec2 at;
    double radius = 0;
    double cost = 0;
};

/// What can hold an agent back, in the order in which a reason lifts them. Each lifts those before it too.
enum class Restriction { None, Locks, Gaps, Width, OneWay, Terrain };

/// The world as it is to the agent of one query.
class QueryContext {
public:
    Result<> begin(const World& world, const Traveller& who, double time);
    /// The query must outlive its use here.
    Result<> begin(const World& world, const PathQuery& query);
    /// Lets go of everything that belongs to the world.
    void end();
    /// Goes on as if the limits up to this one were lifted.
    void lift(Restriction limit);
    /// Goes on with another radius, for which nothing is cached.
    void tryRadius(double radius);

    /// Goes on with every seam welded that the agent may cross. Until then none is. Spots do not outlast a change.
    void weldOpenSeams();
    /// Goes on with these seams as ordinary portals.
    void unweld(std::span<const std::uint32_t> portals);
    void unweldForks();
    void unweldOneWays();
    bool hasWeldedOneWay() const;
    /// Null while no seam is welded.
    const std::shared_ptr<const WeldedWorld>& weldedWorld() const { return weldedWorld_; }
    /// The open seams past which ground goes on, welded or not.
    std::span<const SeamJoint* const> forks() const {
        return open_ ? open_->forks() : std::span<const SeamJoint* const>();
    }
    /// Whether the agent could slide straight between two points of a surface, were no open seam unwelded.
    bool slidesOverSeams(const Location& from, Vec2 to);

    const World& world() const { return *world_; }
    const Map& map() const { return data_->map; }
    const WorldLayout& layout() const { return weldedWorld_ ? weldedWorld_->layout() : *data_->layout; }
    const AgentType& type() const { return map().agentTypes[typeIndex_]; }
    std::size_t typeIndex() const { return typeIndex_; }
    const AreaCosts& areaCosts() const { return *areaCosts_; }
    double radius() const { return radius_; }
    double time() const { return time_; }
    /// The least that a unit of distance costs, off teleports and other shortcuts.
    double leastRate() const;
    /// The surface's own, or that of the sheet that it is part of.
    const BakedSurface& baked(SurfaceIndex surface) const {
        const WeldedMesh* const weldedMesh = weldedMeshOf(surface);
        return weldedMesh ? weldedMesh->baked() : data_->baked(surface, *areaCosts_);
    }
    SurfaceIndex rootOf(SurfaceIndex surface) const {
        return weldedMeshOf(surface) ? weldedMeshOf(surface)->root() : surface;
    }
    Transform toMesh(SurfaceIndex surface) const {
        return weldedMeshOf(surface) ? weldedMeshOf(surface)->memberOf(surface).toWelded : Transform();
    }
    const NavMesh& mesh(SurfaceIndex surface) const { return *baked(surface).mesh; }
    /// The same, for a search that any tracer is to follow there.
    const NavMesh& meshToSearch(SurfaceIndex surface) const;

    /// The open ground under a point, whether the agent fits or not.
    MeshLocation positionOf(const Location& location);
    Location locationOf(const MeshLocation& position);
    /// For a point of a ground that is known to be on this surface.
    Location locationOn(SurfaceIndex surface, Vec2 point) const { return {surface, toMesh(surface).unapply(point)}; }
    /// The nearest position on the same surface, within `reach`, at which the agent fits.
    MeshLocation fitNear(const Location& location, double reach, std::span<const TriangleId> regions = {});
    /// Where the agent stands to use a portal's end.
    MeshPoint standAt(const Location& end) { return fitNear(end, std::max(1.5 * radius_, 1e-6)).meshPoint; }
    MeshPoint standAt(EndpointId endpoint);
    EndpointTable& tableOf(SurfaceIndex surface);

    /// The limit that must be lifted before the agent may enter the portal here. It is None if it may.
    Restriction barrierAt(EndpointId endpoint) const;
    bool mayEnter(EndpointId endpoint);
    /// How a seam would be welded. Null for any other portal.
    const SeamJoint* jointOf(std::uint32_t portal);
    /// False where a seam that is not welded leaves the agent no room between the walls of its two sides.
    bool hasRoomAt(std::uint32_t portal, const Location& end);
    /// The lot or object that the query locks and the portal leads into or out of.
    std::optional<SurfaceIndex> lockedSurfaceAt(EndpointId endpoint) const;
    double portalCost(std::uint32_t portal, const Location& from, const Location& to) const;
    /// From this station to the far one. The agent must be able to stand at both.
    double portalCost(EndpointId entry);

    bool drapes() const { return drapes_; }
    std::span<const PlacedToll> tolls() const { return placedTolls_; }
    bool hasTolls(SurfaceIndex surface) const;
    double tollAt(SurfaceIndex surface, Vec2 point) const;

    WorkMeter meter;

private:
    const WeldedMesh* weldedMeshOf(SurfaceIndex surface) const {
        return weldedWorld_ ? weldedWorld_->weldedMeshOf(surface) : nullptr;
    }
    /// Takes up the welding of `welded_`.
    void reweld();
    /// When the agent would find the portal open; infinity if it would not.
    double timeToPass(std::uint32_t portal) const;
    bool isWithin(SurfaceIndex surface, SurfaceIndex holder) const;

    const World* world_ = nullptr;
    const WorldData* data_ = nullptr;
    const AreaCosts* areaCosts_ = nullptr;
    std::size_t typeIndex_ = 0;
    std::string_view agent_;
    double ownRadius_ = 0;
    double radius_ = 0;
    double time_ = 0;
    bool waits_ = false;
    bool stopsAtLooseSeams_ = false;
    bool drapes_ = true;
    std::span<const Toll> tolls_;
    mutable StampedArray<double> openings_; ///< By portal.
    Restriction lifted_ = Restriction::None;
    bool isCaching_ = true;
    std::vector<std::uint32_t> lockedPortals_;
    std::vector<SurfaceIndex> lockedSurfaces_;
    std::vector<PlacedToll> placedTolls_;

    std::vector<std::uint32_t> seams_;  ///< All that are seams at this time, in order.
    std::vector<std::uint32_t> welded_; ///< Of those.
    std::shared_ptr<const WeldedWorld> weldedWorld_;
    std::shared_ptr<const WeldedWorld> open_;  ///< With every seam that the agent may cross.
    std::shared_ptr<const WeldedWorld> whole_; ///< With every seam, once it is needed.

    StampedArray<EndpointTable*> tableBySurface_;
    std::vector<std::shared_ptr<EndpointTable>> tables_;
    FloodFill flood_;
    LineWalker lineWalker_;
    NearestPointSearch nearestSearch_;
};

} // namespace waywright::detail
