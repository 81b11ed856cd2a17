#include "runtime/packed.h"
#include "support/small_town.h"

#include <waywright/map/height_field.h>
#include <waywright/waywright.h>

#include <gmock/gmock.h>

#include <map>

namespace waywright {
namespace {

using testing::HasSubstr;

/// A world and a navigator of the C API.
struct Loaded {
    explicit Loaded(const Map& map) {
        const std::string bytes = packed(map);
        world = ww_world_from_bytes(bytes.data(), bytes.size());
    }
    Loaded(const Loaded&) = delete;
    Loaded& operator=(const Loaded&) = delete;
    ~Loaded() {
        ww_navigator_free(navigator);
        ww_world_free(world);
    }

    std::vector<ww_triangle> triangles(const char* surface = nullptr, const ww_vec3* box = nullptr) const {
        std::vector<ww_triangle> all(ww_world_triangles(world, surface, nullptr, box, 0, nullptr, 0));
        EXPECT_EQ(ww_world_triangles(world, surface, nullptr, box, 0, all.data(), all.size()), all.size());
        return all;
    }

    ww_world* world = nullptr;
    ww_navigator* navigator = ww_navigator_new();
};

Vec2 planOf(ww_vec3 point) {
    return {point.x, point.y};
}

Polygon outlineOf(const ww_triangle& triangle) {
    return {planOf(triangle.corners[0]), planOf(triangle.corners[1]), planOf(triangle.corners[2])};
}

Vec2 anywhereIn(Random& random, double margin) {
    return {random.between(-margin, 12 + margin), random.between(-margin, 12 + margin)};
}

/// Every other map is cut into lots, which leaves its ground as it was.
Map perhapsCut(const Map& whole, int seed) {
    return seed % 2 == 0 ? whole : oracle::cutIntoLots(whole, seed);
}

TEST(Ground, HasTheOraclesCostAndRoom) {
    for (int seed = 0; seed < oracle::trials(12); ++seed) {
        const Map map = oracle::randomTerrain(seed);
        const oracle::FreeSpace space(map);
        const Loaded loaded(perhapsCut(map, seed));
        Random random(seed);
        for (int trial = 0; trial < 100; ++trial) {
            const Vec2 at = anywhereIn(random, 0);
            const ww_place place{.at = {at.x, at.y}};
            ww_ground ground{};
            ASSERT_TRUE(ww_ground_at(loaded.navigator, loaded.world, nullptr, &place, 0, &ground));
            EXPECT_EQ(ground.cost, space.costAt(at)) << seed;
            EXPECT_EQ(*ground.terrain != 0, space.isFree(at)) << seed;
            EXPECT_EQ(ground.fits != 0, space.clearance(at) >= 0.297) << seed;
        }
    }
}

TEST(Ground, NearestIsNoFartherThanAnySampleThatFits) {
    for (int seed = 0; seed < oracle::trials(12); ++seed) {
        const Map map = oracle::randomObstacles(seed);
        const oracle::FreeSpace space(map);
        const Loaded loaded(perhapsCut(map, seed));
        Random random(seed);
        std::vector<Vec2> samples;
        for (int sample = 0; sample < 1500; ++sample)
            if (const Vec2 at = anywhereIn(random, 0); space.clearance(at) >= 0.3)
                samples.push_back(at);
        for (int trial = 0; trial < 40; ++trial) {
            const Vec2 at = anywhereIn(random, 3);
            ww_ground ground{};
            const auto finds = [&](double range) {
                return ww_nearest_ground(loaded.navigator, loaded.world, nullptr, {at.x, at.y, 1}, range, 0, &ground);
            };
            ASSERT_TRUE(finds(infinity));
            const double away = distance(planOf(ground.point), at);
            EXPECT_GE(space.clearance(planOf(ground.point)), 0.2999) << seed;
            EXPECT_TRUE(std::ranges::none_of(samples, [&](Vec2 other) { return distance(other, at) < away - 1e-6; }));
            EXPECT_TRUE(finds(length({away, 1}) + 1e-6)) << seed;
            EXPECT_FALSE(finds(length({away, 1}) - 1e-4)) << seed;
        }
    }
}

TEST(Ground, NearestChoosesTheStoreyAndFollowsAFerry) {
    const Loaded town(smallTown());
    const auto surfaceNear = [&](ww_vec3 point, double time) {
        ww_ground ground{};
        EXPECT_TRUE(ww_nearest_ground(town.navigator, town.world, nullptr, point, 5, time, &ground));
        return std::string(ground.place.surface);
    };
    EXPECT_EQ(surfaceNear({10, 5, 1.4}, 0), "house");
    EXPECT_EQ(surfaceNear({10, 5, 1.6}, 0), "loft");
    EXPECT_EQ(surfaceNear({22.5, 5, 0}, 0), "world");
    EXPECT_EQ(surfaceNear({22.5, 5, 0}, 10), "ferry");
}

TEST(Ground, RandomIsUniformOverTheSurfaces) {
    const Loaded town(smallTown());
    std::map<std::string, double> shares;
    for (std::uint64_t seed = 0; seed < 4000; ++seed) {
        ww_ground ground{};
        ASSERT_TRUE(ww_random_ground(town.navigator, town.world, nullptr, seed, 0, &ground));
        shares[ground.place.surface] += 1.0 / 4000;
    }
    // Each rectangle loses the radius, 0.3, on every side.
    const double world = (7.4 + 5.4 + 5.4) * 9.4;
    const double total = world + 2 * 3.4 * 9.4 + 1.4 * 1.4;
    EXPECT_NEAR(shares["world"], world / total, 0.02);
    EXPECT_NEAR(shares["loft"], 3.4 * 9.4 / total, 0.02);
    EXPECT_NEAR(shares["ferry"], 1.4 * 1.4 / total, 0.005);
}

TEST(Ground, RandomFindsTheOnlyRoomOrSaysThatThereIsNone) {
    Map map = Map::blank(200, 200);
    oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{0, 0}, {200, 200}}));
    oracle::addShape(map.editWorld(), oracle::Ground, cornersOf({{50, 50}, {51, 51}}));
    const Loaded loaded(map);
    ww_ground ground{};
    ASSERT_TRUE(ww_random_ground(loaded.navigator, loaded.world, nullptr, 1, 0, &ground));
    EXPECT_TRUE((Box{{50.3, 50.3}, {50.7, 50.7}}.contains(planOf(ground.point))));
    EXPECT_FALSE(
        ww_random_ground(loaded.navigator, loaded.world, std::array{ww_traveller{"car"}}.data(), 1, 0, &ground));
    EXPECT_THAT(ww_last_error(), HasSubstr("fits nowhere"));
}

TEST(Ground, SweepsAndWallsAgreeWithTheOracle) {
    for (int seed = 0; seed < oracle::trials(12); ++seed) {
        const Map map = oracle::randomTerrain(seed);
        const oracle::FreeSpace space(map);
        const Loaded loaded(perhapsCut(map, seed));
        Random random(seed);
        for (int trial = 0; trial < 60; ++trial) {
            const Vec2 start = anywhereIn(random, 0);
            const Vec2 target = anywhereIn(random, 1);
            if (space.clearance(start) < 0.31)
                continue;
            const ww_place from{.at = {start.x, start.y}};
            const ww_place to{.at = {target.x, target.y}};
            ww_hit hit{};
            ASSERT_TRUE(ww_sweep(loaded.navigator, loaded.world, nullptr, &from, &to, 0, &hit));
            const Vec2 end = planOf(hit.point);
            EXPECT_LT(distance(end, lerp(start, target, hit.fraction)), 1e-9);
            EXPECT_TRUE(space.isClear({start, end}, 0.299)) << seed;
            EXPECT_NEAR(hit.cost, space.costAlong({start, end}), 1e-6) << seed;
            EXPECT_TRUE(!hit.blocked || std::abs(space.clearance(end - planOf(hit.normal) * 0.2) - 0.1) < 1e-6) << seed;

            std::array<ww_wall, 400> walls{};
            const std::size_t count =
                ww_walls_near(loaded.navigator, loaded.world, nullptr, &from, 2, 0, walls.data(), walls.size());
            double nearest = 2;
            for (const ww_wall& wall : std::span(walls).first(count)) {
                const Segment line{planOf(wall.a), planOf(wall.b)};
                const Vec2 right = normalized(perpendicular(line.b - line.a)) * 1e-6;
                EXPECT_TRUE(space.isFree(line.at(0.4) + right) && !space.isFree(line.at(0.4) - right)) << seed;
                EXPECT_LE(distance(line, start), 2 + 1e-9);
                nearest = std::min(nearest, distance(line, start));
            }
            EXPECT_NEAR(nearest, std::min(2.0, space.clearance(start)), 1e-6) << seed;
        }
    }
}

TEST(Ground, TrianglesCoverItOnceWithItsCostsAndHeights) {
    for (int seed = 0; seed < oracle::trials(8); ++seed) {
        const Map map = oracle::randomCliffsAndTerrain(seed);
        const oracle::FreeSpace space(map);
        const HeightField heights(map.world(), map.maxSlope);
        const Loaded loaded(map);
        const std::array<ww_vec3, 2> box{{{7, 2, 0}, {3, 6, 0}}};
        const std::vector<ww_triangle> all = loaded.triangles();
        const std::vector<ww_triangle> some = loaded.triangles("world", box.data());
        EXPECT_LT(some.size(), all.size());
        Random random(seed);
        for (int trial = 0; trial < 100; ++trial) {
            const Vec2 at = anywhereIn(random, 0);
            int covers = 0;
            for (const ww_triangle& triangle : Box{{3, 2}, {7, 6}}.contains(at) ? some : all) {
                const auto [a, b, c] = triangle.corners;
                const std::array weights{orient(planOf(b), planOf(c), at), orient(planOf(c), planOf(a), at),
                                         orient(planOf(a), planOf(b), at)};
                if (std::ranges::min(weights) <= 0)
                    continue;
                ++covers;
                ww_terrain_info terrain{};
                ASSERT_TRUE(ww_world_terrain(loaded.world, triangle.terrain, nullptr, &terrain));
                EXPECT_EQ(terrain.cost, space.costAt(at)) << seed;
                const double z =
                    (a.z * weights[0] + b.z * weights[1] + c.z * weights[2]) / (2 * signedArea(outlineOf(triangle)));
                EXPECT_NEAR(z, heights.heightAt(at), 0.15) << seed;
            }
            EXPECT_EQ(covers, space.isFree(at) ? 1 : 0) << seed;
        }
    }
}

TEST(Ground, TrianglesMarkTheWalls) {
    double perimeter = 0;
    for (const ww_triangle& triangle : Loaded(smallTown()).triangles("loft"))
        for (unsigned side = 0; side < 3; ++side) {
            EXPECT_EQ(triangle.corners[side].z, 3);
            const Segment edge = edgeOf(outlineOf(triangle), side);
            perimeter += (triangle.walls >> side & 1) * distance(edge.a, edge.b);
        }
    EXPECT_NEAR(perimeter, 28, 1e-9);
}

TEST(Contents, ListSurfacesShapesPortalsAndTypes) {
    const Loaded town(smallTown());
    std::size_t index = 0;
    ww_surface_info ferry{};
    ASSERT_TRUE(ww_world_find_surface(town.world, "ferry", &index) && ww_world_surface(town.world, index, 5, &ferry));
    EXPECT_EQ(planOf(ferry.origin), (Vec2{20, 4}));
    EXPECT_EQ(std::tuple(ferry.kind, ferry.columns, std::string(ferry.parent)),
              std::tuple(WW_SURFACE_OBJECT, 2, "world"));
    ww_shape_info river{};
    ASSERT_TRUE(ww_world_shape(town.world, 0, 0, &river));
    EXPECT_STREQ(river.terrain, "deep-water");
    EXPECT_EQ(river.corners[0].x, 18);

    const char* const car = "car";
    ww_portal_info east{};
    ASSERT_TRUE(ww_world_set_locks(town.world, "east", &car, 1) && ww_world_find_portal(town.world, "east", &index));
    EXPECT_TRUE(ww_world_portal(town.world, index, 0, &east) && !east.is_open);
    EXPECT_TRUE(ww_world_portal(town.world, index, 10, &east) && east.is_open);
    EXPECT_EQ(planOf(east.from[0]), (Vec2{23.5, 5}));
    EXPECT_STREQ(ww_world_portal_lock(town.world, index, east.lock_count - 1), "car");

    ww_agent_type_info boat{};
    ASSERT_TRUE(ww_world_agent_type(town.world, oracle::Boat, &boat));
    EXPECT_STREQ(boat.id, "boat");
    EXPECT_STREQ(ww_world_agent_type_mode(town.world, oracle::Boat, 0), "sail");
    EXPECT_FALSE(ww_world_portal(town.world, ww_world_portal_count(town.world), 0, &east));
    EXPECT_STREQ(ww_last_error(), "there is no portal number 5");
    EXPECT_FALSE(ww_world_portal(town.world, 0, 0, nullptr));
    EXPECT_STREQ(ww_last_error(), "the info is null");
}

TEST(EngineFrame, GivesAPathsPointsAndModesWithYUp) {
    const Loaded town(smallTown());
    ASSERT_TRUE(ww_world_set_axes(town.world, WW_AXES_Y_UP_LEFT_HANDED, 2));
    ww_query query{.size = sizeof query, .who = {"swimmer"}};
    ASSERT_TRUE(ww_world_to_place(town.world, {-20, 6.2, 10}, 0, &query.from));
    // It is under the ground.
    ASSERT_TRUE(ww_world_to_place(town.world, {-56, -9, 2}, 0, &query.to));
    const ww_path* const path = ww_find_path(town.navigator, town.world, &query);
    std::array<ww_vec3, 32> points{};
    std::array<std::int32_t, 32> legs{};
    const std::size_t count = ww_path_points(path, town.world, 0, points.data(), legs.data(), points.size());
    ASSERT_EQ(ww_path_points(path, town.world, 0, points.data(), nullptr, 1), count);
    EXPECT_THAT(points[0], testing::FieldsAre(-20, 6, 10));
    EXPECT_THAT(points.at(count - 1), testing::FieldsAre(-56, 0, 2));
    EXPECT_EQ(legs.at(count - 1), 2);
    std::array<ww_mode_change, 3> modes{};
    ASSERT_EQ(ww_path_modes(path, 2, modes.data(), modes.size()), 3U);
    EXPECT_STREQ(modes[1].mode, "swim");
    EXPECT_NEAR(modes[1].at.x, 18, 1e-6);

    EXPECT_FALSE(ww_world_set_axes(town.world, 256, 0));
    EXPECT_FALSE(ww_world_set_axes(town.world, WW_AXES_2D, std::nan("")));
    EXPECT_FALSE(ww_world_to_place(town.world, {0, infinity, 0}, 0, &query.to));
    EXPECT_EQ(ww_world_scale(town.world), 2);
}

} // namespace
} // namespace waywright
