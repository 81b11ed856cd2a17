#include "exchange/exchange_test.h"
#include "exchange/random_town.h"
#include "support/small_town.h"

#include <waywright/bake/bake.h>
#include <waywright/nav/navigator.h>

#include <set>
#include <thread>

namespace waywright {
namespace {

Polygon planOf(const ExportPolygon& polygon) {
    Polygon plan;
    for (const Vec3& corner : polygon.corners)
        plan.push_back(corner.xy());
    return plan;
}

ExportPreview previewOf(const Map& map, const ExportTarget& target) {
    return valueOf(previewExport(map, target));
}

/// A river with a bridge that reaches over both banks.
Map bridgeOverBanks() {
    Map map = Map::blank(15, 7);
    oracle::addShape(map.editWorld(), oracle::DeepWater, cornersOf({{6, 0}, {9, 7}}));
    map.surfaces.push_back(blankSurface("bridge", SurfaceKind::Object, "world", {{4, 2}}, {7, 3}));
    for (const double x : {0, 7})
        map.portals.push_back({.id = x == 0 ? "west" : "east",
                               .from = {"world", {{4 + x, 2}, {4 + x, 5}}},
                               .to = {"bridge", {{x, 0}, {x, 3}}}});
    return map;
}

TEST(ErodedMesh, CoversOnceAllWhereTheAgentFitsAndKeepsFromWalls) {
    for (int seed = 0; seed < oracle::trials(60); ++seed) {
        SCOPED_TRACE(seed);
        Map map = seed % 3 == 0 ? oracle::randomTerrain(seed) : oracle::randomObstacles(seed);
        const double radius = map.agentTypes[0].radius =
            std::array{0.3, 0.5, 0.25, 0.0, 0.1, 0.7, std::sqrt(0.125)}[seed % 7];
        const World world = bake(map);
        Navigator navigator;
        const auto roomAt = [&](Vec2 point) { return navigator.nearestWall(world, {}, {0, point})->distance; };
        const auto preview = previewExport(map, {seed % 2 == 0 ? "a.navmesh" : "a.tscn"});
        if (!preview) {
            EXPECT_FALSE(*navigator.nearestPoint(world, {}, {0, {}}));
            continue;
        }
        for (const ExportLoss& loss : preview->report.losses)
            ADD_FAILURE() << loss.message;
        std::vector<Polygon> plans;
        for (const ExportPolygon& polygon : preview->polygons) {
            const Polygon& plan = plans.emplace_back(planOf(polygon));
            ASSERT_GT(signedArea(plan), 0);
            for (std::size_t side = 0; side < plan.size(); ++side) {
                const auto [a, b] = edgeOf(plan, side);
                ASSERT_GE(orient(a, b, edgeOf(plan, (side + 1) % plan.size()).b), -1e-7);
                ASSERT_GE(std::min(roomAt(a), roomAt(lerp(a, b, 0.5))), 0.988 * radius);
            }
        }
        Random random(seed);
        for (int count = 0; count < 60; ++count) {
            const Vec2 point{12 * random.unit(), 12 * random.unit()};
            const auto holders =
                std::ranges::count_if(plans, [&](const Polygon& plan) { return contains(plan, point); });
            EXPECT_LE(holders, 1);
            if (roomAt(point) > radius + 0.126) {
                EXPECT_EQ(holders, 1) << point.x << ", " << point.y;
            }
        }
    }
}

TEST(ErodedMesh, HasSharedEdgesForSeamsAndLeavesOutTheBankUnderADeck) {
    for (const char* const format : {"godot4-3d", "godot4-2d", "godot3-3d"}) {
        const ExportPreview preview = previewOf(bridgeOverBanks(), {"a.tscn", format});
        EXPECT_THAT(preview.links, testing::IsEmpty()) << format;
        EXPECT_THAT(preview.report.losses, testing::IsEmpty()) << format;
        std::vector<SurfaceIndex> under;
        for (const ExportPolygon& polygon : preview.polygons)
            if (contains(planOf(polygon), {5.1, 3.4}))
                under.push_back(polygon.surface);
        EXPECT_THAT(under, testing::ElementsAre(1)) << format;
        // On the bank, the deck's corner is in nobody's way.
        EXPECT_TRUE(std::ranges::any_of(preview.polygons, [](const ExportPolygon& polygon) {
            return contains(planOf(polygon), {4.02, 2.01});
        }));
    }
}

TEST(ErodedMesh, JoinsADeckThatOverlapsItsBanksByLessThanTheRadius) {
    Map map = bridgeOverBanks();
    for (const double slant : {0.0, 0.4}) {
        map.editWorld().shapes.edit(0).polygon = {{4.1 - 2 * slant, 0}, {10.9, 0}, {10.9, 7}, {4.1 + 5 * slant, 7}};
        const ExportPreview preview = previewOf(map, {"a.navmesh"});
        EXPECT_THAT(preview.links, testing::IsEmpty());
        EXPECT_THAT(preview.report.losses, testing::IsEmpty());
    }
}

TEST(ErodedMesh, HasLinksForSeamsThatAreLockedOrOneWay) {
    Map map = bridgeOverBanks();
    editPortal(map, "west").oneWay = true;
    editPortal(map, "east").lockedFor = {"pedestrian"};
    std::set<std::tuple<std::string, bool, bool>> kinds;
    for (const ExportLink& link : previewOf(map, {"a.navmesh"}).links)
        kinds.emplace(link.name, link.oneWay, link.enabled);
    EXPECT_THAT(kinds, testing::ElementsAre(std::tuple("east", false, false), std::tuple("west", true, true)));
}

TEST_F(Exchange, PolygonsAreMerged) {
    Map map = Map::blank(40, 40);
    EXPECT_EQ(previewOf(map, {"a.tscn"}).polygons.size(), 1U);
    map.editWorld().cells.set({20, 20}, oracle::Wall);
    EXPECT_EQ(previewOf(map, {"a.navmesh"}).polygons.size(), 4U);
    map = example("harbour-town");
    const World world = bake(map);
    std::size_t triangles = 0;
    for (SurfaceIndex surface = 0; surface < map.surfaces.size(); ++surface)
        triangles += world.mesh(surface).stats().triangles;
    for (const char* const file : {"a.navmesh", "a.tscn"})
        EXPECT_LT(previewOf(map, {file}).polygons.size(), triangles) << file;
}

TEST(Verification, NamesThePathThatAFormatWithoutLinksLoses) {
    Map map = oracle::mapOf({"...#...", "...#..."});
    map.portals.push_back(portalBetween("hatch", "world", {2.5, 1}, "world", {4.5, 1}));
    map.portals.push_back(portalBetween("short-cut", "world", {0.5, 1}, "world", {2, 1}));
    for (const ExportTarget& target : {ExportTarget{"a.tscn", "godot3-3d"}, {"a.glb"}, {"a.obj"}}) {
        const std::vector<ExportLoss> losses = previewOf(map, target).report.losses;
        ASSERT_EQ(losses.size(), 1U) << target.file;
        EXPECT_EQ(losses[0].message, R"(At (2.5, 1, 0), the export loses the way across "world" by "hatch".)");
        EXPECT_EQ(losses[0].place, (Vec3{2.5, 1, 0}));
    }
}

TEST_F(Exchange, VerificationNamesWhatAPlainGridClosesOrOpens) {
    Map map = oracle::mapOf({"..#..#..", "..#.....", "..#..#.."});
    EXPECT_EQ(lossesOf(map, {"a.txt"}), "");
    map.agentTypes[0].radius = 0.4;
    oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{5, 1}, {6, 1.1}}));
    map.portals.push_back(portalBetween("hatch", "world", {1.5, 1}, "world", {3.5, 1}));
    EXPECT_THAT(lossesOf(map, {"a.map"}),
                testing::AllOf(HasSubstr("has no whole open cell"),
                               HasSubstr(R"((3.5, 1, 0), the export loses the way by "hatch")")));
    map = oracle::mapOf({"...#...", "...#...", ".......", "...#...", "...#..."});
    map.agentTypes[0].radius = 0.6;
    EXPECT_THAT(lossesOf(map, {"a.txt"}), HasSubstr("a way that the map lacks"));
}

TEST_F(Exchange, VerificationNamesWhatAnEngineWouldConfuse) {
    Map map = Map::blank(12, 6);
    map.surfaces.push_back(blankSurface("deck", SurfaceKind::Object, "world", {{4, 2}}, {3, 2}));
    EXPECT_THAT(lossesOf(map, {"a.navmesh"}), HasSubstr(R"("deck" in place of "world")"));
    map.surfaces.edit(1).pose.elevation = 0.1;
    EXPECT_EQ(lossesOf(map, {"a.navmesh"}) + lossesOf(map, {"a.tscn"}), "");
    EXPECT_THAT(lossesOf(map, {"a.tscn", "godot4-2d"}), HasSubstr(R"("world" in place of "deck")"));
    EXPECT_THAT(lossesOf(example("dungeon"), {.file = "a.tscn", .scale = 1e-3}), HasSubstr("loses the way"));
}

TEST_F(Exchange, CancellingStopsAnExportAndChangesNoFile) {
    const Map map = oracle::randomObstacles(0, 250);
    for (const std::string name : {"a.navmesh", "a.tscn", "a.glb", "a.json", "a.wwnav", "a.tmx"}) {
        folder.write(name, "old");
        Progress progress;
        progress.cancel();
        EXPECT_THAT(exportMap(map, {folder / name}, &progress).error().message(), HasSubstr("cancelled"));
        EXPECT_EQ(folder.read(name), "old");
    }
    Progress progress;
    std::jthread watcher([&](const std::stop_token& stop) {
        while (progress.fraction() < 0.2 && !stop.stop_requested())
            std::this_thread::yield();
        progress.cancel();
    });
    const WriteGuard forced = WriteGuard().force();
    EXPECT_FALSE(exportMap(map, {folder / "a.navmesh"}, &progress, forced));
    EXPECT_LT(progress.fraction(), 0.95);
    EXPECT_EQ(folder.read("a.navmesh"), "old");
    EXPECT_FALSE(std::filesystem::exists(folder / "a.navmesh.json"));

    Progress whole;
    EXPECT_TRUE(exportMap(smallTown(), {folder / "a.navmesh"}, &whole, forced));
    EXPECT_EQ(whole.fraction(), 1);
}

TEST_F(Exchange, ADetourExportIsRepeatableAndReplacesOnlyItsOwnSidecar) {
    exportTo(randomTown(2), {"a.navmesh"});
    const std::string first = folder.read("a.navmesh");
    exportTo(randomTown(2), {"a.navmesh"});
    EXPECT_TRUE(folder.read("a.navmesh") == first);
    folder.write("a.navmesh.json", "{}");
    EXPECT_THAT(lossesOf(smallTown(), {"a.navmesh"}), HasSubstr("a.navmesh.json: it was changed"));
    EXPECT_TRUE(folder.read("a.navmesh") == first);
    EXPECT_EQ(folder.read("a.navmesh.json"), "{}");
}

} // namespace
} // namespace waywright
