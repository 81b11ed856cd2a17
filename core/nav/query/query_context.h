#pragma once

#include "query/work_meter.h"

#include <waywright/base/result.h>
#include <waywright/nav/nearest_point_search.h>
#include <waywright/nav/path.h>
#include <waywright/navmesh/seams.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

/// A query's Toll, in the coordinates of the mesh that is searched.
struct PlacedToll {
    SurfaceIndex surface = 0;
    Vec2 at;
    double radius = 0;
    double cost = 0;
};

/// The things that can stop an agent, in the order in which FailureExplainer lifts them. Lifting one also lifts those
/// before it. `MaxGap` is a portal's `maxGap`.
enum class Restriction { None, Locks, MaxGap, Width, OneWay, Terrain };

/// Per-query state: the agent's radius and area costs, the locks and tolls, the time at which moving objects are posed,
/// and which seams are welded. Every search reads the world through it.
class QueryContext {
public:
    Result<> begin(const World& world, const Traveller& who, double time);
    /// The query must stay alive until end().
    Result<> begin(const World& world, const PathQuery& query);
    /// Releases everything that belongs to the world.
    void end();
    /// From now on, ignores every restriction up to this one.
    void lift(Restriction limit);
    /// From now on, uses another radius and bypasses the caches.
    void tryRadius(double radius);

    /// Welds every seam that the agent may cross. No seam is welded before this call. Any change to the welded seams
    /// invalidates mesh points.
    void weldOpenSeams();
    /// Turns these seams back into ordinary portals.
    void unweld(std::span<const std::uint32_t> portals);
    void unweldForks();
    void unweldOneWays();
    bool hasWeldedOneWay() const;
    /// Returns null while no seam is welded.
    const std::shared_ptr<const WeldedWorld>& weldedWorld() const { return weldedWorld_; }
    /// Returns the forks among the seams that the agent may cross, whether they are welded now or not.
    std::span<const SeamJoint* const> forks() const {
        return openSeamsWelded_ ? openSeamsWelded_->forks() : std::span<const SeamJoint* const>();
    }
    /// Whether the agent could move straight between two points of a surface if every seam open to it were welded.
    bool slidesOverSeams(const Location& from, Vec2 to);

    const World& world() const { return *world_; }
    const Map& map() const { return data_->map; }
    const WorldLayout& layout() const { return weldedWorld_ ? weldedWorld_->layout() : *data_->layout; }
    const AgentType& type() const { return map().agentTypes[typeIndex_]; }
    std::size_t typeIndex() const { return typeIndex_; }
    /// Returns the costs to search by, which include the query's overrides.
    const AreaCosts& areaCosts() const { return *areaCosts_; }
    /// Returns the agent type's own costs. This is the same object as areaCosts() if the query changes none.
    const AreaCosts& typeCosts() const { return data_->costTable->byType[typeIndex_]; }
    /// Ends a message about "ground that `type()`...".
    std::string_view cannotUse() const { return excludes_ ? " cannot use or the query excludes" : " cannot use"; }
    /// Returns a surface's cell costs, with the query's overrides.
    const CostGrid& costGrid(SurfaceIndex surface) const;
    /// Returns null if they are out of date, or if the agent may use more terrains than its type.
    const Landmarks* landmarks() const {
        return lifted_ >= Restriction::Terrain ? nullptr : data_->landmarksOf(typeIndex_);
    }
    double radius() const { return radius_; }
    bool waits() const { return waits_; }
    double time() const { return time_; }
    /// Returns the lowest cost per unit of length, apart from teleports and other shortcuts.
    double minRate() const;
    /// Returns the surface's own meshes, or the welded ones that it is part of.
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
    /// Works like mesh(), and tells any tracer that a search on this mesh follows.
    const NavMesh& meshToSearch(SurfaceIndex surface) const;

    /// Locates a point in the wall mesh, whether the agent fits there or not.
    MeshLocation positionOf(const Location& location);
    /// Locates a point of a root's mesh that lies on one of the surfaces welded to it. Any other surface gives none.
    MeshPoint meshPointOver(SurfaceIndex root, SurfaceIndex surface, Vec2 point) {
        return rootOf(surface) == root ? positionOf(locationOn(surface, point)).meshPoint : MeshPoint{};
    }
    Location locationOf(const MeshLocation& position);
    /// Converts a point from mesh coordinates, when its surface is already known.
    Location locationOn(SurfaceIndex surface, Vec2 point) const { return {surface, toMesh(surface).unapply(point)}; }
    /// Returns the nearest position on the same surface, within `reach`, at which the agent fits.
    MeshLocation fitNear(const Location& location, double reach, std::span<const TriangleId> regions = {});
    /// Returns where the agent stands to use a portal's end: the nearest position within 1.5 radii at which it fits.
    MeshPoint standAt(const Location& end) { return fitNear(end, std::max(1.5 * radius_, 1e-6)).meshPoint; }
    MeshPoint standAt(EndpointId endpoint);
    EndpointTable& tableOf(SurfaceIndex surface);

    /// Returns the restriction that keeps the agent from entering the portal here, or None.
    Restriction barrierAt(EndpointId endpoint) const;
    bool mayEnter(EndpointId endpoint);
    /// Returns how a seam would be welded, or null for any other portal.
    const SeamJoint* jointOf(std::uint32_t portal);
    /// Returns false if the walls on the two sides of an unwelded seam leave the agent no room there.
    bool hasRoomAt(std::uint32_t portal, const Location& end);
    /// Returns the locked lot or object that the portal leads into or out of, if any.
    std::optional<SurfaceIndex> lockedSurfaceAt(EndpointId endpoint) const;
    double portalCost(std::uint32_t portal, const Location& from, const Location& to) const;
    /// Returns the cost from this endpoint to the far one. The agent must fit at both.
    double portalCost(EndpointId entry);

    bool drapes() const { return drapes_; }
    std::span<const PlacedToll> tolls() const { return placedTolls_; }
    bool hasTolls(SurfaceIndex surface) const;

    WorkMeter meter;

private:
    const WeldedMesh* weldedMeshOf(SurfaceIndex surface) const {
        return weldedWorld_ ? weldedWorld_->weldedMeshOf(surface) : nullptr;
    }
    Result<> overrideCosts(std::span<const TerrainCost> overrides);
    const AreaCosts& ownCosts() const { return overridden_ ? *overridden_ : typeCosts(); }
    /// Switches to the WeldedWorld that has the seams in `welded_`.
    void reweld();
    /// Returns the time at which the agent would find the portal open, or infinity.
    double timeToPass(std::uint32_t portal) const;
    bool isWithin(SurfaceIndex surface, SurfaceIndex holder) const;

    const World* world_ = nullptr;
    const WorldData* data_ = nullptr;
    const AreaCosts* areaCosts_ = nullptr;
    std::shared_ptr<const AreaCosts> overridden_; ///< Null unless the query changes a cost.
    bool excludes_ = false;
    std::size_t typeIndex_ = 0;
    std::string_view agent_;
    double ownRadius_ = 0;
    double radius_ = 0;
    double time_ = 0;
    bool waits_ = false;
    bool stopsAtLooseSeams_ = false;
    bool drapes_ = true;
    std::span<const Toll> tolls_;
    std::span<const std::string> stopsAtSeams_;
    mutable StampedArray<double> openings_; ///< The next opening time of each portal.
    Restriction lifted_ = Restriction::None;
    bool isCaching_ = true;
    std::vector<std::uint32_t> lockedPortals_;
    std::vector<SurfaceIndex> lockedSurfaces_;
    std::vector<PlacedToll> placedTolls_;

    std::vector<std::uint32_t> seams_;  ///< The portals that are seams at this time, sorted.
    std::vector<std::uint32_t> welded_; ///< The subset that is welded now.
    std::shared_ptr<const WeldedWorld> weldedWorld_;
    std::shared_ptr<const WeldedWorld> openSeamsWelded_; ///< Welds every seam that the agent may cross.
    std::shared_ptr<const WeldedWorld> allSeamsWelded_;  ///< Welds every seam. It is built on first use.

    StampedArray<EndpointTable*> tableBySurface_;
    std::vector<std::shared_ptr<EndpointTable>> tables_;
    FloodFill flood_;
    LineWalker lineWalker_;
    NearestPointSearch nearestSearch_;
};

} // namespace waywright::detail
