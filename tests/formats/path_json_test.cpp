#include "file_test.h"

#include <waywright/formats/path_json.h>

namespace waywright {
namespace {

using PathJson = FileTest;

TEST_F(PathJson, ReadsEveryQueryFieldOverTheDefaults) {
    const QueryFile file = valueOf(loadQueries(
        folder.write("q.jsonl", R"({"from": [1, 2, 3], "to": {"surface": "hut", "at": [4, 5]}, "agent": "car", )"
                                R"("radius": 0, "snap": 2, "lock": ["gate"], "time": -6, "mode": "shortest", )"
                                R"("corridorWidth": 7, "budget": 8, "raduis": 1})"
                                "\n\n"
                                R"({"from": [0, 0], "to": [1, 1], "raduis": 1})"),
        {.snap = 9}));
    ASSERT_EQ(file.queries.size(), 2U);
    const PathQuery& query = file.queries[0].query;
    EXPECT_EQ(query.from, (Place{"", {1, 2}, 3}));
    EXPECT_EQ(query.to, (Place{"hut", {4, 5}}));
    EXPECT_EQ(std::tie(query.who.agent, query.who.radius, query.mode), std::tuple("car", 0.0, PathMode::Shortest));
    EXPECT_EQ(std::tie(query.snap, query.time, query.corridorWidth, query.budget), std::tuple(2, -6, 7, 8));
    EXPECT_THAT(query.lock, ElementsAre("gate"));
    EXPECT_EQ(file.queries[1].line, 3U);
    EXPECT_EQ(file.queries[1].query.snap, 9);
    EXPECT_THAT(file.warnings, ElementsAre("line 1: ignoring the unknown field \"raduis\""));
}

TEST_F(PathJson, CostsAndGoalsReplaceTheirOwnDefaults) {
    const PathQuery defaults{.who = {.costs = {{"sand", 2}, {"street", infinity}}}, .goalTag = "shop"};
    const QueryFile file = valueOf(loadQueries(folder.write("q", R"([
        {"from": [0, 0], "costs": {"street": 3}, "tolls": [{"surface": "hut", "at": [1, 2], "radius": 3, "cost": 4}]},
        {"from": [0, 0], "exclude": [], "goals": [[1, 2], {"surface": "hut", "at": [3, 4]}]},
        {"from": [0, 0], "to": [1, 1]}])"),
                                               defaults));
    const PathQuery& first = file.queries.at(0).query;
    EXPECT_THAT(first.who.costs, ElementsAre(TerrainCost{"street", 3}, TerrainCost{"street", infinity}));
    const Toll& toll = first.tolls.at(0);
    EXPECT_EQ(std::tie(toll.surface, toll.at, toll.radius, toll.cost), std::tuple("hut", Vec2{1, 2}, 3, 4));
    EXPECT_EQ(first.goalTag, "shop");
    const PathQuery& second = file.queries.at(1).query;
    EXPECT_THAT(second.who.costs, ElementsAre(TerrainCost{"sand", 2}));
    EXPECT_THAT(second.goals, ElementsAre(Place::inWorld({1, 2}), Place{"hut", {3, 4}}));
    EXPECT_EQ(second.goalTag + file.queries.at(2).query.goalTag, "");
}

TEST_F(PathJson, ReadsAListAndSkipsComments) {
    for (const char* text :
         {"[\n{\"from\": [0, 0],\n\"to\": [1, 2]}]", "// today\n{\"from\": [0, 0], \"to\": [1, 2]}"}) {
        const QueryFile file = valueOf(loadQueries(folder.write("q", text)));
        ASSERT_EQ(file.queries.size(), 1U);
        EXPECT_EQ(file.queries[0].line, 2U);
        EXPECT_EQ(file.queries[0].query.to, Place::inWorld({1, 2}));
    }
}

TEST_F(PathJson, NamesABadLine) {
    EXPECT_THAT(refusalOf(loadQueries(folder.write("q", "\n{\"from\": [0, 0]}"))),
                HasSubstr("q: line 2: \"to\" is missing"));
    EXPECT_THAT(refusalOf(loadQueries(folder.write("q", "\n\n{\"from\" 1}"))), HasSubstr("line 3, column 9"));
}

TEST_F(PathJson, ParsesPlaces) {
    EXPECT_EQ(valueOf(parsePlace("-1.5, 2")), Place::inWorld({-1.5, 2}));
    EXPECT_EQ(valueOf(parsePlace("1,2,-3")), (Place{"", {1, 2}, -3}));
    EXPECT_EQ(valueOf(parsePlace("deck:2:1,2")), (Place{"deck:2", {1, 2}}));
    for (const char* bad : {"", "1", "1,,2", "1,nan", "1,5,2,5", "hut:1,2,3", ":1,2", "1,2x"})
        EXPECT_FALSE(parsePlace(bad)) << bad;
}

TEST_F(PathJson, WritesEveryAnswerField) {
    Path path{.status = PathStatus::Partial,
              .length = 1,
              .groundLength = 1.5,
              .cost = 2,
              .terrains = {{0, 1, 1}},
              .lowerBound = 1.5};
    path.reason = {ReasonKind::TooNarrow, "Too \"thin\".", {"world", {1, 0}}, "gate", 0.25, Segment{{1, 0}, {1, 0.5}}};
    Leg& leg = path.legs.grow();
    leg = {"world", {{0, 0}}, {3}, {{0, -1}}, {{0, 1}}, 1, 1.5, 1, "walk", {}, "door", "open", 1};
    leg.modeChanges.grow() = {{0.5, 0}, 0.5, "swim"};
    EXPECT_EQ(pathToJson(path, {.mode = PathMode::Exists}, {}), R"({"status": "partial"})");
    EXPECT_EQ(
        pathToJson(path, {.mode = PathMode::Shortest}, {}),
        R"({"status": "partial", "length": 1, "groundLength": 1.5, "cost": 2, "lowerBound": 1.5, "proved": false, )"
        R"("reason": {"kind": "too-narrow", "message": "Too \"thin\".", )"
        R"("place": {"surface": "world", "at": [1, 0]}, "portal": "gate", "maxRadius": 0.25, )"
        R"("gap": [[1, 0], [1, 0.5]]}, "terrains": [{"terrain": "ground", "length": 1, "cost": 1}], )"
        R"("legs": [{"surface": "world", "points": [[0, 0]], "heights": [3], "left": [[0, -1]], )"
        R"("right": [[0, 1]], "length": 1, "groundLength": 1.5, "cost": 1, "mode": "walk", )"
        R"("modeChanges": [{"at": [0.5, 0], "distance": 0.5, "mode": "swim"}], )"
        R"("portal": "door", "portalCost": 1, "animation": "open"}]})");
}

} // namespace
} // namespace waywright
