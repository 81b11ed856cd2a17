#include "editor_fixture.h"
#include "edits/palette.h"
#include "edits/references.h"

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
    EXPECT_EQ(open.map().terrains[open.toolSettings().terrain].id, "street");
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

Map importedMap() {
    Map map = Map::blank(2, 2);
    map.sources = {{.file = "level.tmx",
                    .fill = "street",
                    .rules = {{.value = "1", .terrain = "street"}, {.value = "npc", .terrain = "@agent:car"}},
                    .guesses = {{.terrain = "street"}, {.terrain = "wall"}},
                    .last = LastImport{.terrains = {"wall", "street"},
                                       .surfaces = {{"world"}, {"world-2"}},
                                       .things = {{"world/rock"}, {"world-2/rock"}, {"door"}}}}};
    map.exports = {{.file = "level.obj", .agentType = "car"}};
    return map;
}

TEST(Sources, FollowATerrainThatIsRenamedOrRemoved) {
    const std::size_t street = indexOfId(builtInTerrains(), "street").value();
    for (const auto& [map, id] : {std::pair(renameTerrain(importedMap(), street, "road"), "road"),
                                  {*removeTerrain(importedMap(), street), "ground"}}) {
        const Source& source = map.sources[0];
        EXPECT_EQ(source.fill, id);
        EXPECT_EQ(source.rules[0].terrain, id);
        EXPECT_EQ(source.guesses[0].terrain, id);
        EXPECT_EQ(source.guesses[1].terrain, "wall");
        EXPECT_THAT(source.last->terrains, testing::ElementsAre("wall", id));
    }
}

TEST(Sources, FollowAnAgentTypeThatIsRenamedOrRemoved) {
    const Map renamed = renameAgentType(importedMap(), 2, "van");
    EXPECT_EQ(renamed.sources[0].rules[1].terrain, "@agent:van");
    EXPECT_EQ(renamed.exports[0].agentType, "van");
    EXPECT_EQ(removeAgentType(importedMap(), 2)->sources[0].rules[1].terrain, "@agent");
}

TEST(Sources, FollowASurfaceThatIsRenamed) {
    const LastImport last = *renameEntity(importedMap(), {EntityKind::Surface, "world"}, "land").sources[0].last;
    EXPECT_THAT(last.surfaces, testing::ElementsAre(ImportedCells{"land"}, ImportedCells{"world-2"}));
    EXPECT_THAT(last.things,
                testing::ElementsAre(ImportedThing{"land/rock"}, ImportedThing{"world-2/rock"}, ImportedThing{"door"}));
}

} // namespace
} // namespace waywright::editor
