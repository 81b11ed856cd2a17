#include "program_test.h"

namespace waywright {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Guard : public ProgramTest {
protected:
    void SetUp() override { writeMap("a.wwmap"); }

    void writeMap(const fs::path& name, const std::string& fields = "", int width = 4) const {
        fs::create_directories((folder / name).parent_path());
        folder.write(
            name,
            R"({"format": "waywright-map", "version": 1, )" + fields +
                R"("surfaces": [{"id": "world", "kind": "world", "size": [)" + std::to_string(width) +
                R"(, 3]}, {"id": "raft", "kind": "object", "parent": "world", "position": [20, 0], "size": [2, 2]}],
                               "agents": [{"id": "ann", "start": [0.5, 0.5], "goal": [3.5, 2.5]}]})");
    }

    void writeMapExporting(const fs::path& name, const std::string& file) const {
        writeMap(name, R"("exports": [{"file": ")" + file + R"("}], )");
    }

    /// Expects the command to refuse, to name the file, and to leave it as it was.
    void expectSpared(const std::string& arguments, const fs::path& name) {
        SCOPED_TRACE(arguments);
        const bool existed = fs::exists(folder / name);
        const std::string before = folder.read(name);
        EXPECT_EQ(run(arguments), 2);
        EXPECT_THAT(err, testing::AllOf(HasSubstr(name.filename().string()), HasSubstr("--force")));
        EXPECT_EQ(fs::exists(folder / name), existed);
        EXPECT_EQ(folder.read(name), before);
    }
};

struct Writer {
    std::string command; ///< The file's name is appended to it.
    std::string file;
    bool isPortable = true; ///< Whether the file is also recognised as an output on another user's machine.
    bool showsEdits = true;
};

std::vector<Writer> writers() {
    const std::string convert = "convert a.wwmap ";
    return {{convert, "o.wwmap", false},
            {convert, "o.txt", false},
            {convert, "o.csv", false},
            {convert, "o.map", false},
            {convert, "o.scen", false},
            {convert, "o.png"},
            {convert, "o.tmx"},
            {convert, "p.tmj"},
            {convert, "o.tscn"},
            {convert, "o.obj"},
            {convert, "o.json"},
            {convert, "o.navmesh"},
            {convert, "o.glb", true, false},
            {convert, "o.wwnav", true, false},
            {"render --size 32 a.wwmap ", "r.png"},
            {"render --size 32 a.wwmap ", "r.svg"},
            {"simulate a.wwmap --stats ", "s.csv"},
            {"simulate a.wwmap --stats ", "s.json"},
            {"simulate a.wwmap --trace ", "t.jsonl", true, false},
            {"simulate a.wwmap --record ", "r.wwrun", true, false},
            {"check a.wwmap --junit ", "j.xml"},
            {"object save a.wwmap raft ", "o.wwobj", false}};
}

TEST_F(Guard, EveryWriterSparesAUsersFileUnlessForcedAndThenRepeats) {
    for (const Writer& writer : writers()) {
        const std::string command = writer.command + writer.file;
        folder.write(writer.file, "1111\n1111\n");
        expectSpared(command, writer.file);
        EXPECT_EQ(run(command + " --force"), 0) << err;
        EXPECT_NE(folder.read(writer.file), "1111\n1111\n") << command;
        EXPECT_EQ(run(command), 0) << err;
    }
}

TEST_F(Guard, AnEditedOutputIsNoLongerOurs) {
    for (const Writer& writer : writers())
        if (writer.showsEdits) {
            ASSERT_EQ(run(writer.command + writer.file), 0) << err;
            folder.write(writer.file, folder.read(writer.file) + "1\n");
            expectSpared(writer.command + writer.file, writer.file);
        }
}

TEST_F(Guard, AMarkedOutputIsKnownOnAFreshClone) {
    for (const Writer& writer : writers())
        ASSERT_EQ(run(writer.command + writer.file), 0) << err;
    user = "teammate";
    writeMap("a.wwmap", "", 5);
    std::string withReturns;
    for (const char letter : folder.read("o.tscn"))
        withReturns += letter == '\n' ? "\r\n" : std::string(1, letter);
    folder.write("o.tscn", withReturns);
    for (const Writer& writer : writers())
        EXPECT_EQ(run(writer.command + writer.file), writer.isPortable ? 0 : 2) << writer.file << err;
}

TEST_F(Guard, TheLastReleasesOutputsAreKnownUntilTheirToolSavesThem) {
    fs::copy(WAYWRIGHT_SOURCE_DIR "/tests/cli/unsealed", folder.path());
    const auto edited = [&](const char* from, const char* to, const std::string& before, const std::string& after) {
        std::string text = folder.read(from);
        folder.write(to, text.replace(text.find(before), before.size(), after));
        expectSpared(std::string("convert a.wwmap ") + to, to);
    };
    edited("o.tmx", "e.tmx", " orientation", R"( tiledversion="1.8.2" orientation)");
    edited("o.tscn", "e.tscn", "format=3", R"(format=3 uid="uid://b1")");
    edited("o.tscn", "f.tscn", R"([node name="world)", "[node name=\"Lamp\" type=\"OmniLight3D\"]\n[node name=\"world");
    int known = 0;
    for (const Writer& writer : writers())
        if (fs::exists(folder / writer.file)) {
            EXPECT_EQ(run(writer.command + writer.file), 0) << err;
            ++known;
        }
    EXPECT_EQ(known, 10);
}

TEST_F(Guard, AnOutputOfAnotherKindIsSpared) {
    for (const std::string name : {"o.png", "o.csv", "o.json", "o.tmx"})
        ASSERT_EQ(run("convert a.wwmap " + name), 0);
    expectSpared("render a.wwmap o.png", "o.png");
    expectSpared("simulate a.wwmap --stats o.csv", "o.csv");
    expectSpared("simulate a.wwmap --stats o.json", "o.json");
    expectSpared("convert a.wwmap o-terrains.png", "o-terrains.png");
}

TEST_F(Guard, WhatAMapIsMadeFromIsSparedThoughWeWroteIt) {
    for (const std::string name : {"source.tmx", "art.png", "plan.png"})
        ASSERT_EQ(run("convert a.wwmap " + name), 0);
    writeMap("level.wwmap", R"("sources": [{"file": "source.tmx", "linked": ["art.png"]}],
                               "backgrounds": [{"file": "plan.png", "pixelSize": 1}], )");
    fs::create_symlink("source.tmx", folder / "soft.tmx");
    fs::create_hard_link(folder / "source.tmx", folder / "hard.tmx");
    for (const std::string name : {"source.tmx", "art.png", "plan.png", "soft.tmx", "hard.tmx"})
        expectSpared("convert level.wwmap " + name, name);
    for (const std::string name : {"source.tmx", "art.png", "plan.png", "soft.tmx"})
        expectSpared("convert a.wwmap " + name, name);
    expectSpared("convert art.png art.png", "art.png");
}

TEST_F(Guard, ARefusalComesBeforeAnyOtherFile) {
    for (const auto& [command, mine, other] : std::initializer_list<std::array<const char*, 3>>{
             {"convert a.wwmap b.tmx", "b-terrains.png", "b.tmx"},
             {"convert a.wwmap c.tmx", "c.tmx", "c-terrains.png"},
             {"convert a.wwmap d.navmesh", "d.navmesh.json", "d.navmesh"},
             {"simulate a.wwmap --trace t.jsonl --stats s.csv", "s.csv", "t.jsonl"}}) {
        folder.write(mine, "mine");
        expectSpared(command, mine);
        EXPECT_FALSE(fs::exists(folder / other)) << command;
    }
    writeMap("b.wwmap", R"("exports": [{"file": "first.wwnav"}, {"file": "s.csv"}], )");
    expectSpared("export b.wwmap", "s.csv");
    EXPECT_FALSE(fs::exists(folder / "first.wwnav"));
    EXPECT_EQ(run("simulate a.wwmap --trace u.json --stats u.json"), 2);
    EXPECT_EQ(run("simulate a.wwmap --trace u.json --stats nowhere/s.csv"), 2);
    EXPECT_FALSE(fs::exists(folder / "u.json"));
}

TEST_F(Guard, ConvertingOntoAMapWithWorkInItPointsToImport) {
    folder.write("in.csv", "5,6\n6,6\n");
    for (int time = 0; time < 2; ++time)
        ASSERT_EQ(run("convert in.csv level.wwmap --value 5=wall --value 6=ground"), 0) << err;
    ASSERT_EQ(run("export level.wwmap --to level.wwnav"), 0) << err;
    expectSpared("convert in.csv level.wwmap", "level.wwmap");
    EXPECT_THAT(err, HasSubstr("waywright import level.wwmap"));
    // Rewriting a map in place does not make it an output.
    ASSERT_EQ(run("convert level.wwmap level.wwmap"), 0) << err;
    ASSERT_EQ(run("import level.wwmap"), 0) << err;
    expectSpared("convert in.csv level.wwmap", "level.wwmap");
}

TEST_F(Guard, StreamsEmptyFilesAndLinksAreWrittenTo) {
    ASSERT_EQ(run("simulate a.wwmap --trace /dev/stdout --json"), 0) << err;
    EXPECT_THAT(out, testing::AllOf(testing::StartsWith(R"({"step": 0,)"), HasSubstr(R"({"agents": 1,)")));
    ASSERT_EQ(run("check a.wwmap --junit /dev/stdout"), 0) << err;
    EXPECT_THAT(out, testing::AllOf(testing::StartsWith("a.wwmap: "), HasSubstr("</testsuites>")));
    ASSERT_EQ(run("simulate a.wwmap --trace /dev/fd/3 3>&1 >/dev/null | cat"), 0);
    EXPECT_THAT(out, testing::StartsWith(R"({"step": 0,)"));

    folder.write("t.jsonl", "");
    fs::create_symlink("t.jsonl", folder / "link.jsonl");
    ASSERT_EQ(run("simulate a.wwmap --trace link.jsonl"), 0) << err;
    const std::string whole = folder.read("t.jsonl");
    fs::create_hard_link(folder / "t.jsonl", folder / "kept.jsonl");
    ASSERT_EQ(run("simulate a.wwmap --trace link.jsonl --steps 1"), 0) << err;
    EXPECT_TRUE(fs::is_symlink(folder / "link.jsonl"));
    EXPECT_EQ(std::ranges::count(folder.read("t.jsonl"), '\n'), 2);
    EXPECT_EQ(folder.read("kept.jsonl"), whole);
}

TEST_F(Guard, AStrangersMapWritesOnlyInItsOwnProject) {
    for (const char* name : {"other", "got/.config", "got/nested/.git", "got/out"})
        fs::create_directories(folder / name);
    ASSERT_EQ(run("export a.wwmap --to other/nav.wwnav"), 0) << err;
    writeMapExporting("got/mine.wwmap", "out/mine.wwnav");
    ASSERT_EQ(run("export got/mine.wwmap"), 0) << err;
    fs::create_directory_symlink("../other", folder / "got/door");
    fs::create_symlink("../other/new.json", folder / "got/link.json");
    for (const std::string& name :
         std::vector<std::string>{"../other/new.json", "../other/nav.wwnav", folder / "other/new.json", "door/new.json",
                                  "link.json", ".config/new.json", ".new.json", "nested/new.json", "out/mine.wwnav"}) {
        writeMapExporting("got/theirs.wwmap", name);
        expectSpared("export got/theirs.wwmap", fs::path("got") / name);
    }
    fs::create_symlink("../other/new.png", folder / "got/t-terrains.png");
    writeMapExporting("got/theirs.wwmap", "t.tmx");
    expectSpared("export got/theirs.wwmap", "got/t-terrains.png");
}

TEST_F(Guard, AnExportBesideTheMapsFolderSuitsItsAuthorAndTeam) {
    writeMap("maps/b.wwmap");
    fs::create_directories(folder / "game");
    ASSERT_EQ(run("export maps/b.wwmap --to game/nav.wwnav"), 0) << err;
    fs::remove(folder / "game/nav.wwnav");
    EXPECT_EQ(run("export maps/b.wwmap"), 0) << err;

    user = "outsider";
    expectSpared("export maps/b.wwmap", "game/nav.wwnav");
    EXPECT_EQ(run("export maps/b.wwmap --force"), 0) << err;
    EXPECT_EQ(run("export maps/b.wwmap"), 0) << err;
    // Trusting a location does not permit replacing a file that someone else puts there.
    folder.write("game/nav.wwnav", "mine");
    expectSpared("export maps/b.wwmap", "game/nav.wwnav");

    user = "teammate";
    fs::remove(folder / "game/nav.wwnav");
    fs::create_directories(folder / ".git");
    for (int time = 0; time < 2; ++time)
        EXPECT_EQ(run("export maps/b.wwmap"), 0) << err;
}

} // namespace
} // namespace waywright
