#include "program_test.h"

namespace waywright {
namespace {

using testing::HasSubstr;

using Exchange = ProgramTest;

TEST_F(Exchange, LayersShowWhatFlagsWouldDo) {
    folder.write("a.csv", "3,3,7\n3,-1,7\n");
    const auto values = answer("layers a.csv --value 7=street")["layers"][0]["values"];
    const auto seven =
        std::find_if(values.begin(), values.end(), [](const auto& value) { return value["name"] == "7"; });
    ASSERT_NE(seven, values.end());
    EXPECT_EQ((*seven)["count"], 2);
    EXPECT_EQ((*seven)["becomes"], "street");
}

TEST_F(Exchange, ZeroIsReadEitherWayAndSaysWhich) {
    folder.write("a.csv", "0,1\n1,1\n");
    ASSERT_EQ(run("convert a.csv a.txt"), 0);
    EXPECT_THAT(err, HasSubstr("--zero"));
    EXPECT_EQ(folder.read("a.txt"), "01\n11\n");
    ASSERT_EQ(run("convert a.csv a.txt --zero open"), 0);
    EXPECT_EQ(folder.read("a.txt"), "10\n00\n");
}

TEST_F(Exchange, AMapRemembersItsSourceAndItsExports) {
    folder.write("a.csv", "5,6\n6,6\n");
    ASSERT_EQ(run("convert a.csv a.wwmap --value 5=wall --value 6=ground"), 0) << err;
    ASSERT_EQ(run("export a.wwmap --to out.txt"), 0) << err;
    EXPECT_EQ(folder.read("out.txt"), "01\n11\n");
    folder.write("a.csv", "6,6,6\n6,6,5\n");
    ASSERT_EQ(run("import a.wwmap"), 0) << err;
    ASSERT_EQ(run("export a.wwmap"), 0) << err;
    EXPECT_EQ(folder.read("out.txt"), "111\n110\n");
}

TEST_F(Exchange, ExportingToARememberedFileKeepsItsOptionsUnlessNewOnesAreGiven) {
    folder.write("a.txt", "111\n111\n");
    ASSERT_EQ(run("convert a.txt a.wwmap"), 0);
    ASSERT_EQ(run("export a.wwmap --to a.tscn --format godot4-2d --on-save"), 0) << err;
    const std::string map = folder.read("a.wwmap");
    const std::string scene = folder.read("a.tscn");
    ASSERT_EQ(run("export a.wwmap --to a.tscn"), 0) << err;
    EXPECT_EQ(std::pair(folder.read("a.wwmap"), folder.read("a.tscn")), std::pair(map, scene));
    ASSERT_EQ(run("export a.wwmap --to a.tscn --format godot4-3d"), 0) << err;
    EXPECT_THAT(folder.read("a.wwmap"), testing::Not(HasSubstr("onSave")));
}

TEST_F(Exchange, AGuessIsReportedUntilItIsConfirmed) {
    folder.write("a.csv", "5,6\n6,6\n");
    ASSERT_EQ(run("convert a.csv a.wwmap"), 0);
    EXPECT_THAT(err, HasSubstr("guess"));
    ASSERT_EQ(run("check a.wwmap"), 0);
    EXPECT_THAT(out, HasSubstr("guess"));
    ASSERT_EQ(run("import a.wwmap --confirm"), 0);
    ASSERT_EQ(run("check a.wwmap"), 0);
    EXPECT_THAT(out + err, testing::Not(HasSubstr("guess")));
}

TEST_F(Exchange, ImportKeepsARowEditedAsTextAndListsItsConflict) {
    folder.write("a.csv", "5,6,6\n");
    ASSERT_EQ(run("convert a.csv a.wwmap --value 5=wall --value 6=ground"), 0) << err;
    std::string text = folder.read("a.wwmap");
    folder.write("a.wwmap", text.replace(text.find("\"#..\""), 5, "\"#==\""));
    folder.write("a.csv", "6,6,5\n");
    ASSERT_EQ(run("import a.wwmap --dry-run"), 0);
    EXPECT_THAT(err, HasSubstr("conflict: The cell (2, 0)"));
    EXPECT_EQ(folder.read("a.wwmap"), text);
    for (const auto& [flags, row] :
         {std::pair("", "\".==\""), {"--conflicts source", "\".=#\""}, {"--discard-edits", "\"..#\""}}) {
        folder.write("a.wwmap", text);
        ASSERT_EQ(run(std::string("import a.wwmap ") + flags), 0) << err;
        EXPECT_THAT(folder.read("a.wwmap"), HasSubstr(row));
    }
}

TEST_F(Exchange, InfoGivesTheFrameAndTheMarkers) {
    folder.write("a.txt", "11\n11\n");
    EXPECT_EQ(answer("info a.txt")["frame"].dump(), R"({"origin":[0,0,0],"scale":[1,1,1]})");
    folder.write("a.wwmap", R"({"format": "waywright-map", "version": 1,
        "surfaces": [{"id": "world", "kind": "world", "size": [4, 4], "cellSize": 2}],
        "markers": [{"id": "m1", "name": "chest", "place": [1, 2], "tags": ["loot"]}],
        "sources": [{"file": "a.tmx", "cell": [16, 8], "origin": [-4, 2]}]})");
    const auto info = answer("info a.wwmap");
    EXPECT_EQ(info["frame"].dump(), R"({"origin":[-64,16,0],"scale":[8,4,4]})");
    EXPECT_EQ(info["markers"].dump(), R"([{"id":"m1","name":"chest","position":[1,2,0],"tags":["loot"]}])");
    ASSERT_EQ(run("info a.wwmap"), 0);
    EXPECT_THAT(out, HasSubstr(R"(m1: "chest", point at (1, 2), tagged loot)"));
}

TEST_F(Exchange, MistakenFlagsAreNamed) {
    folder.write("a.csv", "5,6\n");
    for (const auto& [arguments, cause] : std::initializer_list<std::pair<const char*, const char*>>{
             {"convert a.csv a.wwmap --value 5=lava", "lava"},
             {"convert a.csv a.tscn --format unreal", "unreal"},
             {"convert a.csv a.obj --agent dragon", "dragon"},
             {"convert a.csv a.wwnav --scale 2", "takes no scale"},
             {"export a.csv", "--to"}}) {
        EXPECT_EQ(run(arguments), 2) << arguments;
        EXPECT_THAT(err, HasSubstr(cause));
    }
}

TEST_F(Exchange, PathReadsABakedFileAndRefusesADamagedOne) {
    folder.write("a.txt", "11111\n00001\n11111\n");
    ASSERT_EQ(run("convert a.txt a.wwnav"), 0);
    const std::string trip = " --from 0.5,0.5 --to 0.5,2.5";
    EXPECT_EQ(answer("path a.wwnav" + trip)["legs"], answer("path a.txt" + trip)["legs"]);
    EXPECT_EQ(answer("path a.wwnav" + trip)["status"], "found");
    std::string bytes = folder.read("a.wwnav");
    bytes.back() ^= 1;
    folder.write("a.wwnav", bytes);
    EXPECT_EQ(run("path a.wwnav" + trip), 2);
    EXPECT_THAT(err, testing::AllOf(HasSubstr("a.wwnav"), HasSubstr("checksum")));
}

} // namespace
} // namespace waywright
