#include "window_fixture.h"

#include <waywright/formats/map_file.h>

namespace waywright::editor {
namespace {

using testing::HasSubstr;

using OverwritePrompts = Ui;

TEST_F(OverwritePrompts, SaveAsAsksBeforeItReplacesAFile) {
    const QString file = writeFile("theirs.wwmap", "work");
    keyWithDialogs("Ctrl+S", {chooseFile(file), pressButton(QMessageBox::Cancel)});
    EXPECT_THAT(lastMessage, HasSubstr("theirs.wwmap"));
    EXPECT_EQ(contentOf("theirs.wwmap"), "work");
    keyWithDialogs("Ctrl+S", {chooseFile(file), pressButton(QMessageBox::Yes)});
    EXPECT_THAT(contentOf("theirs.wwmap"), HasSubstr("waywright-map"));
    click({1.5, 1.5});
    keyWithDialogs("Ctrl+S", {});
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(OverwritePrompts, AnExportAsksAboutASideFileAndAboutOneEditedSince) {
    writeFile("out-terrains.png", "art");
    keyWithDialogs("Ctrl+E", {exportAs("out.tmx"), pressButton(QMessageBox::Cancel)});
    EXPECT_THAT(lastMessage, HasSubstr("out-terrains.png"));
    EXPECT_EQ(contentOf("out-terrains.png"), "art");
    EXPECT_EQ(contentOf("out.tmx"), "missing");

    keyWithDialogs("Ctrl+E", {exportAs("out.txt")});
    keyWithDialogs("Ctrl+E", {exportAs("out.txt")});
    writeFile("out.txt", "101\n");
    keyWithDialogs("Ctrl+Alt+E", {pressButton(QMessageBox::No)});
    EXPECT_THAT(lastMessage, HasSubstr("changed"));
    EXPECT_EQ(contentOf("out.txt"), "101\n");
    keyWithDialogs("Ctrl+Alt+E", {pressButton(QMessageBox::Yes)});
    EXPECT_THAT(contentOf("out.txt"), testing::StartsWith("1111"));
}

TEST_F(OverwritePrompts, StatisticsAndRunsAskToo) {
    Map map = Map::blank(8, 8);
    map.agents.push_back({.id = "a", .start = Place::inWorld({0.5, 0.5}), .goal = Place::inWorld({6.5, 6.5})});
    show(map);
    key("F6");
    for (const auto& [keys, name] : {std::pair("Ctrl+Shift+E", "mine.csv"), {"Ctrl+Shift+R", "mine.wwrun"}}) {
        const QString file = writeFile(name, "1,0\n");
        keyWithDialogs(keys, {chooseFile(file), pressButton(QMessageBox::Cancel)});
        EXPECT_EQ(contentOf(name), "1,0\n");
        keyWithDialogs(keys, {chooseFile(file), pressButton(QMessageBox::Yes)});
        const QString written = name;
        EXPECT_TRUE(QTest::qWaitFor([&] { return contentOf(written).size() > 20; }));
        keyWithDialogs(keys, {chooseFile(file)});
    }
}

TEST_F(OverwritePrompts, SavingAStrangersMapWritesNothingOutsideItsFolderUnasked) {
    QDir(folder.path()).mkdir("got");
    writeFile("package.json", "{}");
    window->files().open(writeFile("got/a.wwmap", R"({"format": "waywright-map", "version": 1,
        "surfaces": [{"id": "world", "kind": "world", "size": [2, 1]}],
        "exports": [{"file": "near.txt", "onSave": true}, {"file": "../package.json", "onSave": true},
                    {"file": "../far.txt", "onSave": true}]})")
                             .toStdString());
    settle();
    keyWithDialogs("Ctrl+S", {pressButton(QMessageBox::Cancel)});
    EXPECT_THAT(lastMessage, testing::AllOf(HasSubstr("package.json"), HasSubstr("outside"), HasSubstr("exists")));
    EXPECT_EQ(contentOf("got/near.txt"), "missing");
    keyWithDialogs("Ctrl+S", {pressButton(QMessageBox::No), pressButton(QMessageBox::No)});
    EXPECT_EQ(contentOf("got/near.txt"), "11\n");
    EXPECT_EQ(contentOf("far.txt"), "missing");
    keyWithDialogs("Ctrl+S", {pressButton(QMessageBox::No), pressButton(QMessageBox::Yes)});
    click({0.5, 0.5});
    keyWithDialogs("Ctrl+S", {pressButton(QMessageBox::No)});
    EXPECT_EQ(contentOf("far.txt"), "01\n");
    EXPECT_EQ(contentOf("package.json"), "{}");
}

TEST_F(OverwritePrompts, AnAuthorsOwnExportIsNeverAskedAbout) {
    QDir(folder.path()).mkdir("maps");
    keyWithDialogs("Ctrl+E", {exportAs("nav.txt", true)});
    click({0.5, 0.5});
    keyWithDialogs("Ctrl+S", {chooseFile(folder.filePath("maps/a.wwmap"))});
    EXPECT_THAT(contentOf("nav.txt"), testing::StartsWith("011"));
    click({1.5, 0.5});
    keyWithDialogs("Ctrl+Shift+S", {chooseFile(folder.filePath("maps/b.wwmap"))});
    EXPECT_THAT(contentOf("nav.txt"), testing::StartsWith("001"));
}

} // namespace
} // namespace waywright::editor
