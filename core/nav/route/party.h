#pragma once

#include "query/nearest_fit.h"
#include "support/work_meter.h"
#include "world/world_data.h"

#include <waywright/base/result.h>
#include <waywright/nav/path.h>

namespace waywright::detail {

/// A spot on a known surface.
struct Position {
    SurfaceIndex surface = 0;
    Spot spot;
};

/// What can hold an agent back, in the order in which a reason lifts them. Each lifts those before it too.
enum class Limit { None, Locks, Gaps, Width, OneWay, Terrain };

/// The world as it is to the agent of one query.
class Party {
public:
    Result<> begin(const World& world, const Traveller& who);
    /// The query must outlive its use here.
    Result<> begin(const World& world, const PathQuery& query);
    /// Lets go of everything that belongs to the world.
    void end() { tables_.clear(); }
    /// Goes on as if the limits up to this one were lifted.
    void lift(Limit limit);
    /// Goes on with another radius, for which nothing is cached.
    void tryRadius(double radius);

    const World& world() const { return *world_; }
    const Map& map() const { return data_->map; }
    const Layout& layout() const { return *data_->layout; }
    const AgentType& type() const { return map().agentTypes[typeIndex_]; }
    std::size_t typeIndex() const { return typeIndex_; }
    const Tariff& tariff() const { return *tariff_; }
    double radius() const { return radius_; }
    double time() const { return time_; }
    const Ground& ground(SurfaceIndex surface) const { return data_->ground(surface, *tariff_); }
    const NavMesh& mesh(SurfaceIndex surface) const { return *ground(surface).mesh; }
    /// The same, for a search that any tracer is to follow there.
    const NavMesh& meshToSearch(SurfaceIndex surface) const;

    /// The open ground under a point, whether the agent fits or not.
    Spot spotAt(SurfaceIndex surface, Vec2 point) { return mesh(surface).spotAt(point, flood_); }
    /// The nearest spot within `reach` at which the agent fits.
    Spot fitNear(SurfaceIndex surface, Vec2 point, double reach, std::span<const TriangleId> regions = {});
    /// Where the agent stands to use a portal's end.
    Spot standAt(SurfaceIndex surface, Vec2 end) { return fitNear(surface, end, std::max(1.5 * radius_, 1e-6)); }
    Spot standAt(StationId station);
    StationTable& tableOf(SurfaceIndex surface);

    /// The limit that must be lifted before the agent may enter the portal here. It is None if it may.
    Limit barrierAt(StationId station) const;
    bool mayEnter(StationId station) const { return barrierAt(station) <= lifted_; }
    /// The lot or object that the query locks and the portal leads into or out of.
    std::optional<SurfaceIndex> lockedSurfaceAt(StationId station) const;
    double portalCost(std::uint32_t portal, const Location& from, const Location& to) const;
    /// From this station to the far one. The agent must be able to stand at both.
    double portalCost(StationId entry);

    bool drapes() const { return drapes_; }
    std::span<const Toll> tolls() const { return tolls_; }
    bool isOn(const Toll& toll, SurfaceIndex surface) const {
        return toll.surface.empty() ? surface == layout().world : toll.surface == map().surfaces[surface].id;
    }
    bool hasTolls(SurfaceIndex surface) const;
    double tollAt(SurfaceIndex surface, Vec2 point) const;

    WorkMeter meter;

private:
    /// When the agent would find the portal open; infinity if it would not.
    double timeToPass(std::uint32_t portal) const;
    bool isWithin(SurfaceIndex surface, SurfaceIndex holder) const;

    const World* world_ = nullptr;
    const WorldData* data_ = nullptr;
    const Tariff* tariff_ = nullptr;
    std::size_t typeIndex_ = 0;
    std::string_view agent_;
    double ownRadius_ = 0;
    double radius_ = 0;
    double time_ = 0;
    bool waits_ = false;
    bool drapes_ = true;
    std::span<const Toll> tolls_;
    mutable Stamped<double> openings_; ///< By portal.
    Limit lifted_ = Limit::None;
    bool isCaching_ = true;
    std::vector<std::uint32_t> lockedPortals_;
    std::vector<SurfaceIndex> lockedSurfaces_;

    Stamped<StationTable*> tableBySurface_;
    std::vector<std::shared_ptr<StationTable>> tables_;
    Flood flood_;
    NearestFit nearestFit_;
};

} // namespace waywright::detail
