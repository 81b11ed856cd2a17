#include "program_test.h"

namespace waywright {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Commands : public ProgramTest {
protected:
    Commands() {
        folder.write("ring.txt", "11111\n11011\n11111\n");
        folder.write("river.wwmap", R"({"format": "waywright-map", "version": 1,
            "surfaces": [{"id": "world", "kind": "world", "rows": ["..~~..", "..~~..", "..~~..", "..~~.."]},
                         {"id": "bridge", "kind": "object", "parent": "world", "position": [2, 0], "size": [2, 2]}],
            "portals": [
              {"id": "west", "from": {"surface": "world", "at": [2, 1]}, "to": {"surface": "bridge", "at": [0, 1]}},
              {"id": "east", "from": {"surface": "world", "at": [4, 1]}, "to": {"surface": "bridge", "at": [2, 1]}}]})");
    }
};

TEST_F(Commands, EachHasHelpWithAnExample) {
    for (const std::string command :
         {"info", "convert", "path", "simulate", "replay", "check", "diff", "render", "reach", "flee", "probe",
          "probe raycast", "probe slide", "object", "object place"}) {
        EXPECT_EQ(run(command + " --help"), 0);
        EXPECT_THAT(out, HasSubstr("  waywright " + command + " "));
    }
    EXPECT_EQ(run("--version"), 0);
    EXPECT_THAT(out, testing::MatchesRegex("waywright [0-9.]+\n"));
}

TEST_F(Commands, BadUsageAndInputExitWithTwo) {
    folder.write("q.jsonl", R"({"from": [1, 1], "to": [2, 2], "agent": "dragon"})");
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "--help"},
        {"inof ring.txt", "\"inof\""},
        {"info", "MAP"},
        {"info ring.txt --jsno", "--jsno"},
        {"info none.txt", "none.txt: cannot read it"},
        {"info ring.txt --agent dragon", "dragon"},
        {"convert ring.txt ring.xyz", "ring.xyz: the extension"},
        {"convert ring.txt none/ring.map", "cannot write it"},
        {"path ring.txt --from 1,1", "--to"},
        {"path ring.txt --from 1 --to 2,2", "--from: expected X,Y"},
        {"path ring.txt --from 1,1 --to 2,2 --radius nan", "--radius: expected a number"},
        {"path ring.txt --from 1,1 --to 2,2 --mode best", "fast|shortest"},
        {"path ring.txt --queries q.jsonl", "q.jsonl: line 1"},
        {"probe wall ring.txt --at moon:1,1", "moon"},
    };
    for (const auto& [arguments, message] : cases) {
        EXPECT_EQ(run(arguments), 2) << arguments;
        EXPECT_THAT(err, HasSubstr(message)) << arguments;
        EXPECT_EQ(out, "") << arguments;
    }
}

#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_F(Commands, RunningOutOfMemoryExitsWithTwo) {
    folder.write("vast.wwmap", R"({"format": "waywright-map", "version": 1,
        "surfaces": [{"id": "world", "kind": "world", "size": [4096, 4096]}]})");
    const std::string line = "cd '" + folder.path().string() +
                             "' && ulimit -d 100000 && '" WAYWRIGHT_PROGRAM
                             "' path vast.wwmap --from 1,1 --to 4000,4000 --mode grid 2>stderr";
    const int status = std::system(line.c_str());
    EXPECT_EQ(WIFEXITED(status) ? WEXITSTATUS(status) : -1, 2);
    EXPECT_EQ(folder.read("stderr"), "waywright: out of memory\n");
}
#endif

TEST_F(Commands, InfoNamesGoalAreasAndCapacities) {
    folder.write("a.wwmap", R"({"format": "waywright-map", "version": 1,
        "surfaces": [{"id": "world", "kind": "world", "size": [8, 4]},
                     {"id": "lift", "kind": "object", "parent": "world", "size": [2, 2], "capacity": 3,
                      "motion": {"keys": [{"time": 0}, {"time": 5, "elevation": 3}]}}],
        "markers": [{"id": "exit", "place": [6, 2]}], "agents": [{"id": "a", "start": [4, 2], "goalArea": "exit"}]})");
    const json info = answer("info a.wwmap");
    EXPECT_EQ(json({info["agents"][0]["goalArea"], info["surfaces"][1]["capacity"]}), json({"exit", 3}));
    EXPECT_EQ(run("info a.wwmap"), 0);
    EXPECT_THAT(out, testing::AllOf(HasSubstr("-> marker exit"), HasSubstr("carries 3")));
}

TEST_F(Commands, InfoSumsAllSurfaces) {
    const json info = answer("info river.wwmap");
    EXPECT_EQ(info["width"], 6);
    EXPECT_EQ(info["height"], 4);
    EXPECT_EQ(info["groups"], 3);
    EXPECT_EQ(info["triangles"],
              info["surfaces"][0]["triangles"].get<int>() + info["surfaces"][1]["triangles"].get<int>());
    EXPECT_EQ(answer("info river.wwmap --agent swimmer")["groups"], 2);
    EXPECT_EQ(run("info river.wwmap"), 0);
    EXPECT_THAT(out, HasSubstr("west: walk, world <-> bridge"));
}

TEST_F(Commands, ConvertNotesWhatIsLost) {
    EXPECT_EQ(run("convert river.wwmap river.TXT"), 0);
    EXPECT_EQ(folder.read("river.TXT"), "110011\n110011\n110011\n110011\n");
    EXPECT_THAT(err, HasSubstr("portals"));
}

TEST_F(Commands, SimulateTracesEachStepAndNamesWhoDidNotArrive) {
    folder.write("lanes.wwmap", R"({"format": "waywright-map", "version": 1,
        "surfaces": [{"id": "world", "kind": "world", "rows": ["....", "####", ".#.."]}],
        "agents": [{"id": "free", "start": [0.5, 0.5], "goal": [3.5, 0.5]},
                   {"id": "walled", "start": [0.5, 2.5], "goal": [3.5, 2.5]}]})");
    const json summary = answer("simulate lanes.wwmap --solver paper --trace trace.jsonl");
    EXPECT_EQ(summary["arrived"], 1);
    EXPECT_EQ(summary["length"], 3);
    EXPECT_EQ(summary["unfinished"][0]["id"], "walled");
    EXPECT_EQ(summary["unfinished"][0]["state"], "cut-off");
    EXPECT_THAT(folder.read("trace.jsonl"), HasSubstr(R"({"step": 2, "at": [[2.5, 0.5], [0.5, 2.5]]})"));
}

TEST_F(Commands, SimulateUsesTheSavedSolverLocksDoorsAndWritesStatistics) {
    folder.write("hut.wwmap", R"({"format": "waywright-map", "version": 1, "crowd": {"solver": "mesh", "dt": 0.1},
        "surfaces": [{"id": "world", "kind": "world", "size": [12, 6]},
                     {"id": "hut", "kind": "lot", "parent": "world", "position": [7, 1], "size": [4, 4]}],
        "portals": [{"id": "door", "kind": "door", "from": {"surface": "world", "at": [7, 3]}, "to": {"surface": "hut", "at": [0, 2]}}],
        "agents": [{"id": "guest", "start": [1, 3], "goal": {"surface": "hut", "at": [2, 2]}}]})");
    const json open = answer("simulate hut.wwmap --trace trace.jsonl --stats run.json");
    EXPECT_EQ(open["solver"], "mesh");
    EXPECT_EQ(open["arrived"], 1);
    EXPECT_THAT(folder.read("trace.jsonl"), HasSubstr(R"("surface": ["door"])"));
    EXPECT_NEAR(json::parse(folder.read("run.json"))["journeys"][0]["arrivedAt"], 8 / 1.4, 0.8);

    const json locked = answer("simulate hut.wwmap --lock door@10 --steps 100 --stats run.csv");
    EXPECT_EQ(locked["replans"], 1);
    EXPECT_THAT(folder.read("run.csv"), HasSubstr("guest,pedestrian,cut-off,"));
    EXPECT_EQ(answer("simulate hut.wwmap --solver grid --steps 7")["seconds"], 5);
}

TEST_F(Commands, PathTakesItsQueryFromOptions) {
    const json path = answer("path ring.txt --from 0,1.5 --to world:5,1.5 --radius 0");
    EXPECT_NEAR(path["length"].get<double>(), 1 + 2 * std::hypot(2, 0.5), 1e-6);
    EXPECT_EQ(answer("path ring.txt --from 1,1 --to -4,-.5")["status"], "invalid");
    EXPECT_EQ(answer("path river.wwmap --from 1,1 --to 5,1 --lock west --mode exists"),
              json({{"status", "unreachable"}}));
    EXPECT_EQ(run("path river.wwmap --from 1,1 --to 5,1"), 0);
    EXPECT_THAT(out, testing::AllOf(HasSubstr("found: length"), HasSubstr("through west")));
}

TEST_F(Commands, PathAnswersAFileInOrder) {
    folder.write("q.jsonl",
                 "{\"from\": [1, 1], \"to\": [5, 1], \"note\": 1}\r\n{\"from\": [3, 3], \"to\": [5, 1]}\r\n");
    EXPECT_EQ(run("path river.wwmap --queries - --mode exists --json <q.jsonl"), 0);
    EXPECT_EQ(out, "{\"status\": \"found\"}\n{\"status\": \"invalid\"}\n");
    EXPECT_THAT(err, HasSubstr("\"note\""));
}

TEST_F(Commands, CheckFailsOnErrorsAndNamesThem) {
    folder.write("lost.wwmap", R"({"format": "waywright-map", "version": 1,
        "surfaces": [{"id": "world", "kind": "world", "rows": ["..#"]}],
        "agents": [{"id": "ann", "start": [0.5, 0.5], "goal": [2.5, 0.5]}]})");
    EXPECT_EQ(answer("check ring.txt")["passed"], true);
    EXPECT_EQ(run("check ring.txt lost.wwmap"), 1);
    EXPECT_THAT(out, testing::ContainsRegex("lost.wwmap: error .*ann.*goal-in-wall"));
    EXPECT_EQ(run("check none.txt lost.wwmap"), 2);
}

TEST_F(Commands, ProbesTheGround) {
    EXPECT_NEAR(answer("probe wall ring.txt --at 1.75,1.5")["distance"].get<double>(), 0.25, 1e-6);
    EXPECT_NEAR(answer("probe nearest ring.txt --at 2.1,1.5")["at"][0].get<double>(), 1.7, 0.01);
    EXPECT_NEAR(answer("probe nearest ring.txt --at -1,1.5")["at"][0].get<double>(), 0.3, 0.01);
    EXPECT_EQ(answer("probe nearest ring.txt --at 2.5,1.5 --within 0.1")["found"], false);
    EXPECT_NEAR(answer("probe raycast ring.txt --from 1,1.5 --to 4,1.5")["at"][0].get<double>(), 1.7, 0.01);
    const json drawn = answer("probe random river.wwmap --at 1,1 --seed 5");
    EXPECT_LT(drawn["at"][0].get<double>(), 2);
    EXPECT_EQ(answer("probe random river.wwmap --at 1,1 --seed 5"), drawn);
    EXPECT_NE(answer("probe random river.wwmap --at 1,1 --seed 6"), drawn);
}

TEST_F(Commands, APlacedObjectCanBeCrossed) {
    ASSERT_EQ(run("object save river.wwmap bridge bridge.wwobj"), 0) << err;
    EXPECT_EQ(answer("object place river.wwmap bridge.wwobj two.wwmap --at 4,4 --rotation -180")["id"], "bridge-2");
    const json path = answer("path two.wwmap --from 1,3 --to 5,3 --radius 0");
    EXPECT_EQ(path["legs"][1]["surface"], "bridge-2");
    EXPECT_NEAR(path["cost"].get<double>(), 4, 1e-6);
}

} // namespace
} // namespace waywright
