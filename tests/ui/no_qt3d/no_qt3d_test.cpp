#include "shell/main_window.h"

#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QSettings>
#include <QTemporaryDir>
#include <gtest/gtest.h>

namespace waywright::editor {

TEST(NoQt3D, BothViewsSayWhyTheyAreOffAndHowToGetThem) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    int argc = 1;
    std::string name = "no_qt3d-tests";
    std::array<char*, 2> argv{name.data(), nullptr};
    const QApplication application(argc, argv.data());
    const QTemporaryDir folder;
    QSettings settings(folder.filePath("settings.ini"), QSettings::IniFormat);
    MainWindow window(settings);
    window.show();
    for (const char* view : {"view-3d", "view-both"}) {
        window.addDocument(Document(Map::blank(8, 8)));
        window.commands().action(view)->trigger();
        window.commands().action("follow")->trigger();
        window.page().reveal({{1, 1}, {2, 2}});
        QCoreApplication::processEvents();
        const auto* notice = window.page().findChild<QLabel*>("sceneOff");
        ASSERT_TRUE(notice && notice->isVisible()) << view;
        EXPECT_TRUE(notice->text().contains("made without Qt3D") && notice->text().contains("install Qt3D")) << view;
    }
}

} // namespace waywright::editor
