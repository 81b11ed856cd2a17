#include "editor_fixture.h"

#include "edits/palette.h"

namespace waywright::editor {
namespace {

using Palette = Editing;

TEST_F(Palette, RemovingATerrainClearsItAndKeepsTheOthers) {
    drag(lineTool, {{0.5, 0.5}, {7.5, 0.5}});
    chooseTerrain("street");
    drag(lineTool, {{0.5, 1.5}, {7.5, 1.5}});
    drag(boxTool, {{0, 3}, {2, 5}});
    load(*removeTerrain(open.map(), 1));
    EXPECT_EQ(terrainUnder({1, 0.5}), "ground");
    EXPECT_EQ(terrainUnder({1, 1.5}), "street");
    EXPECT_EQ(terrainUnder({1, 4}), "street");
    EXPECT_EQ(open.map().terrains[open.choices().terrain].id, "street");
}

TEST_F(Palette, ACostOpensATerrainToAMode) {
    drag(lineTool, {{3.5, 0.5}, {3.5, 4.5}});
    EXPECT_FALSE(connects(Place::inWorld({1, 2}), Place::inWorld({7, 2})));
    Map map = open.map();
    setCost(map.terrains[1], "walk", 5);
    load(map);
    EXPECT_TRUE(connects(Place::inWorld({1, 2}), Place::inWorld({7, 2})));
}

TEST_F(Palette, AgentsKeepTheirTypeThroughARenameAndANewDefault) {
    drag(agentTool, {{0.5, 0.5}});
    load(renameAgentType(makeDefaultType(open.map(), 2), 1, "walker"));
    EXPECT_EQ(open.map().agentTypes[0].id, "car");
    EXPECT_EQ(open.map().agents[0].type, "walker");
}

} // namespace
} // namespace waywright::editor
