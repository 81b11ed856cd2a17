#include "edits/references.h"
#include "window_fixture.h"

#include <waywright/formats/map_file.h>

namespace waywright::editor {
namespace {

using testing::HasSubstr;

class Tracing : public Ui {
protected:
    /// White, with a red top left quarter.
    QString writePlan(const QString& name, QSize size = {320, 200}) {
        QImage image(size, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter(&image).fillRect(QRect({}, size / 2), Qt::red);
        image.save(folder.filePath(name));
        return folder.filePath(name);
    }

    void add(const QString& file) { keyWithDialogs("Ctrl+Shift+B", {chooseFile(file)}); }
    const Background& background() { return open().map().backgrounds[0]; }

    bool isRedAt(Vec2 point) {
        const QColor color = colorAt(point);
        return color.red() > color.green() + 60;
    }

    /// Answers the dialog that the action opens.
    void answering(const Reply& reply, const std::function<void()>& action) {
        bool isAnswered = false;
        QTimer watcher;
        QObject::connect(&watcher, &QTimer::timeout, [&] {
            if (QWidget* dialog = QApplication::activeModalWidget(); dialog && !std::exchange(isAnswered, true))
                reply(*dialog);
        });
        watcher.start(10);
        action();
        EXPECT_TRUE(QTest::qWaitFor([&] { return isAnswered; }));
        keyWithDialogs("Shift", {});
    }

    static Reply typing(const QString& distance) {
        return [distance](QWidget& dialog) {
            auto* box = dialog.findChild<QDoubleSpinBox*>("backgroundDistance");
            QTest::keyClicks(box, distance);
            QTest::keyClick(box, Qt::Key_Return);
        };
    }
};

TEST_F(Tracing, TwoPointsSetTheScaleAndTheWorldGrowsInOneStep) {
    const QColor ground = colorAt({50.5, 30.5});
    add(writePlan("plan.png"));
    EXPECT_TRUE(isRedAt({30.5, 18.5}));
    EXPECT_EQ(colorAt({50.5, 30.5}), ground);
    const Map fitted = open().map();

    const Vec2 from{8, 10};
    const Vec2 to{40, 10};
    click(from);
    answering(typing("48"), [&] { click(to); });
    EXPECT_NEAR(background().pixelSize, 0.3, 0.002);
    EXPECT_NEAR(open().map().world().cells.width(), 96, 1);
    EXPECT_NEAR(open().map().world().cells.height(), 60, 1);
    EXPECT_TRUE(isRedAt({46.5, 28.5}));
    EXPECT_FALSE(isRedAt({50.5, 28.5}));

    // The brush is back, and a wall shows through the image.
    const QColor bare = colorAt({10.5, 10.5});
    click({10.5, 10.5});
    click({70.5, 50.5});
    EXPECT_EQ(open().map().world().cells.at({10, 10}), 1);
    EXPECT_LT(colorAt({10.5, 10.5}).lightness(), bare.lightness() - 60);
    for (int step = 0; step < 3; ++step)
        key("Ctrl+Z");
    EXPECT_TRUE(open().map() == fitted);
}

TEST_F(Tracing, MovingFadingHidingAndRemovingAreUndone) {
    add(writePlan("plan.jpg"));
    const Map added = open().map();
    press("moveBackground");
    drag({10, 10}, {20, 15});
    EXPECT_NEAR(background().position.x, 10, 0.1);
    EXPECT_FALSE(isRedAt({5.5, 10.5}));
    EXPECT_TRUE(isRedAt({40.5, 22.5}));
    press("coverBackground");
    EXPECT_NEAR(open().map().world().cells.width(), 74, 1);
    EXPECT_FALSE(child<QPushButton>("coverBackground").isEnabled());

    for (int notch = 0; notch < 2; ++notch)
        QTest::keyClick(&child<QSlider>("backgroundOpacity"), Qt::Key_PageUp);
    EXPECT_DOUBLE_EQ(background().opacity, 0.8);
    press("showBackground");
    EXPECT_FALSE(isRedAt({20.5, 15.5}));
    press("showBackground");
    EXPECT_DOUBLE_EQ(background().opacity, 0.8);
    press("removeBackground");
    EXPECT_FALSE(isRedAt({20.5, 15.5}));
    EXPECT_FALSE(child<QWidget>("backgroundBar").isVisible());
    for (int step = 0; step < 6; ++step)
        key("Ctrl+Z");
    EXPECT_TRUE(open().map() == added);
    EXPECT_TRUE(isRedAt({5.5, 10.5}));
}

TEST_F(Tracing, GrowingLeftwardKeepsTheImageOnItsCells) {
    click({5.5, 5.5});
    add(writePlan("plan.png"));
    press("moveBackground");
    drag({20, 10}, {10.5, 10});
    press("coverBackground");
    EXPECT_EQ(open().map().world().cells.at({15, 5}), 1);
    EXPECT_NEAR(background().position.x, 0.5, 0.1);
}

TEST_F(Tracing, ADroppedPhotographIsTurnedAsItsExifSays) {
    QImageWriter writer(folder.filePath("photo.jpg"));
    writer.write(QImage(writePlan("plan.png", {200, 320})));
    std::string bytes = *readBinaryFile(writer.fileName().toStdString());
    // Orientation 6: a quarter turn clockwise.
    bytes.insert(2, QByteArray::fromHex("ffe10022457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000")
                        .toStdString());
    const QString file = writeFile("turned.jpg", QByteArray::fromStdString(bytes));
    answering(pressButton(QMessageBox::Apply), [&] { dropFile(file); });
    ASSERT_EQ(open().map().backgrounds.size(), 1);
    EXPECT_DOUBLE_EQ(background().pixelSize, 0.2);
    EXPECT_TRUE(isRedAt({60.5, 5.5}));
    EXPECT_FALSE(isRedAt({5.5, 5.5}));
    EXPECT_FALSE(isRedAt({60.5, 30.5}));
}

TEST_F(Tracing, AnImageLiesOnItsFloorAndFollowsIt) {
    Map map = Map::blank(40, 40);
    map.surfaces.push_back({"loft", SurfaceKind::Floor, "world", {{30, 10}, 90, 3}, 1, {16, 10}});
    show(map);
    key("PgUp");
    add(writePlan("plan.png"));
    EXPECT_EQ(background().surface, "loft");
    EXPECT_TRUE(isRedAt({27.5, 13.5}));
    EXPECT_FALSE(isRedAt({22.5, 13.5}));
    key("PgDown");
    EXPECT_FALSE(isRedAt({27.5, 13.5}));
    const EntityRef loft{EntityKind::Surface, "loft"};
    EXPECT_EQ(renameEntity(open().map(), loft, "attic").backgrounds[0].surface, "attic");
    EXPECT_TRUE(deleteEntities(open().map(), {loft}).backgrounds.empty());
}

TEST_F(Tracing, ALargeScanIsShownAtLessDetail) {
    QImage scan(8000, 5000, QImage::Format_Mono);
    scan.setColorTable({qRgb(255, 0, 0), qRgb(255, 255, 255)});
    scan.fill(0);
    scan.save(folder.filePath("scan.png"));
    add(folder.filePath("scan.png"));
    EXPECT_DOUBLE_EQ(background().pixelSize, 0.008);
    EXPECT_TRUE(isRedAt({63.5, 39.5}));
}

TEST_F(Tracing, AMissingDamagedOrHugeImageDoesNoHarm) {
    const std::string plan = *readBinaryFile(writePlan("plan.jpg").toStdString());
    std::string huge = plan;
    huge.replace(huge.find("\xff\xc0") + 5, 4, "\xf0\x01\xf0\x01");
    writeFile("huge.jpg", QByteArray::fromStdString(huge));
    writeFile("text.png", "no image");
    for (const auto& [name, fault] :
         {std::pair("gone.png", "missing"), {"text.png", "PNG or JPEG"}, {"huge.jpg", "limit"}}) {
        Map map = Map::blank(8, 8);
        map.backgrounds.push_back({folder.filePath(name).toStdString()});
        show(map);
        EXPECT_THAT(text("backgroundNote"), HasSubstr(fault));
        window->commands().action("scale-background")->trigger();
        click({1, 1});
        EXPECT_TRUE(open().map() == map);
    }
    keyWithDialogs("Ctrl+Shift+B", {chooseFile(folder.filePath("huge.jpg")), pressButton(QMessageBox::Ok)});
    EXPECT_THAT(lastMessage, HasSubstr("limit"));
    EXPECT_EQ(open().map().backgrounds.size(), 1);
}

} // namespace
} // namespace waywright::editor
