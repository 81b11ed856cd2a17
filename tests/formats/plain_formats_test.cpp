#include "file_test.h"

#include <waywright/formats/scenario.h>

namespace waywright {
namespace {

using PlainFormats = FileTest;
using Refusals = std::vector<std::pair<std::string, std::string>>;

constexpr auto smallMovingAiMap = "type octile\nheight 2\nwidth 4\nmap\n.GS.\nT@OW\n";

TEST_F(PlainFormats, ReadsAGridAsPeopleSaveIt) {
    for (const char* text :
         {"110\n011", "1 1 0 \n0  1 1\t\n", "1\t1\t0\r\n0\t1\t1\r\n\t\t\r\n", "1,1,0,\n0,1,1,\n",
          "sep=;\n;;\n;1;1;0\n;0;1;1", "Level 1\n=====\n\n110\n\n011\n# drawn on Monday", "\"1\",\"1\",\"0\"\n0, 1, 1",
          "1.000e+00 1.000e+00 0.000e+00\n0.0 1.0 1.0", "1,0;1,0;0,0\n0,0;1,0;1,0", "[[1, 1, 0],\n [0, 1, 1]]",
          "```\n110\n011\n```", "A,B,C\n1,1,0\n0,1,1", "0,1,2\n1,1,0\n0,1,1", "1\u00a01\u00a00\n0 1 1",
          "| 1 | 1 | 0 |\n| 0 | 1 | 1 |"})
        EXPECT_EQ(saved(valueOf(load("in.csv", text)).map, "out.txt"), "110\n011\n") << text;
    EXPECT_THAT(notes, IsEmpty());
}

TEST_F(PlainFormats, NeverGuessesAtAGrid) {
    for (const auto& [text, message] : Refusals{{"1101\n10\n", "line 2: this row has 2 cells, but line 1 has 4"},
                                                {"11O1\n1001\n", "line 1, cell 3"},
                                                {"#N/A,1,0\n1,0,1\n", "line 1, cell 1"},
                                                {"1,1,0\n#REF!,0,1\n", "line 2, cell 1"},
                                                {"2,2,2\n1,0,1\n", "line 1, cell 1"},
                                                {"1,,1\n1,0,1\n", "line 1, cell 2"},
                                                {"1,0,1\n1,,1\n", "an empty cell"},
                                                {"1,0,\n,1,1\n", "line 2: this row starts in another column"},
                                                {"101\nupstairs\n101", "line 2, cell 1"},
                                                {"#..#\n", "expected 0 (a barrier) or 1"},
                                                {std::string(20000, '1'), "limit"},
                                                {";;;\n", "empty"}})
        EXPECT_THAT(refusalOf(load("a.txt", text)), HasSubstr(message)) << text;
}

TEST_F(PlainFormats, WallShapesAndLotsBecomeBarriers) {
    Map map = Map::blank(5, 2);
    map.editWorld().shapes.push_back({"rock", 1, cornersOf({{0.2, 0.2}, {0.4, 0.4}})});
    map.surfaces.push_back(
        {.id = "yard", .kind = SurfaceKind::Lot, .parent = "world", .pose = {{3, 1}}, .cells = {2, 1}});
    EXPECT_EQ(saved(map, "a.txt"), "01111\n11100\n");
    EXPECT_THAT(notes, ElementsAre(HasSubstr("barrier"), HasSubstr("surfaces other than the world")));
}

TEST_F(PlainFormats, MovingAiMapKeepsWater) {
    const Map map = valueOf(load("a.map", smallMovingAiMap)).map;
    EXPECT_EQ(map.terrains[map.world().cells.at({3, 1})].id, "deep-water");
    EXPECT_EQ(saved(map, "b.map"), "type octile\nheight 2\nwidth 4\nmap\n....\n@@@W\n");
    EXPECT_THAT(notes, IsEmpty());
    EXPECT_EQ(saved(map, "b.txt"), "1111\n0000\n");
    EXPECT_THAT(notes, ElementsAre(HasSubstr("deep-water")));
}

TEST_F(PlainFormats, MovingAiMapMustMatchItsHeader) {
    for (const auto& [text, message] : Refusals{{"height 2\nwidth 2\nmap\n..\n", "height of 2, but there are 1"},
                                                {"height 1\nwidth 2\nmap\n...\n", "line 4: this row has 3"},
                                                {"height 1\nwidth 2\nmap\n.x\n", "line 4, column 2"},
                                                {"height 1\nmap\n..\n", "no width"},
                                                {"height 99999\nwidth 99999\nmap\n", "limit"},
                                                {"{ \"classname\" \"worldspawn\" }", "not a Moving AI map"}})
        EXPECT_THAT(refusalOf(load("a.map", text)), HasSubstr(message));
}

TEST_F(PlainFormats, AScenarioOpensItsMapWithAgents) {
    folder.write("old town.map", smallMovingAiMap);
    for (const char* text : {"version 1\n0\tmaps/old town.map\t4\t2\t0\t0\t3\t0\t3\n",
                             "version 1.0\r\n0 maps\\old town.map 4 2 0 0 3 0 3.00\r\n",
                             "version 1;;;\n0;old town.map;4;2;0;0;3;0;3,0\n"}) {
        const Map map = valueOf(load("a.scen", text)).map;
        EXPECT_THAT(map.agents, ElementsAre(Agent{"a1", "", Place::inWorld({0.5, 0.5}), Place::inWorld({3.5, 0.5})}));
        EXPECT_EQ(saved(map, "b.map.scen"), "version 1\n0\tb.map\t4\t2\t0\t0\t3\t0\t3\n");
    }
    EXPECT_THAT(refusalOf(load("a.scen", "0 lost.map 4 2 0 0 3 0 3")), HasSubstr("cannot find the map \"lost.map\""));
    EXPECT_THAT(refusalOf(load("a.scen", "0 a.scen 4 2 0 0 3 0 3")), HasSubstr("cannot find the map"));
    EXPECT_THAT(refusalOf(load("a.scen", "version 1\n0 a.map 4 2 0 0 3")), HasSubstr("line 2: expected 9 fields"));
}

TEST_F(PlainFormats, ACliffStillDividesAGrid) {
    Map map = Map::blank(5, 1);
    map.editWorld().heights = {5, 1};
    map.editWorld().heights.writeRow({0, 0}, std::array{0.0F, 0.0F, 3.0F, 3.0F, 0.0F});
    EXPECT_EQ(saved(map, "cliff.txt"), "10110\n");
}

TEST_F(PlainFormats, AScenarioMustSuitTheMap) {
    const Scenario scenario =
        valueOf(loadScenario(folder.write("a.scen", "version 1\n0 m 4 2 0 0 3 0 3\n0 m 4 2 0 2 3 0 3")));
    Map map = Map::blank(4, 2);
    Map other = Map::blank(5, 2);
    EXPECT_THAT(refusalOf(applyScenario(other, scenario)), HasSubstr("a.scen: line 2: this is for a map of 4 x 2"));
    EXPECT_THAT(refusalOf(applyScenario(map, scenario)), HasSubstr("line 3: the start (0, 2) is off the map"));
    EXPECT_THAT(refusalOf(applyScenario(map, scenario, 3)), HasSubstr("the scenario has 2"));
    EXPECT_EQ(map, Map::blank(4, 2));
    map.editWorld().id = "a1";
    ASSERT_TRUE(applyScenario(map, scenario, 1));
    EXPECT_THAT(map.agents, ElementsAre(testing::Field(&Agent::id, "a2")));
}

} // namespace
} // namespace waywright
