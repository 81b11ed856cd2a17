#include "mesh/itinerary.h"

#include <waywright/navmesh/world_data.h>

#include <bit>

namespace waywright::detail::walking {
namespace {

/// Moves a bend off its corner. With the corner on the left it swings wide, which leaves the inside to those who come
/// the other way.
Vec2 easeBend(const Floor& floor, double radius, Vec2 before, Vec2 bend, Vec2 after) {
    const MeshPoint meshPoint = floor.meshPointAt(bend);
    if (!meshPoint)
        return bend;
    const NearestWall wall = floor.nearestWall(meshPoint, 1.1 * radius);
    if (wall.distance >= 1.1 * radius)
        return bend;
    const Vec2 outward = normalized(bend - wall.at);
    const double room = floor.slide(meshPoint, outward, 4 * radius, minClearanceShare) / radius;
    const bool isOnLeft = cross(after - before, outward) > 0;
    const double inner = std::clamp((room - 2.2) / 3, 0.0, 0.5);
    const double shift = room < 2 ? room / 2 : isOnLeft ? std::min(room - inner, 2.7) : inner;
    return bend + outward * (shift * radius);
}

std::uint64_t keyOfPinch(SurfaceIndex surface, Segment pinch) {
    const bool isReversed = std::pair(pinch.b.x, pinch.b.y) < std::pair(pinch.a.x, pinch.a.y);
    const Vec2 middle = pinch.a + pinch.b;
    std::uint64_t key = surface;
    for (const double coordinate : {middle.x, middle.y})
        key = Random(key ^ std::bit_cast<std::uint32_t>(static_cast<float>(coordinate))).next();
    return key << 1U | static_cast<std::uint64_t>(isReversed);
}

/// The edge by which a line leaves a triangle, unless it ends there.
Edge exitOf(const NavMesh& mesh, TriangleId triangle, const Segment& line) {
    for (const Edge edge : edgesOf(triangle)) {
        const Segment side = mesh.segment(edge);
        if (mesh.isOpen(edge) && orient(side.a, side.b, line.b) < 0 && orient(line.a, line.b, side.a) <= 0 &&
            orient(line.a, line.b, side.b) > 0)
            return edge;
    }
    return none;
}

/// Finds the narrows of an itinerary, stage by stage.
class NarrowFinder {
public:
    NarrowFinder(Itinerary& itinerary, const Build& build)
        : itinerary_(itinerary), radius_(build.radius), enough_(passingRoom * (build.radius + build.widest)) {}

    void addPinches(const Floor& floor, const Stage& stage) {
        const NavMesh& mesh = floor.mesh();
        const SurfaceIndex root = floor.baked().weldedMesh ? floor.baked().weldedMesh->root() : stage.surface;
        // A pinch may lie along a seam, and must be found from one side of it alone.
        TriangleId triangle =
            beforeSeam_ != none ? beforeSeam_ : floor.meshPointAt(itinerary_.points[stage.first].taut).triangle;
        for (std::uint32_t index = stage.first; index < stage.lastOnSurface() && triangle != none; ++index) {
            const Segment line{floor.toMesh().apply(itinerary_.points[index].taut),
                               floor.toMesh().apply(itinerary_.points[index + 1].taut)};
            for (Edge exit = exitOf(mesh, triangle, line); exit != none; exit = exitOf(mesh, triangle, line)) {
                triangle = mesh.across(exit);
                if (mesh.squaredWidth(exit) >= enough_ * enough_)
                    continue;
                const Segment pinch = mesh.segment(exit);
                const double along = std::lerp(itinerary_.points[index].along, itinerary_.points[index + 1].along,
                                               crossing(line, pinch).value_or(0));
                add({keyOfPinch(root, pinch), along, distance(pinch.a, pinch.b)}, endOfSqueeze(floor, stage, along, -1),
                    endOfSqueeze(floor, stage, along, 1), none);
            }
        }
        beforeSeam_ = stage.isSeam ? triangle : none;
    }

    void addPortal(const Portal& portal, std::uint32_t stageIndex, const std::string& surfaceId) {
        const Stage& stage = itinerary_.stages[stageIndex];
        const Waypoint& entry = itinerary_.points[stage.last];
        const auto gapTo = [&](const PortalEnd& end) {
            return end.surface == surfaceId ? distance(end.span, entry.taut) : infinity;
        };
        const auto isReversed = static_cast<std::uint64_t>(gapTo(portal.to) < gapTo(portal.from));
        const double width =
            std::min(distance(portal.from.span.a, portal.from.span.b), distance(portal.to.span.a, portal.to.span.b));
        // Those who cross a span each do so at a point of their own, so they need more room than in a passage.
        if (width < 2 * enough_ || portal.maxGap)
            add({std::hash<std::string>()(portal.id) << 1U | isReversed, entry.along + radius_ / 2, width / 2},
                entry.along, entry.along + radius_, portal.maxGap ? stageIndex : none);
    }

private:
    bool isRoomy(const Floor& floor, const Stage& stage, double along) const {
        const std::span points(&itinerary_.points[stage.first], stage.lastOnSurface() - stage.first + 1);
        const auto ahead = std::ranges::upper_bound(points, along, {}, &Waypoint::along);
        if (ahead == points.begin() || ahead == points.end())
            return true;
        const Waypoint& behind = *(ahead - 1);
        const Vec2 direction = normalized(ahead->taut - behind.taut);
        const MeshPoint meshPoint = floor.meshPointAt(behind.taut + direction * (along - behind.along));
        const double right = floor.slide(meshPoint, perpendicular(direction), enough_, 0);
        return right >= enough_ || right + floor.slide(meshPoint, -perpendicular(direction), enough_, 0) >= enough_;
    }

    /// How far the lack of room goes on from a pinch, forward or back.
    double endOfSqueeze(const Floor& floor, const Stage& stage, double along, double sign) const {
        const double known = itinerary_.narrows.empty() ? -infinity : itinerary_.narrows.back().to;
        if (along <= known)
            return along;
        const double step = sign * std::max(enough_ / 3, 1e-3 * itinerary_.points[stage.last].along);
        while (along > known && !isRoomy(floor, stage, along + step))
            along += step;
        return along;
    }

    void add(const Gate& gate, double from, double to, std::uint32_t timedStage) {
        const auto index = static_cast<std::uint32_t>(itinerary_.gates.size());
        itinerary_.gates.push_back(gate);
        std::vector<Narrow>& narrows = itinerary_.narrows;
        // Two with no room to wait between them are taken in one turn.
        if (narrows.empty() || from > narrows.back().to + 6 * radius_ || timedStage != none ||
            narrows.back().timedStage != none)
            narrows.push_back({from, to, index, index, timedStage});
        narrows.back().to = std::max(narrows.back().to, to);
        narrows.back().lastGate = index;
    }

    Itinerary& itinerary_;
    double radius_;
    double enough_;
    TriangleId beforeSeam_ = none;
};

/// Adds a stage for each leg.
class StageMaker {
public:
    StageMaker(const World& world, const Build& build, FloorScratch& scratch, Itinerary& itinerary)
        : world_(world), build_(build), scratch_(scratch), itinerary_(itinerary), points_(itinerary.points) {}

    void add(const Leg& leg) {
        const WorldLayout& layout = *world_.data().layout;
        const WeldedWorld* const weldedWorld = itinerary_.weldedWorld.get();
        Stage stage{.surface = layout.surfaceIds.at(leg.surface),
                    .first = static_cast<std::uint32_t>(points_.size()),
                    .portal = leg.portal.empty() ? none : layout.portalIds.at(leg.portal),
                    .isSeam = endsOnSeam(world_, weldedWorld, leg) != nullptr};
        const Floor floor(world_, weldedWorld, stage.surface, build_, scratch_);
        const Stage* const before = itinerary_.stages.empty() ? nullptr : &itinerary_.stages.back();
        const std::vector<Vec2>& line = leg.points;
        for (std::size_t index = 0; index < line.size(); ++index) {
            const Vec2 taut = line[index];
            along_ += index == 0 ? 0 : distance(line[index - 1], taut);
            const bool isBend = index > 0 && (index + 1 < line.size() || stage.isSeam);
            const Vec2 after = index + 1 < line.size() ? line[index + 1] : taut;
            points_.push_back(
                {isBend ? easeBend(floor, build_.radius, line[index - 1], taut, after) : taut, taut, along_});
        }
        if (before && before->isSeam)
            lookAhead(*before, stage);
        if (stage.isSeam)
            points_.emplace_back();
        stage.last = static_cast<std::uint32_t>(points_.size() - 1);
        itinerary_.stages.push_back(stage);
        along_ += stage.isSeam ? leg.portalCost : build_.radius;
    }

private:
    /// Gives a stage that ends at a seam its last waypoint, which is far enough on to draw the agent over.
    void lookAhead(const Stage& before, const Stage& after) {
        const SeamJoint& joint = *itinerary_.weldedWorld->jointOf(before.portal);
        const WeldedMesh& weldedMesh = *itinerary_.weldedWorld->weldedMeshOf(before.surface);
        const Segment& cut = joint.cutOf(after.surface);
        const Vec2 inward = joint.toward(after.surface);
        Waypoint ahead = points_[after.first + 1];
        for (Vec2* point : {&ahead.at, &ahead.taut}) {
            const Vec2 inWeldedMesh = weldedMesh.memberOf(after.surface).toWelded.apply(*point);
            const double lacking =
                std::max(0.0, 0.05 * build_.radius + 10 * weldSnap - dot(inWeldedMesh - cut.a, inward));
            *point = weldedMesh.memberOf(before.surface).toWelded.unapply(inWeldedMesh + inward * lacking);
        }
        points_[before.last] = ahead;
    }

    const World& world_;
    const Build& build_;
    FloorScratch& scratch_;
    Itinerary& itinerary_;
    std::vector<Waypoint>& points_;
    double along_ = 0;
};

} // namespace

const SeamJoint* endsOnSeam(const World& world, const WeldedWorld* weldedWorld, const Leg& leg) {
    const WorldLayout& layout = *world.data().layout;
    const SeamJoint* const joint =
        weldedWorld && !leg.portal.empty() ? weldedWorld->jointOf(layout.portalIds.at(leg.portal)) : nullptr;
    const SurfaceIndex surface = layout.surfaceIds.at(leg.surface);
    if (!joint || std::ranges::count(joint->surfaces, surface) == 0)
        return nullptr;
    // A search that had to leave the seam unwelded steps over it from a radius away.
    const Vec2 end = weldedWorld->weldedMeshOf(surface)->memberOf(surface).toWelded.apply(leg.points.back());
    const bool isOnCut = distance(joint->cutOf(surface), end) <= 10 * weldSnap;
    return isOnCut && leg.portalCost <= 40 * joint->gap() + 10 * weldSnap ? joint : nullptr;
}

Itinerary makeItinerary(const World& world, std::shared_ptr<const WeldedWorld> weldedWorld, const Path& path,
                        const Build& build, FloorScratch& scratch) {
    Itinerary itinerary{.isPartial = path.status != PathStatus::Found, .weldedWorld = std::move(weldedWorld)};
    StageMaker maker(world, build, scratch, itinerary);
    for (const Leg& leg : path.legs)
        maker.add(leg);
    NarrowFinder finder(itinerary, build);
    for (std::uint32_t index = 0; index < itinerary.stages.size(); ++index) {
        const Stage& stage = itinerary.stages[index];
        finder.addPinches(Floor(world, itinerary.weldedWorld.get(), stage.surface, build, scratch), stage);
        if (stage.portal != none && !stage.isSeam)
            finder.addPortal(world.map().portals[stage.portal], index, path.legs[index].surface);
    }
    return itinerary;
}

std::optional<Segment> passageAhead(const Floor& floor, std::span<const Vec2> points) {
    const NavMesh& mesh = floor.mesh();
    const auto width = [](const Segment& side) { return distance(side.a, side.b); };
    std::optional<Segment> narrowest;
    TriangleId triangle = floor.meshPointAt(points.front()).triangle;
    for (std::size_t index = 1; index < points.size() && triangle != none; ++index) {
        const Segment line{floor.toMesh().apply(points[index - 1]), floor.toMesh().apply(points[index])};
        for (Edge exit = exitOf(mesh, triangle, line); exit != none; exit = exitOf(mesh, triangle, line)) {
            const Segment side{floor.toMesh().unapply(mesh.segment(exit).a),
                               floor.toMesh().unapply(mesh.segment(exit).b)};
            // The passage ends where it forks, once the agent's own surroundings are left behind.
            const bool forks = std::ranges::all_of(edgesOf(triangle), [&](Edge edge) { return mesh.isOpen(edge); });
            if (narrowest && forks && distance(side, points.front()) > width(*narrowest))
                return narrowest;
            if (!narrowest || width(side) < width(*narrowest))
                narrowest = side;
            triangle = mesh.across(exit);
        }
    }
    return narrowest;
}

Itinerary stayAt(const Location& location) {
    return {.points = {{location.at, location.at}}, .stages = {{location.surface}}};
}

} // namespace waywright::detail::walking
