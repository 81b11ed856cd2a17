#include "ui/window_fixture.h"

#include <waywright/formats/files.h>
#include <waywright/formats/import.h>

namespace waywright::editor {
namespace {

using testing::HasSubstr;
namespace fs = std::filesystem;

/// Starts with a saved map of 8 by 5 cells open, whose file name has markup and non-ASCII characters.
class FileSafety : public Ui {
protected:
    void SetUp() override {
        Ui::SetUp();
        key("Ctrl+W");
        ASSERT_TRUE(saveMap(blank, file));
        window->files().open(file);
        settle();
    }

    void paint(Vec2 point) {
        key("B");
        click(point);
    }
    bool noticeSays(const QString& words) {
        const QLabel& label = child<QLabel>("diskNotice");
        return QTest::qWaitFor([&] { return label.isVisible() && label.text().contains(words); });
    }
    bool showsNotice() { return child<QLabel>("diskNotice").isVisible(); }
    Map saved() const { return loadMap(file)->map; }
    qsizetype recoveryFiles() const { return QDir(folder.filePath("recovery")).entryList({"*.wwmap"}).size(); }
    bool awaitRecoveryFiles(int count) const {
        return QTest::qWaitFor([&] { return recoveryFiles() == count; }, 30000);
    }

    /// Leaves the recovery files as a crash would, and starts a new window.
    void crash() {
        ASSERT_TRUE(awaitRecoveryFiles(1));
        const fs::path recovery = window->recoveryFolder();
        fs::copy(recovery, root / "left");
        startWindow();
        for (const auto& entry : fs::directory_iterator(root / "left"))
            if (entry.path().extension() != ".lock")
                fs::copy(entry, recovery);
        fs::remove_all(root / "left");
    }

    void answerOffers(std::vector<Reply> replies) {
        const QShortcut offer(QKeySequence("Ctrl+Alt+F12"), window.get(), [&] { window->files().offerRecovered(); });
        keyWithDialogs("Ctrl+Alt+F12", std::move(replies));
        settle();
    }

    const Map blank = Map::blank(8, 5);
    const fs::path root = folder.path().toStdString();
    const fs::path file = root / "Größe <b>地図 1.wwmap";
};

TEST_F(FileSafety, ARecoveryFileLastsAsLongAsTheWorkIsUnsaved) {
    paint({1.5, 1.5});
    ASSERT_TRUE(awaitRecoveryFiles(1));
    EXPECT_TRUE(saved() == blank);
    key("Ctrl+S");
    EXPECT_TRUE(awaitRecoveryFiles(0));
    paint({2.5, 1.5});
    ASSERT_TRUE(awaitRecoveryFiles(1));
    keyWithDialogs("Ctrl+W", {pressButton(QMessageBox::Discard)});
    EXPECT_EQ(recoveryFiles(), 0);
}

TEST_F(FileSafety, WorkThatAnEditorStillHoldsIsNotOffered) {
    paint({1.5, 1.5});
    ASSERT_TRUE(awaitRecoveryFiles(1));
    answerOffers({});
}

TEST_F(FileSafety, RestoredWorkIsUnsavedAndOneUndoLeadsToTheSavedMap) {
    paint({1.5, 1.5});
    const Map painted = open().map();
    crash();
    answerOffers({pressButton(QMessageBox::Cancel)});
    EXPECT_FALSE(window->hasPage());
    answerOffers({pressButton(QMessageBox::Open)});
    EXPECT_THAT(lastMessage, HasSubstr("Größe <b>地図 1.wwmap"));
    EXPECT_TRUE(open().map() == painted);
    EXPECT_TRUE(open().document().modified());
    EXPECT_EQ(open().document().file(), file);
    EXPECT_TRUE(saved() == blank);
    key("Ctrl+Z");
    EXPECT_TRUE(open().map() == blank);
}

TEST_F(FileSafety, AMapThatWasNeverSavedIsRestoredOrDiscarded) {
    show(Map::blank(3, 3));
    paint({1.5, 1.5});
    const Map painted = open().map();
    crash();
    answerOffers({pressButton(QMessageBox::Open)});
    EXPECT_TRUE(open().map() == painted);
    EXPECT_TRUE(open().document().modified());
    crash();
    answerOffers({pressButton(QMessageBox::Discard)});
    EXPECT_EQ(recoveryFiles(), 0);
}

TEST_F(FileSafety, AFailedAutosaveSaysSoUntilOneWorks) {
    writeFile("recovery", "in the way");
    paint({1.5, 1.5});
    EXPECT_TRUE(noticeSays("autosave failed"));
    fs::remove(root / "recovery");
    ASSERT_TRUE(awaitRecoveryFiles(1));
    EXPECT_TRUE(QTest::qWaitFor([&] { return !showsNotice(); }));
}

TEST_F(FileSafety, AFileChangedOnDiskIsReloadedAsOneUndoStep) {
    paint({1.5, 1.5});
    const Map mine = open().map();
    ASSERT_TRUE(saveMap(Map::blank(9, 9), file));
    ASSERT_TRUE(noticeSays("<b>地図 1.wwmap has changed on disk"));
    press("diskOffer");
    EXPECT_TRUE(open().map() == Map::blank(9, 9));
    EXPECT_FALSE(open().document().modified());
    EXPECT_FALSE(showsNotice());
    key("Ctrl+Z");
    EXPECT_TRUE(open().map() == mine);
    EXPECT_TRUE(open().document().modified());
}

TEST_F(FileSafety, ABrokenFileIsNotReloadedAndKeepingMineMakesTheMapUnsaved) {
    ASSERT_TRUE(writeFileAtomically(file, "<<<<<<< HEAD\n"));
    keyWithDialogs("Ctrl+Alt+R", {pressButton(QMessageBox::Ok)});
    EXPECT_THAT(lastMessage, HasSubstr("line 1"));
    ASSERT_TRUE(noticeSays("has changed"));
    press("diskRefusal");
    EXPECT_TRUE(open().document().modified());
    key("Ctrl+S");
    EXPECT_TRUE(saved() == blank);
}

TEST_F(FileSafety, SavingAsksBeforeItOverwritesAnotherProgramsChanges) {
    paint({1.5, 1.5});
    ASSERT_TRUE(saveMap(blank, file));
    key("Ctrl+S");
    ASSERT_FALSE(open().document().modified()) << "the same bytes are no change";
    ASSERT_TRUE(saveMap(Map::blank(9, 9), file, WriteGuard().force()));
    keyWithDialogs("Ctrl+S", {pressButton(QMessageBox::Cancel)});
    EXPECT_TRUE(saved() == Map::blank(9, 9));
    keyWithDialogs("Ctrl+S", {pressButton(QMessageBox::Save)});
    EXPECT_TRUE(saved() == open().map());
    EXPECT_FALSE(showsNotice());
}

TEST_F(FileSafety, AMapWhoseFileIsGoneCountsAsUnsaved) {
    fs::remove(file);
    ASSERT_TRUE(noticeSays("no longer on disk"));
    EXPECT_TRUE(open().document().modified());
    press("diskOffer");
    EXPECT_TRUE(saved() == blank);
}

TEST_F(FileSafety, AChangedSourceOffersToImportAgain) {
    writeFile("cells.csv", "7,7,7\n7,0,7\n");
    const Source source{.file = root / "cells.csv", .zeroIsOpen = false};
    show(ImportedFile::read(source)->toMap(source)->map);
    writeFile("cells.csv", "7,7,7,7\n7,0,7,7\n");
    ASSERT_TRUE(noticeSays("The source cells.csv has changed"));
    press("diskOffer");
    EXPECT_EQ(open().map().world().cells.width(), 4);
    EXPECT_FALSE(showsNotice());
}

TEST_F(FileSafety, AFailedSaveSaysSoAndKeepsBothTheFileAndTheWork) {
    paint({1.5, 1.5});
    fs::permissions(file, fs::perms::owner_read);
    keyWithDialogs("Ctrl+S", {pressButton(QMessageBox::Ok)});
    EXPECT_THAT(lastMessage, HasSubstr("read-only"));
    keyWithDialogs("Ctrl+W", {pressButton(QMessageBox::Cancel)});
    EXPECT_TRUE(saved() == blank);
    EXPECT_TRUE(open().document().modified());
    EXPECT_TRUE(awaitRecoveryFiles(1));
}

TEST_F(FileSafety, ALinkWhoseNameIsNotUtf8IsSavedThrough) {
    const fs::path link = root / "caf\xe9.wwmap";
    fs::create_symlink(file, link);
    key("Ctrl+W");
    window->files().open(link);
    settle();
    paint({1.5, 1.5});
    key("Ctrl+S");
    EXPECT_TRUE(fs::is_symlink(link));
    EXPECT_TRUE(saved() == open().map());
    EXPECT_FALSE(saved() == blank);
}

} // namespace
} // namespace waywright::editor
