#include "mesh/path_corridor.h"

#include <waywright/navmesh/world_data.h>

#include <bit>

namespace waywright::detail::mesh {
namespace {

/// Moves a bend away from the wall. With the wall on the left it swings wide, leaving the inside to oncoming agents.
Vec2 offsetCorner(const WallQuery& wallQuery, double radius, Vec2 before, Vec2 bend, Vec2 after) {
    const MeshPoint meshPoint = wallQuery.meshPointAt(bend);
    if (!meshPoint)
        return bend;
    const NearestWall wall = wallQuery.nearestWall(meshPoint, 1.1 * radius);
    if (wall.distance >= 1.1 * radius)
        return bend;
    const Vec2 outward = normalized(bend - wall.at);
    const double room = wallQuery.slide(meshPoint, outward, 4 * radius, minClearanceShare) / radius;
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

/// Finds the bottlenecks of a corridor, section by section.
class BottleneckFinder {
public:
    BottleneckFinder(PathCorridor& corridor, const AgentParams& params)
        : corridor_(corridor), radius_(params.radius),
          passingWidth_(passingWidthFactor * (params.radius + params.maxRadius)) {}

    void addPinches(const WallQuery& wallQuery, const Section& section) {
        const NavMesh& mesh = wallQuery.mesh();
        const SurfaceIndex root = wallQuery.baked().weldedMesh ? wallQuery.baked().weldedMesh->root() : section.surface;
        // A pinch may lie along a seam, and must be found from only one side of it.
        TriangleId triangle =
            beforeSeam_ != none ? beforeSeam_ : wallQuery.meshPointAt(corridor_.points[section.first].taut).triangle;
        for (std::uint32_t index = section.first; index < section.lastOnSurface() && triangle != none; ++index) {
            const Segment line{wallQuery.toMesh().apply(corridor_.points[index].taut),
                               wallQuery.toMesh().apply(corridor_.points[index + 1].taut)};
            for (Edge exit = exitOf(mesh, triangle, line); exit != none; exit = exitOf(mesh, triangle, line)) {
                triangle = mesh.across(exit);
                if (mesh.squaredWidth(exit) >= passingWidth_ * passingWidth_)
                    continue;
                const Segment pinch = mesh.segment(exit);
                const double along = std::lerp(corridor_.points[index].along, corridor_.points[index + 1].along,
                                               crossing(line, pinch).value_or(0));
                add({keyOfPinch(root, pinch), along, distance(pinch.a, pinch.b)},
                    endOfNarrowing(wallQuery, section, along, -1), endOfNarrowing(wallQuery, section, along, 1), none);
            }
        }
        beforeSeam_ = section.isSeam ? triangle : none;
    }

    void addPortal(const Portal& portal, std::uint32_t sectionIndex, const std::string& surfaceId) {
        const Section& section = corridor_.sections[sectionIndex];
        const Corner& entry = corridor_.points[section.last];
        const auto gapTo = [&](const PortalEnd& end) {
            return end.surface == surfaceId ? distance(end.span, entry.taut) : infinity;
        };
        const auto isReversed = static_cast<std::uint64_t>(gapTo(portal.to) < gapTo(portal.from));
        const double width =
            std::min(distance(portal.from.span.a, portal.from.span.b), distance(portal.to.span.a, portal.to.span.b));
        // Agents cross a portal's span at different points, so they need more room than in a passage.
        if (width < 2 * passingWidth_ || portal.maxGap)
            add({std::hash<std::string>()(portal.id) << 1U | isReversed, entry.along + radius_ / 2, width / 2},
                entry.along, entry.along + radius_, portal.maxGap ? sectionIndex : none);
    }

private:
    bool hasRoomToPass(const WallQuery& wallQuery, const Section& section, double along) const {
        const std::span points(&corridor_.points[section.first], section.lastOnSurface() - section.first + 1);
        const auto ahead = std::ranges::upper_bound(points, along, {}, &Corner::along);
        if (ahead == points.begin() || ahead == points.end())
            return true;
        const Corner& behind = *(ahead - 1);
        const Vec2 direction = normalized(ahead->taut - behind.taut);
        const MeshPoint meshPoint = wallQuery.meshPointAt(behind.taut + direction * (along - behind.along));
        const double right = wallQuery.slide(meshPoint, perpendicular(direction), passingWidth_, 0);
        return right >= passingWidth_ ||
               right + wallQuery.slide(meshPoint, -perpendicular(direction), passingWidth_, 0) >= passingWidth_;
    }

    /// Returns where the narrow stretch round a pinch ends, forward for `sign` 1 and back for -1.
    double endOfNarrowing(const WallQuery& wallQuery, const Section& section, double along, double sign) const {
        const double known = corridor_.bottlenecks.empty() ? -infinity : corridor_.bottlenecks.back().to;
        if (along <= known)
            return along;
        const double step = sign * std::max(passingWidth_ / 3, 1e-3 * corridor_.points[section.last].along);
        while (along > known && !hasRoomToPass(wallQuery, section, along + step))
            along += step;
        return along;
    }

    void add(const Gate& gate, double from, double to, std::uint32_t timedSection) {
        const auto index = static_cast<std::uint32_t>(corridor_.gates.size());
        corridor_.gates.push_back(gate);
        std::vector<Bottleneck>& bottlenecks = corridor_.bottlenecks;
        // Two bottlenecks with no room to wait between them are merged.
        if (bottlenecks.empty() || from > bottlenecks.back().to + 6 * radius_ || timedSection != none ||
            bottlenecks.back().timedSection != none)
            bottlenecks.push_back({from, to, index, index, timedSection});
        bottlenecks.back().to = std::max(bottlenecks.back().to, to);
        bottlenecks.back().lastGate = index;
    }

    PathCorridor& corridor_;
    double radius_;
    double passingWidth_;
    TriangleId beforeSeam_ = none;
};

/// Appends a section to a corridor for each leg of a path.
class SectionBuilder {
public:
    SectionBuilder(const World& world, const AgentParams& params, WallQueryScratch& scratch, PathCorridor& corridor)
        : world_(world), params_(params), scratch_(scratch), corridor_(corridor), points_(corridor.points) {}

    void add(const Leg& leg) {
        const WorldLayout& layout = *world_.data().layout;
        const WeldedWorld* const weldedWorld = corridor_.weldedWorld.get();
        Section section{.surface = layout.surfaceIds.at(leg.surface),
                        .first = static_cast<std::uint32_t>(points_.size()),
                        .portal = leg.portal.empty() ? none : layout.portalIds.at(leg.portal),
                        .isSeam = endsOnSeam(world_, weldedWorld, leg) != nullptr};
        const WallQuery wallQuery(world_, weldedWorld, section.surface, params_, scratch_);
        const Section* const before = corridor_.sections.empty() ? nullptr : &corridor_.sections.back();
        const std::vector<Vec2>& line = leg.points;
        for (std::size_t index = 0; index < line.size(); ++index) {
            const Vec2 taut = line[index];
            along_ += index == 0 ? 0 : distance(line[index - 1], taut);
            const bool isBend = index > 0 && (index + 1 < line.size() || section.isSeam);
            const Vec2 after = index + 1 < line.size() ? line[index + 1] : taut;
            points_.push_back(
                {isBend ? offsetCorner(wallQuery, params_.radius, line[index - 1], taut, after) : taut, taut, along_});
        }
        if (before && before->isSeam)
            lookAhead(*before, section);
        if (section.isSeam)
            points_.emplace_back();
        section.last = static_cast<std::uint32_t>(points_.size() - 1);
        corridor_.sections.push_back(section);
        along_ += section.isSeam ? leg.portalCost : params_.radius;
    }

private:
    /// Sets the last corner of a section that ends at a seam. It lies far enough beyond to lead the agent over.
    void lookAhead(const Section& before, const Section& after) {
        const SeamJoint& joint = *corridor_.weldedWorld->jointOf(before.portal);
        const WeldedMesh& weldedMesh = *corridor_.weldedWorld->weldedMeshOf(before.surface);
        const Segment& cut = joint.cutOf(after.surface);
        const Vec2 inward = joint.toward(after.surface);
        Corner ahead = points_[after.first + 1];
        for (Vec2* point : {&ahead.at, &ahead.taut}) {
            const Vec2 inWeldedMesh = weldedMesh.memberOf(after.surface).toWelded.apply(*point);
            const double shortfall =
                std::max(0.0, 0.05 * params_.radius + 10 * weldSnap - dot(inWeldedMesh - cut.a, inward));
            *point = weldedMesh.memberOf(before.surface).toWelded.unapply(inWeldedMesh + inward * shortfall);
        }
        points_[before.last] = ahead;
    }

    const World& world_;
    const AgentParams& params_;
    WallQueryScratch& scratch_;
    PathCorridor& corridor_;
    std::vector<Corner>& points_;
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
    // A search that had to leave the seam unwelded crosses it as a portal, from a radius away.
    const Vec2 end = weldedWorld->weldedMeshOf(surface)->memberOf(surface).toWelded.apply(leg.points.back());
    const bool isOnCut = distance(joint->cutOf(surface), end) <= 10 * weldSnap;
    return isOnCut && leg.portalCost <= 40 * joint->gap() + 10 * weldSnap ? joint : nullptr;
}

PathCorridor makeCorridor(const World& world, std::shared_ptr<const WeldedWorld> weldedWorld, const Path& path,
                          const AgentParams& params, WallQueryScratch& scratch) {
    assert(!path.legs.empty());
    PathCorridor corridor{.isPartial = path.status != PathStatus::Found, .weldedWorld = std::move(weldedWorld)};
    SectionBuilder builder(world, params, scratch, corridor);
    for (const Leg& leg : path.legs)
        builder.add(leg);
    BottleneckFinder finder(corridor, params);
    for (std::uint32_t index = 0; index < corridor.sections.size(); ++index) {
        const Section& section = corridor.sections[index];
        finder.addPinches(WallQuery(world, corridor.weldedWorld.get(), section.surface, params, scratch), section);
        if (section.portal != none && !section.isSeam)
            finder.addPortal(world.map().portals[section.portal], index, path.legs[index].surface);
    }
    return corridor;
}

std::optional<Segment> passageAhead(const WallQuery& wallQuery, std::span<const Vec2> points) {
    const NavMesh& mesh = wallQuery.mesh();
    const auto width = [](const Segment& side) { return distance(side.a, side.b); };
    std::optional<Segment> narrowest;
    TriangleId triangle = wallQuery.meshPointAt(points.front()).triangle;
    for (std::size_t index = 1; index < points.size() && triangle != none; ++index) {
        const Segment line{wallQuery.toMesh().apply(points[index - 1]), wallQuery.toMesh().apply(points[index])};
        for (Edge exit = exitOf(mesh, triangle, line); exit != none; exit = exitOf(mesh, triangle, line)) {
            const Segment side{wallQuery.toMesh().unapply(mesh.segment(exit).a),
                               wallQuery.toMesh().unapply(mesh.segment(exit).b)};
            // The passage ends at the first fork that is not right beside the agent.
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

PathCorridor stayAt(const Location& location) {
    return {.points = {{location.at, location.at}}, .sections = {{location.surface}}};
}

} // namespace waywright::detail::mesh
