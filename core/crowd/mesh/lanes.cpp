#include "mesh/path_corridor.h"

#include <waywright/geometry/portable_math.h>
#include <waywright/map/locomotion.h>

namespace waywright::detail::mesh {
namespace {

/// Vehicles keep to a side where the way is at most this many radii of its largest users wide. Wider ground is a square
/// or open water.
constexpr double maxRoadInRadii = 15;

/// With the wall on the left the bend swings wide, leaving the inside to oncoming agents.
Vec2 offsetFromWall(const WallQuery& walls, double radius, Vec2 travel, Vec2 bend) {
    const MeshPoint meshPoint = walls.meshPointAt(bend);
    if (!meshPoint || radius == 0)
        return bend;
    const NearestWall wall = walls.nearestWall(meshPoint, 1.1 * radius);
    if (wall.distance >= 1.1 * radius)
        return bend;
    const Vec2 outward = normalized(bend - wall.at);
    const double room = walls.slide(meshPoint, outward, 4 * radius, minClearanceShare) / radius;
    const double inner = std::clamp((room - 2.2) / 3, 0.0, 0.5);
    const double shift = room < 2 ? room / 2 : cross(travel, outward) > 0 ? std::min(room - inner, 2.7) : inner;
    return bend + outward * (shift * radius);
}

/// The cheapest path runs exactly on the borders of terrains, where the least wobble would be paid for. This returns
/// a point up to `inset` inside the cheapest terrain round it.
Vec2 insetFromBorder(const TerrainQuery& terrain, const WallQuery& walls, Vec2 point, double inset) {
    constexpr double c = 0.9238795325112867; // The directions avoid the axes, along which most borders lie.
    constexpr double s = 0.3826834323650898;
    constexpr std::array<Vec2, 8> around{{{c, s}, {s, c}, {-s, c}, {-c, s}, {-c, -s}, {-s, -c}, {s, -c}, {c, -s}}};
    std::array<double, around.size()> costs{};
    for (std::size_t index = 0; index < around.size(); ++index)
        costs[index] = terrain.costAt(point + around[index] * (0.1 * inset), infinity);
    const double cheapest = std::ranges::min(costs);
    Vec2 inward;
    bool isAtBorder = false;
    for (std::size_t index = 0; index < around.size(); ++index) {
        inward += costs[index] == cheapest ? around[index] : Vec2{};
        isAtBorder = isAtBorder || (costs[index] > cheapest && costs[index] < infinity);
    }
    if (!isAtBorder)
        return point;
    inward = normalized(inward);
    // On a thin strip it goes only as far as the middle.
    double room = walls.slide(walls.meshPointAt(point), inward, 2 * inset, minClearanceShare);
    while (room > 0.1 * inset && std::max(terrain.costAt(point + inward * room, cheapest),
                                          terrain.costAt(point + inward * (room / 2), cheapest)) > cheapest)
        room *= 0.7;
    return point + inward * (room / 2);
}

/// How far a vehicle could be to each side of a point of its path.
struct CrossSection {
    Vec2 right;
    double toLeft = 0;
    double toRight = 0;
    std::optional<double> laneOffset; ///< Unset where the way is too wide to have lanes.
};

/// A cyclist counts as a road whatever a car does, so this is the size of the largest vehicle that shares its ground.
double largestRoadUserOf(const CorridorInputs& inputs) {
    const Map& map = inputs.world.map();
    double largest = inputs.params.lengthScale();
    for (const AgentType& other : map.agentTypes) {
        const auto isShared = [&](const Terrain& terrain) {
            return std::max(terrain.costFor(other.modes), terrain.costFor(map.agentTypes[inputs.params.type].modes)) <
                   infinity;
        };
        if (other.radius > largest && turningRadiusOf(other) > 0 && std::ranges::any_of(map.terrains, isShared))
            largest = other.radius;
    }
    return largest;
}

CrossSection measureAcross(const CorridorInputs& inputs, const Location& place, Vec2 right, double maxRoad) {
    const double radius = inputs.params.lengthScale();
    const double limit = maxRoad - 2 * radius;
    const double pitch = std::max(radius / 2, maxRoad / 40);
    const WallQuery walls = inputs.wallsOf(place.surface);
    const TerrainQuery terrain = inputs.terrainOf(place.surface);
    const MeshPoint meshPoint = walls.meshPointAround(place.at);
    const double cost = std::min(terrain.costAt(place.at + right * (0.1 * radius), infinity),
                                 terrain.costAt(place.at - right * (0.1 * radius), infinity));
    const auto roomToward = [&](Vec2 side) {
        const double room = walls.slide(meshPoint, side, limit, wallRadiusFactor);
        for (int step = 0; terrain.isUneven() && (step + 0.2) * pitch < room; ++step)
            if (terrain.costAt(place.at + side * ((step + 0.2) * pitch), cost) > cost)
                return std::max(0, step - 1) * pitch;
        return room;
    };
    CrossSection across{right, roomToward(-right), roomToward(right)};
    if (const double room = across.toLeft + across.toRight; room < limit)
        across.laneOffset =
            across.toRight -
            (room < 2.2 * radius ? room / 2 : std::min({(room - 2.1 * radius) / 3, room / 4, 1.3 * radius}));
    return across;
}

/// A measure that reaches into a side road or across a bend is wider than those near it, and gives no lane.
void dropLanesAtOpenings(std::span<CrossSection> sections, std::span<const double> alongs, double radius,
                         double reach) {
    const auto widthAt = [&](std::size_t index) {
        return sections[index].toLeft + sections[index].toRight + 2 * radius;
    };
    for (std::size_t index = 0, first = 0; index < sections.size(); ++index) {
        while (alongs[first] < alongs[index] - reach)
            ++first;
        for (std::size_t other = first; other < sections.size() && alongs[other] < alongs[index] + reach; ++other)
            if (widthAt(index) > 1.12 * widthAt(other))
                sections[index].laneOffset.reset();
    }
}

/// The lane's offset from the path at each corner. It runs straight on over junctions, where there is no kerb.
PooledVector<double> laneOffsets(std::span<const CrossSection> sections, std::span<const double> alongs,
                                 double radius) {
    PooledVector<double> offsets(sections.size());
    std::size_t known = 0;
    for (std::size_t index = 1; index < sections.size(); ++index) {
        if (!sections[index].laneOffset && index + 1 < sections.size())
            continue;
        offsets[index] = sections[index].laneOffset.value_or(0);
        for (std::size_t between = known + 1; between < index; ++between)
            offsets[between] = interpolate(offsets[known], offsets[index],
                                           (alongs[between] - alongs[known]) / (alongs[index] - alongs[known] + 1e-12));
        known = index;
    }
    for (int pass = 0; pass < 4; ++pass)
        for (std::size_t index = 0; index < offsets.size(); ++index) {
            if (index > 0 && index + 1 < offsets.size())
                offsets[index] = (offsets[index - 1] + 2 * offsets[index] + offsets[index + 1]) / 4;
            const CrossSection& across = sections[index];
            const double margin = std::min(0.4 * radius, (across.toLeft + across.toRight) / 20);
            // It pulls out from its start and in to its end at a slant.
            const double slant = 0.5 * std::min(alongs[index], alongs.back() - alongs[index]);
            offsets[index] =
                std::clamp(std::clamp(offsets[index], margin - across.toLeft, across.toRight - margin), -slant, slant);
        }
    return offsets;
}

/// The corners about `reach` before and after one. Those next to it can be too near to give a direction.
std::pair<std::size_t, std::size_t> cornersAround(std::span<const double> alongs, std::size_t index, double reach) {
    std::size_t before = index;
    std::size_t after = index;
    while (before > 0 && alongs[index] - alongs[before] < reach)
        --before;
    while (after + 1 < alongs.size() && alongs[after] - alongs[index] < reach)
        ++after;
    return {before, after};
}

void limitSpeedsInBends(const AgentParams& params, std::span<const double> alongs, std::span<Corner> corners) {
    double speed = infinity;
    for (std::size_t index = corners.size() - 1; index-- > 1;) {
        const auto [before, after] = cornersAround(alongs, index, 3 * params.lengthScale());
        const Vec2 in = corners[index].at - corners[before].at;
        const Vec2 out = corners[after].at - corners[index].at;
        const double turn = distance(normalized(in), normalized(out));
        const double bendRadius = std::max(params.turningRadius, (length(in) + length(out)) / 2 / (turn + 1e-9));
        const double run = distance(corners[index].at, corners[index + 1].at);
        speed = std::sqrt(std::min(speed * speed + 2 * params.acceleration * run, params.acceleration * bendRadius));
        corners[index].maxSpeed = static_cast<float>(speed);
    }
}

} // namespace

Vec2 offsetBend(const CorridorInputs& inputs, SurfaceIndex surface, Vec2 before, Vec2 bend, Vec2 after) {
    const WallQuery walls = inputs.wallsOf(surface);
    const Vec2 clear = offsetFromWall(walls, inputs.params.radius, after - before, bend);
    const TerrainQuery terrain = inputs.terrainOf(surface);
    if (!terrain.isUneven())
        return clear;
    const Vec2 inset = insetFromBorder(terrain, walls, bend, 1.5 * inputs.params.lengthScale());
    return clear == bend || terrain.costAt(clear, 0) > terrain.costAt(inset, infinity) ? inset : clear;
}

void layLane(const CorridorInputs& inputs, const Section& section, std::span<Corner> corners) {
    const double radius = inputs.params.lengthScale();
    PooledVector<double> alongs{0};
    for (std::size_t index = 1; index < corners.size(); ++index)
        alongs.push_back(alongs.back() + distance(corners[index - 1].taut, corners[index].taut));
    const double maxRoad = maxRoadInRadii * largestRoadUserOf(inputs);
    PooledVector<CrossSection> sections;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const Corner& corner = corners[index];
        const auto [before, after] = cornersAround(alongs, index, radius / 2);
        const Vec2 right = perpendicular(
            normalized(normalized(corners[after].taut - corner.taut) + normalized(corner.taut - corners[before].taut)));
        const Transform toSurface =
            corner.surface == section.surface
                ? Transform()
                : inputs.weldedWorld->weldedMeshOf(corner.surface)->between(section.surface, corner.surface);
        sections.push_back(
            measureAcross(inputs, {corner.surface, toSurface.apply(corner.taut)}, toSurface.rotate(right), maxRoad));
        sections.back().right = right;
    }
    dropLanesAtOpenings(sections, alongs, radius, maxRoad / 3);
    const PooledVector<double> offsets = laneOffsets(sections, alongs, radius);
    for (std::size_t index = 0; index < corners.size(); ++index)
        corners[index].at = corners[index].taut + sections[index].right * offsets[index];
    limitSpeedsInBends(inputs.params, alongs, corners);
}

} // namespace waywright::detail::mesh
