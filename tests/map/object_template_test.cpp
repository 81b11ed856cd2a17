#include <waywright/map/object_template.h>

#include <gmock/gmock.h>

namespace waywright {
namespace {

PortalEnd endAt(const std::string& surface, Vec2 point) {
    return {surface, {point, point}};
}

/// A bridge of planks with a tower, from (8, 2) to (12, 2).
ObjectTemplate bridgeTemplate(const Motion& motion = {}) {
    Map map = Map::blank(20, 20);
    map.terrains = {{"rock", "r"}, {"planks", ".", {{"walk", 2}}}, {"street", "s", {{"walk", 9}}}};
    map.agents.push_back({"troll"});
    map.surfaces.push_back({.id = "bridge",
                            .kind = SurfaceKind::Object,
                            .parent = "world",
                            .pose = {{8, 1}},
                            .cells = {4, 2, 1},
                            .motion = motion});
    map.surfaces.push_back({.id = "tower", .kind = SurfaceKind::Floor, .parent = "bridge", .cells = {1, 1, 2}});
    map.portals = {
        {.id = "west", .from = endAt("world", {8, 2}), .to = endAt("bridge", {0, 1}), .lockedFor = {"car", "troll"}},
        {.id = "east", .from = endAt("bridge", {4, 1}), .to = endAt("world", {12, 2})},
        {.id = "elsewhere", .from = endAt("world", {1, 1}), .to = endAt("world", {2, 2})}};
    return *extractObject(map, "bridge");
}

TEST(ObjectTemplate, JoinsTheGroundWhereverItIsPlaced) {
    Map map = Map::blank(30, 30);
    map.surfaces.push_back(
        {.id = "yard", .kind = SurfaceKind::Lot, .parent = "world", .pose = {{2, 8}}, .cells = {5, 5}});
    EXPECT_EQ(*placeObject(map, bridgeTemplate(), "world", {{5, 5}, 90}), "bridge");
    ASSERT_EQ(map.portals.size(), 2U);
    EXPECT_EQ(map.portals[0].from, endAt("world", {4, 5}));
    EXPECT_EQ(map.portals[1].to, endAt("yard", {2, 1}));
    EXPECT_THAT(map.portals[0].lockedFor, testing::ElementsAre("car"));

    EXPECT_EQ(*placeObject(map, bridgeTemplate(), "yard", {{3, 0}}), "bridge-2");
    EXPECT_EQ(map.surfaces.back().parent, "bridge-2");
    EXPECT_EQ(map.portals[2].from, endAt("yard", {3, 1}));
    EXPECT_EQ(map.portals[3].from.surface, "bridge-2");
    EXPECT_EQ(map.portals[3].to, endAt("world", {9, 9}));
}

TEST(ObjectTemplate, MergesTerrainsById) {
    Map map = Map::blank(30, 30);
    ASSERT_TRUE(placeObject(map, bridgeTemplate(), "world", {}));
    EXPECT_EQ(map.terrains.size(), builtInTerrains().size() + 1);
    EXPECT_EQ(map.terrains[map.surfaces[1].cells.at({3, 1})], (Terrain{"planks", "0", {{"walk", 2}}}));
    EXPECT_EQ(map.terrains[map.surfaces[2].cells.at({0, 0})], builtInTerrains()[3]);
}

TEST(ObjectTemplate, TakesItsRouteAlong) {
    Map map = Map::blank(30, 30);
    ASSERT_TRUE(placeObject(map, bridgeTemplate({{{0, Vec2{10, 1}}, {5}}}), "world", {{20, 20}, 90, 1}));
    EXPECT_EQ(map.surfaces[1].poseAt(0), (Pose{{20, 20}, 90, 1}));
    EXPECT_EQ(map.surfaces[1].poseAt(5), (Pose{{20, 18}, 90, 1}));
}

TEST(ObjectTemplate, ARefusalChangesNothing) {
    Map map = Map::blank(30, 30);
    ObjectTemplate broken = bridgeTemplate();
    broken.portals.edit(0).to.surface = "ground";
    EXPECT_FALSE(placeObject(map, broken, "world", {}));
    EXPECT_FALSE(placeObject(map, bridgeTemplate(), "moon", {}));
    EXPECT_FALSE(placeObject(map, bridgeTemplate(), "world", {{infinity, 0}}));
    EXPECT_FALSE(extractObject(map, "world"));
    EXPECT_EQ(map, Map::blank(30, 30));
}

} // namespace
} // namespace waywright
