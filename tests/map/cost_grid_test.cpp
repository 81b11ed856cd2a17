#include <waywright/base/random.h>
#include <waywright/map/cost_grid.h>

#include <gmock/gmock.h>

namespace waywright {
namespace {

using testing::ElementsAre;

constexpr TerrainIndex groundTerrain = 0;
constexpr TerrainIndex wallTerrain = 1;
constexpr TerrainIndex footpathTerrain = 2;
constexpr TerrainIndex streetTerrain = 3;
constexpr TerrainIndex deepWaterTerrain = 6;

CostGrid walkingGrid(const Map& map, SurfaceIndex surface = 0) {
    return {map, surface, std::vector<std::string>{"walk"}};
}

std::vector<std::string> rasterOf(const Map& map, SurfaceIndex surface = 0) {
    const CostGrid grid = walkingGrid(map, surface);
    std::vector<std::string> rows(grid.height());
    for (int y = 0; y < grid.height(); ++y)
        for (int x = 0; x < grid.width(); ++x)
            rows[y] += grid.isOpen({x, y}) ? map.terrains[grid.terrain({x, y})].symbol : "#";
    return rows;
}

void drawShape(Map& map, TerrainIndex terrain, Polygon polygon) {
    map.editWorld().shapes.push_back({.terrain = terrain, .polygon = std::move(polygon)});
}

void drawBox(Map& map, TerrainIndex terrain, Vec2 min, Vec2 max) {
    drawShape(map, terrain, cornersOf({min, max}));
}

TEST(CostGrid, CostsFollowTheModes) {
    Map map = Map::blank(3, 1);
    map.editWorld().cells.set({1, 0}, deepWaterTerrain);
    map.editWorld().cells.set({2, 0}, footpathTerrain);
    const CostGrid walking = walkingGrid(map);
    EXPECT_EQ(walking.cost({0, 0}), 1);
    EXPECT_EQ(walking.cost({1, 0}), infinity);
    EXPECT_EQ(walking.cheapest(), 0.7);
    const CostGrid swimming(map, 0, std::vector<std::string>{"swim"});
    EXPECT_FALSE(swimming.isOpen({0, 0}));
    EXPECT_EQ(swimming.cost({1, 0}), 3);
    EXPECT_EQ(swimming.cheapest(), 3);
}

TEST(CostGrid, OutsideIsBlocked) {
    const CostGrid grid = walkingGrid(Map::blank(2, 2));
    for (const Cell cell : {Cell{-1, 0}, Cell{0, -1}, Cell{2, 0}, Cell{0, 2}}) {
        EXPECT_FALSE(grid.isOpen(cell));
        EXPECT_EQ(grid.cost(cell), infinity);
    }
}

TEST(CostGrid, ACliffLiesBetweenCellsAndAHillsideClosesThem) {
    Map map = Map::blank(7, 2);
    map.editWorld().heights = {7, 2};
    map.editWorld().heights.set({3, 0}, 2);
    EXPECT_THAT(rasterOf(map), ElementsAre(".......", "......."));
    const CostGrid grid = walkingGrid(map);
    EXPECT_FALSE(grid.allowsMove({2, 0}, {3, 0}));
    EXPECT_FALSE(grid.allowsMove({3, 0}, {3, 1}));
    EXPECT_FALSE(grid.allowsMove({2, 0}, {3, 1}));
    EXPECT_TRUE(grid.allowsMove({2, 1}, {3, 1}));
    EXPECT_TRUE(grid.allowsMove({1, 0}, {2, 1}));
    map.editWorld().heights.writeRow({0, 0}, std::array{0.0F, 0.0F, 2.0F, 4.0F, 6.0F, 8.0F, 8.0F});
    EXPECT_THAT(rasterOf(map), ElementsAre("..###..", "......."));
}

TEST(CostGrid, AThinWallBlocksThoughItMissesTheCentre) {
    Map map = Map::blank(4, 2);
    drawBox(map, wallTerrain, {1.9, -5}, {1.901, 0.1});
    EXPECT_THAT(rasterOf(map), ElementsAre(".#..", "...."));
}

TEST(CostGrid, AWallThatOnlyTouchesACellLeavesItOpen) {
    Map map = Map::blank(4, 4);
    map.editWorld().cellSize = 0.1;
    drawShape(map, wallTerrain, {{0.1, 0.1}, {0.3, 0.1}, {0.1, 0.3}});
    EXPECT_THAT(rasterOf(map), ElementsAre("....", ".##.", ".#..", "...."));
}

TEST(CostGrid, ACellCostsWhatIsUnderItsCentreAndTheCheaperSideOfABorder) {
    Map map = Map::blank(4, 2);
    drawBox(map, footpathTerrain, {0.6, 0}, {2.5, 0.5});
    EXPECT_THAT(rasterOf(map), ElementsAre(".::.", "...."));
}

TEST(CostGrid, ShapesOpenABlockedCellOnlyIfTogetherTheyCoverIt) {
    Map map = Map::blank(3, 1);
    map.editWorld().cells = {3, 1, deepWaterTerrain};
    drawBox(map, streetTerrain, {0, 0}, {1.3, 1});
    drawBox(map, footpathTerrain, {1.3, 0}, {2.9, 1});
    EXPECT_THAT(rasterOf(map), ElementsAre("=:#"));
}

TEST(CostGrid, LaterShapesCoverEarlierOnes) {
    Map map = Map::blank(3, 1);
    drawBox(map, wallTerrain, {0.2, 0.2}, {2.8, 0.8});
    drawBox(map, groundTerrain, {1, 0.1}, {2, 0.9});
    EXPECT_THAT(rasterOf(map), ElementsAre("#.#"));
}

TEST(CostGrid, LotsAndSolidObjectsCutTheirParentOverItsShapes) {
    Map map = Map::blank(6, 3);
    drawBox(map, streetTerrain, {0, 0}, {6, 1});
    map.surfaces.push_back({"lot", SurfaceKind::Lot, "world", {{2, 0}, 90}, 1, {3, 2}});
    map.surfaces.push_back({"crate", SurfaceKind::Object, "world", {{3, 1}}, 1, {1, 1}});
    map.surfaces.edit(2).solid = true;
    map.surfaces.push_back({"bridge", SurfaceKind::Object, "world", {{5, 1}}, 1, {1, 1}});
    map.surfaces.edit(1).outline = {{0, 0}, {3, 0}, {0, 2}};
    EXPECT_THAT(rasterOf(map), ElementsAre("##====", "##.#..", ".#...."));
    EXPECT_THAT(rasterOf(map, 1), ElementsAre(".##", "###"));
}

TerrainIndex terrainByPointTests(const Surface& surface, Vec2 point) {
    TerrainIndex terrain = surface.cells.at(cellAt(point, surface.cellSize));
    for (const Shape& shape : surface.shapes)
        if (contains(shape.polygon, point))
            terrain = shape.terrain;
    return terrain;
}

/// Any blocked area in a cell has a corner where two edges meet, so this tests points round every such meeting.
bool hasWallByPointTests(const Surface& surface, Cell cell) {
    const Box box{centreOf(cell, 1) - Vec2{0.5, 0.5}, centreOf(cell, 1) + Vec2{0.5, 0.5}};
    std::vector<Polygon> polygons{cornersOf(box)};
    for (const Shape& shape : surface.shapes)
        polygons.push_back(shape.polygon);
    std::vector<Segment> edges;
    for (const Polygon& polygon : polygons)
        for (std::size_t index = 0; index < polygon.size(); ++index)
            if (clip(edgeOf(polygon, index), box))
                edges.push_back(edgeOf(polygon, index));
    for (const Segment& first : edges)
        for (const Segment& second : edges) {
            const auto fraction = first.b == second.a ? 1 : crossing(first, second);
            if (!fraction)
                continue;
            const Vec2 u = normalized(first.b - first.a) * 1e-6;
            const Vec2 v = normalized(second.b - second.a) * 1e-6;
            for (const Vec2 offset : {u + v, u - v, v - u, -u - v})
                if (const Vec2 point = first.at(*fraction) + offset;
                    box.contains(point) && terrainByPointTests(surface, point) == wallTerrain)
                    return true;
        }
    return false;
}

TEST(CostGrid, AgreesWithPointTestsOnRandomShapes) {
    Random random(1);
    constexpr int size = 8;
    for (int trial = 0; trial < 150; ++trial) {
        Map map = Map::blank(size, size);
        for (int wall = 0; wall < 12; ++wall)
            map.editWorld().cells.set({random.below(size), random.below(size)}, wallTerrain);
        for (int shape = 0; shape < 5; ++shape) {
            Polygon polygon(3 + random.below(3));
            for (Vec2& corner : polygon)
                corner = {random.between(-2, size + 2), random.between(-2, size + 2)};
            drawShape(map, static_cast<TerrainIndex>(random.below(4)), polygon);
        }
        const CostGrid grid = walkingGrid(map);
        for (int index = 0; index < size * size; ++index) {
            const Cell cell{index % size, index / size};
            const bool isBlocked = hasWallByPointTests(map.world(), cell);
            ASSERT_EQ(grid.terrain(cell), isBlocked ? noTerrain : terrainByPointTests(map.world(), centreOf(cell, 1)))
                << "trial " << trial << ", cell " << cell.x << "," << cell.y;
        }
    }
}

} // namespace
} // namespace waywright
