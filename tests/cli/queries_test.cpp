#include "program_test.h"

namespace waywright {
namespace {

using nlohmann::json;
using testing::HasSubstr;

/// A field of 20 by 10, with mud across it from x = 6 to 7 but for a gap at the bottom.
class QueryCommands : public ProgramTest {
protected:
    QueryCommands() {
        folder.write("m.wwmap", R"({"format": "waywright-map", "version": 1,
            "terrains": [{"id": "ground", "symbol": ".", "costs": {"walk": 1}},
                         {"id": "mud", "symbol": "m", "costs": {"walk": 1}}],
            "agentTypes": [{"id": "person", "radius": 0.3, "speed": 1, "modes": ["walk"]}],
            "surfaces": [{"id": "world", "kind": "world", "size": [20, 10],
                          "shapes": [{"id": "bog", "terrain": "mud", "polygon": [[6, 0], [7, 0], [7, 8], [6, 8]]}]}],
            "markers": [{"id": "inn", "place": [16, 2], "tags": ["rest"]},
                        {"id": "bench", "place": [2, 6], "tags": ["rest"]}]})");
    }

    double number(const std::string& arguments, const char* field) { return answer(arguments)[field].get<double>(); }
};

TEST_F(QueryCommands, CostsExclusionsAndTollsComeFromOptionsOrFromAFile) {
    ASSERT_EQ(run("convert m.wwmap m.wwnav"), 0) << err;
    const std::string trip = "path m.wwnav --from 2,2 --to 12,2 ";
    EXPECT_NEAR(number(trip + "--cost mud=3", "cost"), 12, 1e-3);
    EXPECT_NEAR(number(trip + "--cost mud=3 --cost ground=2", "cost"), 21, 1e-3);
    EXPECT_EQ(run(trip + "--cost mud=1,000"), 2);
    EXPECT_GT(number(trip + "--exclude mud --cost mud=3", "length"), 15);
    EXPECT_GT(number(trip + "--exclude mud --mode grid", "length"), 15);
    EXPECT_GT(number(trip + "--toll 10,2,1,100", "length"), 10.2);
    for (const auto& [options, fields] :
         {std::pair("--cost mud=3", R"("costs": {"mud": 3})"),
          {"--exclude mud", R"("exclude": ["mud"])"},
          {"--toll world:10,2,1,100", R"("tolls": [{"at": [10, 2], "radius": 1, "cost": 100}])"}}) {
        folder.write("q", std::string(R"({"from": [2, 2], "to": [12, 2], )") + fields + "}");
        EXPECT_EQ(answer("path m.wwnav --queries q"), answer(trip + options));
    }
    EXPECT_NEAR(number("probe wall m.wwnav --at 5,4 --exclude mud", "distance"), 1, 1e-3);
}

TEST_F(QueryCommands, APathNamesTheGoalThatItChose) {
    EXPECT_EQ(answer("path m.wwmap --from 2,2 --goal 18,2 --goal 9,2")["goal"], 1);
    EXPECT_EQ(answer("path m.wwmap --from 2,2 --goal 9,2 --goal-tag rest")["marker"], "bench");
    EXPECT_FALSE(answer("path m.wwmap --from 2,2 --to 9,2").contains("goal"));
    EXPECT_EQ(run("path m.wwmap --from 14,2 --goal-tag rest"), 0);
    EXPECT_THAT(out, HasSubstr("to marker inn"));
    folder.write("q", R"({"from": [2, 2], "goals": [[18, 2], {"surface": "world", "at": [3, 2]}]})");
    EXPECT_EQ(answer("path m.wwmap --queries q")["goal"], 1);
}

TEST_F(QueryCommands, ReachListsTheGroundAndTheGoals) {
    const json reach = answer("reach m.wwmap --from 14,5 --max-cost 4 --goal-tag rest --goal 14,6 --goal 1,1");
    EXPECT_NEAR(reach["area"].get<double>(), 16 * 3.1416, 5);
    ASSERT_EQ(reach["goals"].size(), 2U);
    EXPECT_EQ(reach["goals"][0]["goal"], 0);
    EXPECT_EQ(reach["goals"][1]["marker"], "inn");
    EXPECT_EQ(reach["areas"][0]["corners"].size(), reach["areas"][0]["costs"].size());
    folder.write("q", R"({"from": [14, 5], "maxCost": 4, "goalTag": "rest", "goals": [[14, 6], [1, 1]]})");
    EXPECT_EQ(answer("reach m.wwmap --queries q --max-cost 1"), reach);
    EXPECT_EQ(run("reach m.wwmap --from 14,5 --max-cost 4 --goal-tag rest"), 0);
    EXPECT_THAT(out, HasSubstr("marker inn: cost 3."));
    EXPECT_EQ(answer("reach m.wwmap --from 0.1,5 --max-cost 4")["reason"]["kind"], "start-blocked");
}

TEST_F(QueryCommands, FleeLeadsAwayFromTheThreat) {
    const json path = answer("flee m.wwmap --from 12,5 --threat 11,5 --max-cost 4");
    EXPECT_LE(path["cost"].get<double>(), 4.01);
    EXPECT_GT(path["legs"][0]["points"].back()[0].get<double>(), 15);
    folder.write("q", R"({"from": [12, 5], "threat": [11, 5]})");
    EXPECT_EQ(answer("flee m.wwmap --queries q --max-cost 4"), path);
}

TEST_F(QueryCommands, ASlideFollowsTheWall) {
    const json slide = answer("probe slide m.wwmap --from 2,2 --to 6.5,5 --exclude mud");
    EXPECT_EQ(slide["blocked"], true);
    EXPECT_NEAR(slide["end"]["at"][0].get<double>(), 5.7, 1e-3);
    EXPECT_NEAR(slide["end"]["at"][1].get<double>(), 5, 1e-3);
    EXPECT_EQ(run("probe slide m.wwmap --from 2,2 --to 9,5"), 0);
    EXPECT_THAT(out, HasSubstr("arrived at (9, 5) on world"));
}

TEST_F(QueryCommands, MistakesAreNamed) {
    const auto expectRefused = [&](const std::string& arguments, const std::string& message) {
        EXPECT_EQ(run(arguments), 2) << arguments;
        EXPECT_THAT(err, HasSubstr(message)) << arguments;
    };
    const std::string trip = "path m.wwmap --from 2,2 --to 12,2 ";
    expectRefused(trip + "--cost mud", "--cost: expected TERRAIN=COST");
    expectRefused(trip + "--cost mud=0", "above 0");
    expectRefused(trip + "--exclude lava", "no terrain \"lava\"");
    expectRefused(trip + "--toll 1,2,3", "RADIUS,COST");
    expectRefused(trip + "--goal 3,3", "--goal");
    expectRefused("reach m.wwmap --from 2,2", "--max-cost");
    expectRefused("flee m.wwmap --from 2,2 --max-cost 3", "--threat");
    for (const auto& [fields, message] : {std::pair(R"("to": [3, 3], "costs": {"mud": -1})", "costs.mud"),
                                          {R"("to": [3, 3], "goals": [[4, 4]])", "or else \"goals\""},
                                          {R"("goals": [])", "no goal"},
                                          {R"("to": [3, 3], "tolls": [{"at": [1, 1]}])", "\"radius\" is missing"}}) {
        folder.write("q", std::string(R"({"from": [2, 2], )") + fields + "}");
        expectRefused("path m.wwmap --queries q", message);
    }
    folder.write("q", R"({"from": [2, 2]})");
    expectRefused("reach m.wwmap --queries q", "\"maxCost\" is missing");
}

} // namespace
} // namespace waywright
