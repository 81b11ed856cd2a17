#include "runs.h"
#include "support/scratch_folder.h"

namespace waywright {
namespace {

using testing::HasSubstr;

class RunFile : public testing::TestWithParam<SolverKind> {
protected:
    Recording saveEditedRun() {
        Random random(3);
        Timeline timeline = timelineOf(busyRooms(GetParam()));
        while (timeline.frame() < 60) {
            if (timeline.frame() % 5 == 0)
                editAtRandom(timeline, random);
            timeline.step();
        }
        EXPECT_TRUE(saveRecording(timeline.recording(), folder / "a.wwrun"));
        return timeline.recording();
    }

    ScratchFolder folder;
    Progress progress;
};
INSTANTIATE_TEST_SUITE_P(Recording, RunFile, testing::ValuesIn(solverKinds), nameOfSolver);

TEST_P(RunFile, ReplaysWithItsEdits) {
    const Recording saved = saveEditedRun();
    const auto loaded = valueOf(loadRecording(folder / "a.wwrun"));
    EXPECT_FALSE(loaded.isCutOff);
    EXPECT_EQ(loaded.recording.hashes, saved.hashes);
    EXPECT_EQ(loaded.recording.edits.size(), 12);
    EXPECT_EQ(loaded.recording.lastMap().obstacles, saved.lastMap().obstacles);
    EXPECT_EQ(Timeline::replay(loaded.recording, progress)->divergence(), std::nullopt);
}

TEST_P(RunFile, IsAsciiWhateverTheMapHolds) {
    Map map = busyRooms(GetParam());
    map.data.tags = {"caf\u00e9 \U0001f6aa"};
    ASSERT_TRUE(saveRecording(timelineOf(map, 2).recording(), folder / "a.wwrun"));
    EXPECT_THAT(folder.read("a.wwrun"), HasSubstr(R"(caf\u00e9 \ud83d\udeaa)"));
    EXPECT_EQ(valueOf(loadRecording(folder / "a.wwrun")).recording.map.data.tags, map.data.tags);
}

TEST_P(RunFile, NamesTheFirstFrameThatDiverges) {
    Recording recording = timelineOf(busyRooms(GetParam()), 40).recording();
    Map emptied = recording.map;
    emptied.agents.erase(0);
    recording.edits.push_back({.frame = 17, .map = emptied});
    EXPECT_EQ(Timeline::replay(recording, progress)->divergence(), 18);
}

TEST_P(RunFile, CutAnywhereOpensUpToItsLastWholeFrame) {
    const Recording saved = saveEditedRun();
    const std::string whole = folder.read("a.wwrun");
    for (std::size_t size = 40; size < whole.size() - 1; size += 53) {
        const std::string kept = whole.substr(0, size);
        std::size_t frames = 0;
        for (std::size_t at = 0; (at = kept.find("\"hash\"", at + 1)) != std::string::npos;)
            frames += kept.find('}', at) != std::string::npos ? 1 : 0;
        const auto loaded = loadRecording(folder.write("cut.wwrun", kept));
        if (frames == 0) {
            ASSERT_FALSE(loaded);
            EXPECT_THAT(loaded.error().message(), HasSubstr("cut.wwrun: is cut off before its first frame"));
            continue;
        }
        ASSERT_TRUE(loaded) << loaded.error().message();
        EXPECT_TRUE(loaded->isCutOff);
        EXPECT_THAT(loaded->warnings.at(0), HasSubstr("up to frame " + std::to_string(frames - 1)));
        EXPECT_EQ(loaded->recording.hashes, std::vector(saved.hashes.begin(), saved.hashes.begin() + frames));
    }
}

TEST(RunFiles, ThatAreBrokenNameThePlace) {
    const ScratchFolder folder;
    ASSERT_TRUE(saveRecording(timelineOf(busyRooms(SolverKind::Grid), 5).recording(), folder / "a.wwrun"));
    const auto errorWith = [&](const std::string& sound, const std::string& broken) {
        std::string text = folder.read("a.wwrun");
        return refusalOf(loadRecording(folder.write("b.wwrun", text.replace(text.find(sound), sound.size(), broken))));
    };
    EXPECT_THAT(errorWith("\"version\": 1", "\"version\": 2"), HasSubstr("up to version 1"));
    EXPECT_THAT(errorWith("{\"frame\": 3", "{\"frame\": 4"), HasSubstr("line 5"));
    EXPECT_THAT(errorWith("{\"frame\": 3", "{frame"), HasSubstr("line 5"));
    EXPECT_THAT(errorWith("west2", "west0"), HasSubstr("gives a broken map"));
    EXPECT_THAT(loadRecording(folder.write("c.wwrun", "hello\n")).error().message(),
                HasSubstr("is not a Waywright run"));
}

TEST(RunFiles, OfVersion1OpenWhole) {
    const auto loaded = valueOf(loadRecording(WAYWRIGHT_SOURCE_DIR "/tests/replay/samples/version-1.wwrun"));
    const Recording& recording = loaded.recording;
    EXPECT_FALSE(loaded.isCutOff);
    EXPECT_EQ(recording.hashes.size(), 9);
    ASSERT_EQ(recording.edits.size(), 1);
    EXPECT_EQ(recording.lastMap().world().cells.at({3, 1}), oracle::Wall);
    Progress progress;
    EXPECT_EQ(Timeline::replay(recording, progress)->divergence(), std::nullopt);
}

TEST(RunFiles, ThatDivergeStillOpenWhole) {
    // The sample comes from a release that blocked the cells beside a cliff, so its agent took a wider path.
    const auto loaded = valueOf(loadRecording(WAYWRIGHT_SOURCE_DIR "/tests/replay/samples/version-1-cliffs.wwrun"));
    Progress progress;
    const auto timeline = valueOf(Timeline::replay(loaded.recording, progress));
    EXPECT_NE(timeline.divergence(), std::nullopt);
    const Recording again = timeline.recording();
    EXPECT_EQ(again.map, loaded.recording.map);
    EXPECT_EQ(again.settings, loaded.recording.settings);
    EXPECT_EQ(again.hashes.size(), loaded.recording.hashes.size());
}

} // namespace
} // namespace waywright
