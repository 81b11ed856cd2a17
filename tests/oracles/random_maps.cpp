#include "oracles/random_maps.h"

#include "support/grids.h"

#include <cmath>
#include <cstdlib>
#include <numbers>

namespace waywright::oracle {

int trials(int usual) {
    const char* const factor = std::getenv("WAYWRIGHT_TRIALS");
    return factor ? static_cast<int>(std::ceil(usual * std::atof(factor))) : usual;
}

Map mapOf(const std::vector<std::string>& rows) {
    const auto& terrains = builtInTerrains();
    return paintedMap(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), [&](int x, int y) {
        return std::ranges::find(terrains, rows[y].substr(x, 1), &Terrain::symbol) - terrains.begin();
    });
}

void addShape(Surface& surface, TerrainIndex terrain, Polygon polygon) {
    const int number = surface.shapes.empty() ? 0 : std::stoi(surface.shapes.back().id) + 1;
    surface.shapes.push_back({std::to_string(number), terrain, std::move(polygon)});
}

Polygon randomPolygon(Random& random, Vec2 centre, double size, bool onLattice) {
    const double a = size * random.between(0.2, 1);
    const double b = size * random.between(0.2, 1);
    const int kind = random.below(4);
    Polygon polygon = kind == 0   ? cornersOf({{-a / 2, -b / 2}, {a / 2, b / 2}})
                      : kind == 1 ? cornersOf({{-a, -b / 8}, {a, b / 8}})
                      : kind == 2 ? Polygon{{-a, -b / 8}, {a, 0}, {-a, b / 8}}
                                  : Polygon{};
    for (int corner = 0; kind == 3 && corner < 6; ++corner) {
        const double angle = corner * std::numbers::pi / 3;
        polygon.push_back(Vec2{std::cos(angle), std::sin(angle)} * (a * random.between(0.2, 0.8)));
    }
    polygon = Transform({centre, random.chance(0.3) ? 90.0 * random.below(4) : random.between(0, 360)}).apply(polygon);
    for (Vec2& corner : polygon)
        if (onLattice)
            corner = Vec2{std::round(corner.x * 2), std::round(corner.y * 2)} / 2;
    return polygon;
}

Map randomObstacles(int seed, int size) {
    Random random(seed);
    Map map = Map::blank(size, size);
    Surface& world = map.editWorld();
    const int kind = seed % 4;
    const double density = kind == 0 ? random.between(0.05, 0.35) : kind == 3 ? 0.06 : 0;
    for (int cell = 0; cell < size * size; ++cell)
        if (random.chance(density))
            world.cells.set({cell % size, cell / size}, Wall);
    const double reach = random.between(0.5, 4);
    for (int count = kind == 0 ? 0 : 1 + random.below(size * size / 9); count > 0; --count) {
        const Vec2 centre{random.between(0, size), random.between(0, size)};
        addShape(world, random.chance(0.1) ? Ground : Wall, randomPolygon(random, centre, reach, kind == 2));
    }
    return map;
}

Map randomTerrain(int seed, int size) {
    Random random(seed + 1000000);
    Map map = randomObstacles(seed, size);
    Surface& world = map.editWorld();
    const SharedList<Shape> obstacles = std::exchange(world.shapes, {});
    const auto anyTerrain = [&] { return std::array{Footpath, Street, ShallowWater, DeepWater}[random.below(4)]; };
    for (int count = random.below(size / 3); count > 0; --count) {
        const Cell corner{random.below(size), random.below(size)};
        const Cell extent =
            random.chance(0.5) ? Cell{size, 1 + random.below(2)} : Cell{1 + random.below(4), 1 + random.below(size)};
        const TerrainIndex terrain = anyTerrain();
        for (int y = corner.y; y < std::min(size, corner.y + extent.y); ++y)
            for (int x = corner.x; x < std::min(size, corner.x + extent.x); ++x)
                world.cells.set({x, y}, terrain);
    }
    for (int count = 1 + random.below(size / 2); count > 0; --count) {
        const Vec2 centre{random.between(0, size), random.between(0, size)};
        addShape(world, anyTerrain(), randomPolygon(random, centre, 8, seed % 4 == 2));
    }
    for (const Shape& shape : obstacles)
        if (random.chance(0.6))
            addShape(world, shape.terrain, shape.polygon);
    return map;
}

void paintBlobs(Surface& surface, Random& random, int blobCells, std::span<const TerrainIndex> bands) {
    const int columns = surface.cells.width() / blobCells + 2;
    std::vector<double> knots(static_cast<std::size_t>(columns) * (surface.cells.height() / blobCells + 2));
    std::ranges::generate(knots, [&] { return random.between(0, 1); });
    for (int y = 0; y < surface.cells.height(); ++y)
        for (int x = 0; x < surface.cells.width(); ++x) {
            const auto eased = [&](int cell) {
                const double share = (cell % blobCells + 0.5) / blobCells;
                return share * share * (3 - 2 * share);
            };
            const std::size_t knot = static_cast<std::size_t>(y / blobCells) * columns + x / blobCells;
            const double level =
                std::lerp(std::lerp(knots[knot], knots[knot + 1], eased(x)),
                          std::lerp(knots[knot + columns], knots[knot + columns + 1], eased(x)), eased(y));
            surface.cells.set({x, y}, bands[static_cast<std::size_t>(level * static_cast<double>(bands.size()))]);
        }
}

Map randomCosts(int seed, int size) {
    Random random(seed + 3000000);
    Map map = Map::blank(size, size);
    constexpr std::array<TerrainIndex, 4> painted{Footpath, Street, ShallowWater, DeepWater};
    constexpr std::array<std::array<double, 4>, 3> costs{
        {{0.5, 0.8, 1.5, 3}, {0.15, 0.3, 2, 6}, {0.05, 10, 100, 1000}}};
    for (std::size_t index = 0; index < painted.size(); ++index)
        map.terrains[painted[index]].costs = {{"walk", costs[seed % 3][index]}};
    Surface& world = map.editWorld();
    const auto anyTerrain = [&] { return painted[random.below(4)]; };
    const auto anyPoint = [&] { return Vec2{random.between(0, size), random.between(0, size)}; };
    const int kind = seed % 4;
    if (kind == 1)
        paintBlobs(world, random, 4,
                   std::array<TerrainIndex, 7>{Wall, Footpath, Footpath, Ground, Street, ShallowWater, DeepWater});
    for (int count = kind == 2 ? size : 0; count > 0; --count) {
        const Cell corner{random.below(size), random.below(size)};
        const Cell step = random.chance(0.5) ? Cell{1, 0} : Cell{0, 1};
        const TerrainIndex terrain = count % 3 == 0 ? TerrainIndex{Wall} : anyTerrain();
        for (int along = terrain == Wall ? 3 : size; along >= 0; --along)
            if (const Cell cell{corner.x + along * step.x, corner.y + along * step.y}; world.cells.contains(cell))
                world.cells.set(cell, terrain);
    }
    for (int count = kind == 0 ? size * size : 0; count > 0; --count)
        world.cells.set({random.below(size), random.below(size)},
                        random.chance(0.12) ? TerrainIndex{Wall} : anyTerrain());
    for (int count = kind == 3 ? size / 2 : 0; count > 0; --count) {
        const Segment road{anyPoint(), anyPoint()};
        const Vec2 aside = perpendicular(normalized(road.b - road.a)) * random.between(0.1, 1);
        addShape(world, anyTerrain(), {road.a - aside, road.b - aside, road.b + aside, road.a + aside});
        addShape(world, count % 3 == 0 ? anyTerrain() : TerrainIndex{Wall},
                 randomPolygon(random, anyPoint(), 3, false));
    }
    return map;
}

void sculptAtRandom(Surface& surface, Random& random, Cell near) {
    const int kind = random.below(5);
    const Cell extent{1 + random.below(5), 1 + random.below(5)};
    const Vec2 direction = random.chance(0.5) ? Vec2{1, 0} : Vec2{0, 1};
    const double lift = (random.chance(0.5) ? 1 : -1) * (kind == 0 ? 0.6 : 1.7);
    for (int y = 0; y < extent.y; ++y)
        for (int x = 0; x < extent.x; ++x)
            if (const Cell cell{near.x + x, near.y + y}; surface.cells.contains(cell)) {
                const double steps = kind < 2    ? 1 + direction.x * x + direction.y * y
                                     : kind == 2 ? random.between(0, 1)
                                                 : 1;
                surface.heights.set(cell, surface.heights.at(cell) + static_cast<float>(lift * steps));
            }
}

namespace {

Map withCliffs(Map map, int seed) {
    Random random(seed + 2000000);
    Surface& world = map.editWorld();
    const int size = world.cells.width();
    world.heights = gridFrom<float>(
        size, size, [&](int x, int y) { return seed % 3 == 0 ? 0 : std::sin(0.5 * x + seed) * std::cos(0.4 * y); });
    for (int count = 1 + random.below(size * size / 20); count > 0; --count)
        sculptAtRandom(world, random, {random.below(size), random.below(size)});
    return map;
}

} // namespace

Map randomCliffs(int seed, int size) {
    return withCliffs(seed % 5 == 0 ? Map::blank(size, size) : randomObstacles(seed, size), seed);
}

Map randomCliffsAndTerrain(int seed, int size) {
    return withCliffs(randomTerrain(seed, size), seed);
}

std::optional<Vec2> randomClearPoint(Random& random, const FreeSpace& space, double radius) {
    const double maxClearance = random.chance(0.5) ? radius * 1.1 + 0.02 : infinity;
    for (int attempt = 0; attempt < 200; ++attempt) {
        const Vec2 point{random.between(0, space.bounds().max.x), random.between(0, space.bounds().max.y)};
        if (const double room = space.clearance(point); room > radius + 1e-4 && room < maxClearance)
            return point;
    }
    return std::nullopt;
}

} // namespace waywright::oracle
