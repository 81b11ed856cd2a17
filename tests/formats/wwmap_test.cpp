#include "file_test.h"

#include <waywright/base/random.h>
#include <waywright/formats/object_file.h>
#include <waywright/map/structure.h>

namespace waywright {
namespace {

class Wwmap : public FileTest {
protected:
    std::string sampleWith(const std::string& from, const std::string& to) const {
        std::string text = sample;
        return text.replace(text.find(from), from.size(), to);
    }

    std::string sample = folder.read(versionOneSample);
    Map map = valueOf(loadMap(versionOneSample)).map;
};

TEST_F(Wwmap, ReadsVersionOne) {
    EXPECT_EQ(map.terrains[2], (Terrain{"water", "≈", {{"swim", 3}, {"sail", 0.1}}}));
    EXPECT_EQ(map.maxSlope, 40);
    EXPECT_EQ(map.world().cells.at({6, 2}), 2);
    EXPECT_EQ(map.world().cells.at({5, 2}), 3);
    EXPECT_EQ(map.world().heights.at({1, 1}), 0.1F);
    EXPECT_EQ(map.surfaces[1].gridBounds().max, (Vec2{2, 2}));
    EXPECT_EQ(map.surfaces[3].poseAt(2.5), (Pose{{7.5, 1}, 270, 0.25}));
    EXPECT_THAT(map.portals[0].lockedFor, ElementsAre("otter", "a2"));
    EXPECT_EQ(map.portals[0].duration, 0.75);
    EXPECT_EQ(map.portals[2].to.span.b, (Vec2{1, 1}));
    EXPECT_EQ(map.portals[3].kind, PortalKind::Teleport);
    EXPECT_EQ(map.agents[1].start.z, 3);
    EXPECT_EQ(map.agents[1].goal, std::nullopt);
}

TEST_F(Wwmap, ReadsACrowd) {
    EXPECT_EQ(map.agents[2].behaviour.value().stops.at(0).pause, 1.5);
    EXPECT_EQ(map.agents[3].behaviour, (Behaviour{BehaviourKind::Follow, {}, "player", 1}));
    const Spawner& den = map.spawners[0];
    EXPECT_EQ(std::tuple(den.spread, den.delay, den.interval, den.count, den.maxAlive, den.stay),
              std::tuple(0.5, 3, 10, 4, 2, true));
    EXPECT_EQ(
        map.obstacles[1],
        (Obstacle{
            "barrel", ObstacleKind::Hard, Place::inWorld({3.5, 2.5}), 0.25, {{4.5, 2.5}}, 0.5, R"({"mass": 40})"}));
    EXPECT_EQ(map.crowd, (SavedCrowdSettings{SolverKind::Mesh, 2, 0.5, 4, 4, 7, 0.1, R"({"lod": 2})"}));
    const Map bareStop = valueOf(parseMap(sampleWith(R"({"place": [7.5, 2.5], "pause": 4})", "[7.5, 2.5]"))).map;
    EXPECT_THAT(bareStop.spawners[0].behaviour.value().stops, ElementsAre(Stop{Place::inWorld({7.5, 2.5})}));
}

TEST_F(Wwmap, SavesWhatItReadByteForByte) {
    EXPECT_EQ(saved(map, "copy.WWMAP"), sample);
    EXPECT_THAT(notes, IsEmpty());
    EXPECT_EQ(mapText(map), sample);
}

TEST_F(Wwmap, KeepsAPlacesUnknownFieldsWithItsOwner) {
    const std::string place = R"({"at": [0.5, 0.5], "facing": 90}, "own": 1)";
    for (const auto& [from, to] : std::vector<std::pair<std::string, std::string>>{
             {R"([4, 1, 3], "mood": "calm")", place},
             {R"([2.5, 1.5], "pause": 1.5, "emote": "yawn")", place},
             {R"("start": [6.5, 0.5])", R"("start": {"at": [6.5, 0.5, 1], "facing": 90})"},
             {R"("soft", "place": [2.5, 2.5])", R"("soft", "place": )" + place},
             {R"("crowd")", R"("markers": [{"id": "m", "place": )" + place + R"(}], "crowd")"},
             {R"("crowd")", R"("checks": [{"id": "c", "kind": "reachable", "from": {"at": [1, 1], "x": 2}, "to": )" +
                                place + R"(}], "crowd")"}}) {
        const Map loaded = valueOf(parseMap(sampleWith(from, to))).map;
        EXPECT_THAT(mapText(loaded), HasSubstr(to.find(place) == std::string::npos ? to : place));
        EXPECT_EQ(valueOf(parseMap(mapText(loaded))).map, loaded) << to;
    }
    Agent& agent = map.agents.edit(0);
    EXPECT_EQ(agent.unknown, R"({"goal": {"facing": 90}})");
    agent.goal = Place::inWorld({2, 2});
    EXPECT_THAT(mapText(map), HasSubstr(R"("goal": {"at": [2, 2], "facing": 90}})"));
    agent.goal.reset();
    EXPECT_THAT(mapText(map), HasSubstr(R"({"id": "a1", "start": [0.5, 0.5]})"));
}

TEST_F(Wwmap, HasAStepHeightThatOlderReleasesKeepAsAnUnknownField) {
    EXPECT_EQ(map.stepHeight, 0.25);
    map.stepHeight = 0.4;
    EXPECT_THAT(mapText(map), testing::AllOf(HasSubstr("\"stepHeight\": 0.4"), HasSubstr("\"version\": 1")));
    EXPECT_EQ(valueOf(parseMap(mapText(map))).map, map);
    EXPECT_THAT(parseMap(sampleWith("\"maxSlope\": 40", "\"stepHeight\": -1")).error().message(),
                HasSubstr("stepHeight"));
}

TEST_F(Wwmap, KeepsEveryBitOfANumber) {
    Random random(1);
    const auto number = [&] { return random.between(-1, 1) * std::pow(10, random.between(-12, 9)); };
    Surface& world = map.editWorld();
    world.heights = {8, 3};
    for (int index = 0; index < 500; ++index) {
        world.shapes.edit(0).polygon.push_back({number(), number()});
        world.heights.set({index % 8, index % 3}, static_cast<float>(number()));
    }
    EXPECT_EQ(valueOf(load("b.wwmap", saved(map, "a.wwmap"))).map, map);
}

TEST_F(Wwmap, HoldsALargeGrid) {
    Map large = Map::blank(4096, 4096);
    large.editWorld().cells.set({4095, 4095}, 1);
    ASSERT_TRUE(saveMap(large, folder / "large.wwmap"));
    EXPECT_TRUE(valueOf(loadMap(folder / "large.wwmap")).map == large);
}

TEST_F(Wwmap, NamesThePlaceAndCauseOfAFault) {
    const std::vector<std::array<std::string, 3>> faults{
        {"\"maxSlope\": 40,", "\"maxSlope\": 40,,", "line 14, column 18: not valid JSON"},
        {"\"maxSlope\": 40,", "\"version\": 1,", "line 14, column 11: the key \"version\" is repeated"},
        {"\"maxSlope\": 40", "\"maxSlope\": 1e999", "line 14, column"},
        {"\"maxSlope\": 40", "\"x\": " + std::string(99, '['), "past the limit of 64 levels"},
        {"\"version\": 1", "\"version\": 2", "line 3, version: this Waywright reads version 1, not version 2"},
        {"\"cellSize\": 0.5", "\"cellSize\": \"0.5\"", "line 39, surfaces[1].cellSize: expected a number"},
        {"\"cellSize\": 0.5", "\"cellSize\": 0", "line 34, surface \"hut\": cellSize must be positive"},
        {"#....", "#..?.", "line 23, surfaces[0].rows[2]: no terrain has the symbol \"?\", found at x = 3"},
        {"#....", "#...", "rows[2]: this row has 7 cells, but the first has 8"},
        {"[0, 0.1, 0,", "[0, 0.1,", "line 27, surfaces[0].heights[1]: expected 8 heights"},
        {", [1.5, 0.6]", "", "line 31, surface \"world\", shape \"rock\": polygon needs at least 3 points"},
        {"\"size\": [4, 4]", "\"size\": [4.5, 4]", "size[0]: expected a whole number, but found 4.5"},
        {"\"size\": [4, 4]", "\"size\": [99999, 4]", "past the limit"},
        {"\"symbol\": \"#\"", "\"symbol\": \".\"", "line 6, terrain \"wall\": its symbol \".\" is taken"},
        {"\"door\"", "\"hatch\"", "portals[0].kind: expected \"walk\", \"door\""},
        {"\"surface\": \"loft\"", "\"surface\": \"attic\"", "portal \"ladder\": an end is on \"attic\""},
        {"\"patrol\"", "\"dance\"", "agents[2].behaviour.kind: expected \"patrol\", \"wander\" or \"follow\""},
        {"\"pause\": 1.5", "\"pause\": -1", "line 76, agent \"guard\": a stop's pause must be 0 or more"},
        {"\"hut\", \"at\": [1, 0.5]", "\"inn\", \"at\": [1, 0.5]", "agent \"guard\": a stop is on \"inn\""},
        {"{\"place\": [7.5, 2.5], \"pause\": 4}", "", "spawner \"den\": its behaviour needs at least one stop"},
        {"\"leader\": \"player\"", "\"leader\": \"den\"", "its leader \"den\" is neither an agent nor an obstacle"},
        {"\"leader\": \"player\"", "\"leader\": \"pup\"", "agent \"pup\": it cannot follow itself"},
        {"\"interval\": 10", "\"interval\": 0", "line 83, spawner \"den\": interval must be positive"},
        {"\"count\": 4", "\"count\": 4e10", "spawners[0].count: 40000000000 is past the limit"},
        {"\"id\": \"barrel\"", "\"id\": \"den\"", "line 89, obstacle \"den\": its id is repeated"},
        {"\"radius\": 0.25", "\"radius\": 0", "obstacle \"barrel\": radius must be positive"},
        {"\"moves\": 4", "\"moves\": 6", "line 91, crowd: moves must be 4 or 8, not 6"},
        {"\"r\": 4", "\"r\": 65", "crowd: r 65 is past the limit of 64"},
    };
    for (const auto& [from, to, message] : faults)
        EXPECT_THAT(refusalOf(load("bad.wwmap", sampleWith(from, to))),
                    AllOf(HasSubstr("bad.wwmap"), HasSubstr(message)));
}

TEST_F(Wwmap, WarnsOfAMisspeltField) {
    EXPECT_THAT(valueOf(load("a.wwmap", sample)).warnings, IsEmpty());
    EXPECT_THAT(valueOf(load("a.wwmap", sampleWith("oneWay", "one_way"))).warnings,
                ElementsAre(HasSubstr("portals[3].one_way: this field has no effect; did you mean \"oneWay\"?")));
    EXPECT_THAT(valueOf(parseMap(sampleWith("behaviour", "behavior"))).warnings,
                ElementsAre(HasSubstr("did you mean \"behaviour\"?")));
}

TEST_F(Wwmap, ADamagedFileIsRefusedOrValid) {
    Random random(2);
    int accepted = 0;
    for (int round = 0; round < 1500; ++round) {
        std::string text = sample;
        text[random.below(static_cast<int>(text.size()))] = sample[random.below(static_cast<int>(text.size()))];
        if (const auto loaded = load("a.wwmap", text)) {
            ++accepted;
            ASSERT_TRUE(checkStructure(loaded->map)) << text;
        }
    }
    EXPECT_GT(accepted, 100);
}

TEST_F(Wwmap, NeverWritesAnInvalidMap) {
    map.surfaces.edit(1).parent = "loft";
    EXPECT_THAT(refusalOf(saveMap(map, folder.write("a.wwmap", "old"))), HasSubstr("cycle"));
    EXPECT_EQ(folder.read("a.wwmap"), "old");
}

TEST_F(Wwmap, AnObjectFileKeepsItsTemplate) {
    const ObjectTemplate raft = valueOf(extractObject(map, "raft"));
    ASSERT_TRUE(saveObject(raft, folder / "raft.wwobj"));
    EXPECT_EQ(valueOf(loadObject(folder / "raft.wwobj")), raft);
    EXPECT_THAT(refusalOf(loadObject(versionOneSample)), HasSubstr("expected \"waywright-object\""));
    EXPECT_THAT(refusalOf(saveObject(raft, folder / "raft.wwmap")), HasSubstr(".wwobj"));
}

std::string mapWithBackgrounds(const std::string& value) {
    return R"({"format": "waywright-map", "version": 1, "surfaces": [{"id": "w", "kind": "world", "size": [2, 2]}],
               "backgrounds": )" +
           value + "}";
}

TEST(Backgrounds, AreSavedRelativeToTheMap) {
    const ScratchFolder folder;
    Map map = Map::blank(2, 2);
    map.backgrounds.push_back({folder / "plans/a.png", "world", {1, -2}, 0.05, 0.25, R"({"note": 1})"});
    ASSERT_TRUE(saveMap(map, folder / "a.wwmap"));
    EXPECT_THAT(folder.read("a.wwmap"), testing::HasSubstr(R"("file": "plans/a.png")"));
    const auto loaded = loadMap(folder / "a.wwmap");
    ASSERT_TRUE(loaded);
    EXPECT_TRUE(loaded->map.backgrounds == map.backgrounds);
}

TEST(Backgrounds, AFieldOfAnotherShapeIsKeptWhole) {
    for (const auto& [value, warning] : std::initializer_list<std::pair<std::string, std::string>>{
             {R"("sky")", ""},
             {R"(["sky.png", 2])", ""},
             {R"({"file": "sky.png"})", ""},
             {R"([{"file": "sky.png", "parallax": 0.5}])", "pixelSize"},
             {R"([{"file": "a.png", "pixelSize": 1}, {"file": "b.png", "pixelSize": 0}])", "backgrounds[1]"},
             {R"([{"file": "a.png", "pixelSize": 1, "opacity": 7}])", "opacity"},
             {R"([{"file": "a.png", "pixelSize": 1, "position": [1e300, 0]}])", "limit"}}) {
        const auto loaded = parseMap(mapWithBackgrounds(value));
        ASSERT_TRUE(loaded) << value;
        EXPECT_TRUE(loaded->map.backgrounds.empty());
        EXPECT_THAT(loaded->map.unknown, testing::HasSubstr(value));
        EXPECT_EQ(loaded->warnings.size(), warning.empty() ? 0 : 1) << value;
        EXPECT_THAT(testing::PrintToString(loaded->warnings), testing::HasSubstr(warning));
    }
}

} // namespace
} // namespace waywright
