#include <waywright/base/random.h>
#include <waywright/map/ids.h>
#include <waywright/map/structure.h>

#include <gmock/gmock.h>

namespace waywright {
namespace {

Map validMap() {
    Map map = Map::blank(100, 70);
    map.editWorld().shapes = {{"rock", 1, {{0, 0}, {1e7, 0}, {0, 1}}}, {"pond", 6, {{5, 5}, {6, 5}, {5, 6}}}};
    map.editWorld().heights = {100, 70};
    map.surfaces.push_back({.id = "hut", .kind = SurfaceKind::Lot, .parent = "world", .cells = {4, 4}});
    map.surfaces.push_back({.id = "cart", .kind = SurfaceKind::Object, .parent = "hut", .cells = {2, 2}});
    map.portals.push_back({.id = "door", .from = {"world"}, .to = {"hut"}, .lockedFor = {"car", "ann"}});
    map.agents.push_back({.id = "ann", .type = "swimmer", .start = {"cart"}});
    map.obstacles.push_back({.id = "player", .place = {"hut"}});
    map.spawners.push_back({.id = "kennel", .behaviour = Behaviour{BehaviourKind::Follow, {}, "player"}});
    return map;
}

using MapEdit = void (*)(Map&);

const std::vector<std::pair<MapEdit, std::string>> breakages{
    {[](Map& m) { m.surfaces.edit(2).id = "door"; }, "portal \"door\": its id is repeated"},
    {[](Map& m) { m.agentTypes[0].id = "hut"; }, "already agent type \"hut\""},
    {[](Map& m) { m.portals.edit(0).id = ""; }, "id is empty"},
    {[](Map& m) { m.surfaces.edit(1).parent = "cart"; }, "cycle"},
    {[](Map& m) { m.surfaces.edit(1).parent = "ann"; }, "parent \"ann\" is not a surface"},
    {[](Map& m) { m.surfaces.edit(1).kind = SurfaceKind::World; }, "one world"},
    {[](Map& m) { m.surfaces.edit(0).kind = SurfaceKind::Floor; }, "needs a parent"},
    {[](Map& m) {
         m.surfaces.edit(1).outline = {{0, 0}, {4, 0}, {1, 1}, {0, 4}};
     },
     "\"hut\": a lot's outline must be convex"},
    {[](Map& m) { m.surfaces.edit(1).cellSize = -1; }, "cellSize must be positive"},
    {[](Map& m) { m.surfaces.edit(1).cells = {}; }, "0 x 0 is not positive"},
    {[](Map& m) { m.surfaces.edit(1).cells = CellGrid<TerrainIndex>(8192, 8192); }, "past the limit of 67108864 cells"},
    {[](Map& m) { m.surfaces.edit(1).heights = CellGrid<float>(3, 4); }, "heights are 3 x 4"},
    {[](Map& m) { m.surfaces.edit(1).pose.rotation = infinity; }, "rotation is not a finite number"},
    {[](Map& m) { m.surfaces.edit(1).motion.keys = {{0}}; }, "only an object"},
    {[](Map& m) {
         m.surfaces.edit(2).motion.keys = {{2}, {1}};
     },
     "order of time"},
    {[](Map& m) {
         m.surfaces.edit(0).cells.set({99, 69}, 200);
     },
     "cell (99, 69)"},
    {[](Map& m) {
         m.surfaces.edit(0).heights.set({65, 2}, std::nanf(""));
     },
     "height of cell (65, 2)"},
    {[](Map& m) { m.surfaces.edit(0).shapes.edit(0).id = "pond"; }, "shape \"pond\": another shape"},
    {[](Map& m) { m.surfaces.edit(0).shapes.push_back(Shape(m.surfaces[0].shapes[0])); }, "another shape"},
    {[](Map& m) { m.surfaces.edit(0).shapes.edit(0).polygon.resize(2); }, "at least 3 points"},
    {[](Map& m) { m.surfaces.edit(0).shapes.edit(0).polygon[0].x = 1e10; }, "past the limit"},
    {[](Map& m) { m.terrains.resize(3); }, "shape \"pond\": it has a terrain that the map lacks"},
    {[](Map& m) { m.terrains.resize(255); }, "limit of 254"},
    {[](Map& m) { m.terrains[0].costs[0].cost = 0; }, "terrain \"ground\": the cost of \"walk\" must be positive"},
    {[](Map& m) { m.terrains[1].symbol = "ab"; }, "one printable character"},
    {[](Map& m) { m.terrains[1].color = "red"; }, "color"},
    {[](Map& m) { m.agentTypes[1].speed = 0; }, "agent type \"cyclist\": speed"},
    {[](Map& m) { m.obstacles.clear(); }, "spawner \"kennel\": its leader \"player\""},
    {[](Map& m) { m.obstacles.edit(0).place.surface = "inn"; }, "obstacle \"player\": its place is on \"inn\""},
    {[](Map& m) { m.spawners.edit(0).type = "dog"; }, "its type \"dog\""},
    {[](Map& m) {
         m.agents.edit(0).behaviour = {BehaviourKind::Wander, {{{"inn"}}}};
     },
     "a stop is on \"inn\""},
    {[](Map& m) { m.crowd.a = 0; }, "crowd: a must be positive"},
    {[](Map& m) { m.portals.edit(0).width = 0; }, "width must be positive"},
    {[](Map& m) { m.portals.edit(0).to.surface = "cellar"; }, "\"cellar\", which is not a surface"},
    {[](Map& m) { m.portals.edit(0).lockedFor.emplace_back("hut"); }, "lockedFor names \"hut\""},
    {[](Map& m) { m.agents.edit(0).id = "bob"; }, "lockedFor names \"ann\""},
    {[](Map& m) { m.agents.edit(0).type = "ann"; }, "is not an agent type"},
    {[](Map& m) { m.agents.edit(0).goal = Place{"moon"}; }, "its goal is on \"moon\""},
    {[](Map& m) { m.maxSlope = 91; }, "maxSlope"},
};

TEST(Structure, NamesEachBreakageInFullAndAsAChange) {
    const Map before = validMap();
    ASSERT_TRUE(checkStructure(before));
    for (const auto& [edit, message] : breakages) {
        Map after = before;
        edit(after);
        for (const Result<>& verdict : {checkStructure(after), checkChange(before, after)})
            EXPECT_THAT(verdict ? "passed" : verdict.error().message(), testing::HasSubstr(message));
    }
}

TEST(Structure, AChangeGetsTheVerdictOfAFullCheck) {
    Random random(3);
    const auto anyOf = [&](const auto& list) { return random.below(static_cast<int>(list.size())); };
    const auto anyId = [&] { return "n" + std::to_string(random.below(12)); };
    const std::vector<std::function<void(Map&)>> edits{
        [&](Map& m) {
            m.surfaces.push_back({anyId(), SurfaceKind::Floor, m.surfaces[anyOf(m.surfaces)].id, {}, 1, {3, 3}});
        },
        [&](Map& m) { m.surfaces.erase(anyOf(m.surfaces)); },
        [&](Map& m) { m.surfaces.edit(anyOf(m.surfaces)).parent = anyId(); },
        [&](Map& m) { m.surfaces.edit(anyOf(m.surfaces)).id = anyId(); },
        [&](Map& m) {
            m.surfaces.edit(anyOf(m.surfaces)).cells.set({1, 1}, random.below(10));
        },
        [&](Map& m) {
            m.surfaces.edit(0).shapes.insert(0, {anyId(), 1, {{0, 0}, {1, 0}, {0, 1}}});
        },
        [&](Map& m) { m.surfaces.edit(0).shapes.clear(); },
        [&](Map& m) { m.portals.edit(0).to.surface = anyId(); },
        [&](Map& m) { m.agents.edit(0).start.surface = anyId(); },
    };
    Map map = validMap();
    int passed = 0;
    for (int round = 0; round < 3000; ++round) {
        Map after = map;
        for (int count = random.below(2); count >= 0; --count)
            edits[anyOf(edits)](after);
        const bool isSound = static_cast<bool>(checkStructure(after));
        ASSERT_EQ(static_cast<bool>(checkChange(map, after)), isSound) << round;
        if (isSound) {
            map = after;
            ++passed;
        }
    }
    EXPECT_THAT(passed, testing::AllOf(testing::Gt(300), testing::Lt(2700)));
}

TEST(Structure, DropsReferencesToRemovedAgents) {
    Map map = validMap();
    dropLooseEnds(map);
    EXPECT_TRUE(map == validMap());
    map.agents.clear();
    map.obstacles.clear();
    dropLooseEnds(map);
    EXPECT_TRUE(checkStructure(map));
    EXPECT_THAT(map.portals[0].lockedFor, testing::ElementsAre("car"));
}

TEST(Structure, LimitsNesting) {
    Map map = Map::blank(1, 1);
    for (int depth = 1; depth <= 33; ++depth) {
        EXPECT_TRUE(checkStructure(map));
        map.surfaces.push_back({std::to_string(depth), SurfaceKind::Floor, map.surfaces.back().id, {}, 1, {1, 1}});
    }
    EXPECT_THAT(checkStructure(map).error().message(), testing::HasSubstr("limit of 32"));
}

} // namespace
} // namespace waywright
