#include "program_test.h"

namespace waywright {
namespace {

using testing::HasSubstr;
using testing::Not;

/// On the map that docs/debugging.md walks through.
class Debugging : public ProgramTest {
protected:
    void SetUp() override {
        std::filesystem::copy(WAYWRIGHT_SOURCE_DIR "/docs/storehouse.wwmap", folder / "old.wwmap");
        auto map = nlohmann::json::parse(folder.read("old.wwmap"));
        auto& world = map["surfaces"][0];
        for (const int row : {6, 7, 9, 10})
            world["rows"][row] = world["rows"][row].get<std::string>().replace(12, 2, "..");
        world["shapes"].erase(0);
        map["checks"][1]["id"] = "<cart> & \"yard\"";
        folder.write("new.wwmap", map.dump());
    }
};

TEST_F(Debugging, CheckFailsUntilTheMapIsFixed) {
    EXPECT_EQ(run("check old.wwmap new.wwmap --junit report.xml"), 1);
    EXPECT_THAT(out, HasSubstr("0 of 2 saved checks pass"));
    const std::string report = folder.read("report.xml");
    EXPECT_THAT(report, HasSubstr(R"(<testsuite name="old.wwmap" tests="3" failures="2")"));
    EXPECT_THAT(report, HasSubstr(R"(<testsuite name="new.wwmap" tests="3" failures="0")"));
    EXPECT_THAT(report, HasSubstr("&lt;cart&gt; &amp; &quot;yard&quot;"));
    const auto fixed = answer("check new.wwmap")["maps"][0]["checks"];
    EXPECT_LT(fixed[0]["seconds"], 35);
    EXPECT_EQ(fixed[1]["status"], "found");
    EXPECT_EQ(run("check old.wwmap --junit old.wwmap"), 2);
}

TEST_F(Debugging, DiffListsEditsAndRoutes) {
    EXPECT_EQ(run("diff old.wwmap new.wwmap"), 0);
    EXPECT_THAT(out, HasSubstr("8 cells: wall -> ground, within (12, 6) to (13, 10)"));
    EXPECT_THAT(out, HasSubstr("removed shape \"crates\" on \"world\""));
    EXPECT_THAT(out, HasSubstr("check \"cart-to-yard\" now passes, and its route moves"));
    const auto same = answer("diff old.wwmap old.wwmap");
    EXPECT_TRUE(same["changes"].empty());
    EXPECT_FALSE(same["checks"][1]["changed"]);
}

TEST_F(Debugging, ARecordedRunReplaysAndExplainsAnAgent) {
    ASSERT_EQ(run("simulate old.wwmap --solver grid --steps 30 --record a.wwrun"), 0) << err;
    const auto replayed = answer("replay a.wwrun --frame 3 --why worker-1");
    EXPECT_EQ(replayed["lastFrame"], 30);
    EXPECT_TRUE(replayed["divergedAt"].is_null());
    EXPECT_EQ(replayed["why"]["moves"].size(), 9);

    std::string text = folder.read("a.wwrun");
    folder.write("cut.wwrun", text.substr(0, text.find("{\"frame\": 21") + 5));
    EXPECT_EQ(run("replay cut.wwrun"), 0);
    EXPECT_THAT(err, HasSubstr("cut off: it opens up to frame 20"));
    folder.write("other.wwrun", text.replace(text.find("\"moves\": 8"), 10, "\"moves\": 4"));
    EXPECT_EQ(run("replay other.wwrun"), 1);
    EXPECT_THAT(out, HasSubstr("first diverges at frame 1 of 30"));
}

TEST_F(Debugging, RenderDrawsEachThingAndNeedsNoDisplay) {
    unsetenv("DISPLAY");
    ASSERT_EQ(run("simulate old.wwmap --steps 200 --record a.wwrun"), 0);
    std::set<std::string> pictures;
    for (const std::string options :
         {"", "--overlay levels", "--overlay density", "--heat waiting", "--heat traffic", "--heat clearance",
          "--heat cost --from 2,2", "--heat reach --from 2,2", "--frame 3", "--why worker-1", "--check cart-to-yard",
          "--check cart-to-yard --search-step 4", "--from 2,2 --to 20,2 --mode grid --search-step 50"}) {
        ASSERT_EQ(run("render a.wwrun a.png --size 300 " + options), 0) << err;
        EXPECT_EQ(folder.read("a.png").substr(1, 3), "PNG");
        EXPECT_TRUE(pictures.insert(folder.read("a.png")).second) << options;
    }
    EXPECT_EQ(run("render old.wwmap a.gif"), 2);
    EXPECT_EQ(run("render old.wwmap a.png --heat cost"), 2);
    EXPECT_THAT(err, HasSubstr("needs --from"));
}

TEST_F(Debugging, NamesStayTextInAnSvg) {
    folder.write("lot.wwmap",
                 R"({"format": "waywright-map", "version": 1, "surfaces": [{"id": "w", "kind": "world", "size": [9, 9]},
        {"id": "<b>&", "kind": "lot", "parent": "w", "position": [2, 2], "size": [5, 5]}]})");
    ASSERT_EQ(run("render lot.wwmap a.svg"), 0) << err;
    EXPECT_THAT(folder.read("a.svg"), HasSubstr("&lt;b&gt;&amp;"));
    EXPECT_THAT(folder.read("a.svg"), Not(HasSubstr("<b>")));
}

} // namespace
} // namespace waywright
