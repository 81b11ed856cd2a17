#include "oracles/random_maps.h"

namespace waywright::oracle {
namespace {

/// Makes a lot with a copy of the world's ground inside the outline.
Surface lotOver(const Surface& world, std::string id, const Polygon& outline, double rotation) {
    const Box box = Box::around(Transform({{}, rotation}).inverse().apply(outline));
    const Pose pose{Transform({{}, rotation}).apply(box.min - Vec2{1, 1}), rotation};
    const Transform toLot = Transform(pose).inverse();
    Surface lot{.id = std::move(id),
                .kind = SurfaceKind::Lot,
                .parent = world.id,
                .pose = pose,
                .cells = {static_cast<int>(box.size().x) + 3, static_cast<int>(box.size().y) + 3},
                .outline = toLot.apply(outline)};
    for (int y = 0; y < world.cells.height(); ++y)
        for (int x = 0; x < world.cells.width(); ++x)
            if (const TerrainIndex terrain = world.cells.at({x, y}); terrain != Ground)
                addShape(lot, terrain, toLot.apply(cornersOf({Vec2{1. * x, 1. * y}, Vec2{x + 1., y + 1.}})));
    for (const Shape& shape : world.shapes)
        addShape(lot, shape.terrain, toLot.apply(shape.polygon));
    return lot;
}

using Corners = std::array<std::array<Vec2, 3>, 3>;

Corners randomCorners(Random& random, Vec2 size, bool isAslant) {
    Corners corners;
    for (int y = 0; y < 3; ++y)
        for (int x = 0; x < 3; ++x) {
            const Vec2 onCells{std::round(size.x * (1 + 2 * x) / 6), std::round(size.y * (1 + 2 * y) / 6)};
            corners[y][x] = onCells + Vec2{random.between(-1, 1), random.between(-1, 1)} * (isAslant ? 1 : 0);
        }
    return corners;
}

/// A portal that lies wholly in a wall is not a seam, and would let agents step over a thin wall.
bool allMakeSeams(const FreeSpace& space, const Corners& corners) {
    const auto hasGround = [&](const Segment& line, double sign) {
        for (int step = 0; step < 50; ++step)
            if (space.isFree(line.at((step + 0.5) / 50) + perpendicular(line.b - line.a) * (sign * 1e-5)))
                return true;
        return false;
    };
    for (int line = 0; line < 3; ++line)
        for (int part = 0; part < 2; ++part)
            for (const Segment& side : {Segment{corners[part][line], corners[part + 1][line]},
                                        Segment{corners[line][part], corners[line][part + 1]}})
                if (!hasGround(side, 1) || !hasGround(side, -1))
                    return false;
    return true;
}

} // namespace

Map cutIntoLots(const Map& whole, int seed) {
    Random random(seed * 7919 + 5);
    const FreeSpace space(whole);
    const Vec2 size = whole.world().gridBounds().size();
    bool isAslant = random.below(2) == 0;
    Corners corners = randomCorners(random, size, isAslant);
    for (int tries = 0; tries < 200 && !allMakeSeams(space, corners); ++tries)
        corners = randomCorners(random, size, isAslant = true);

    Map map = whole;
    for (int index = 0; index < 4; ++index) {
        const int x = index % 2;
        const int y = index / 2;
        const double rotation = isAslant ? random.between(0, 360) : 90.0 * static_cast<double>(random.below(4));
        map.surfaces.push_back(lotOver(whole.world(), "lot" + std::to_string(index),
                                       {corners[y][x], corners[y][x + 1], corners[y + 1][x + 1], corners[y + 1][x]},
                                       rotation));
    }
    const auto endOn = [&](int x, int y, const Segment& span) {
        const Surface& surface = map.surfaces[x < 0 || y < 0 || x > 1 || y > 1 ? 0 : 1 + x + 2 * y];
        const Transform toSurface = Transform(surface.pose).inverse();
        return PortalEnd{surface.id, {toSurface.apply(span.a), toSurface.apply(span.b)}};
    };
    const auto addSeam = [&](PortalEnd from, PortalEnd to) {
        if (random.below(2) == 0)
            std::swap(from, to);
        map.portals.push_back({.id = "seam" + std::to_string(map.portals.size()), .from = from, .to = to});
    };
    for (int line = 0; line < 3; ++line)
        for (int part = 0; part < 2; ++part) {
            const Segment down{corners[part][line], corners[part + 1][line]};
            const Segment across{corners[line][part], corners[line][part + 1]};
            addSeam(endOn(line - 1, part, down), endOn(line, part, down));
            addSeam(endOn(part, line - 1, across), endOn(part, line, across));
        }
    return map;
}

} // namespace waywright::oracle
