#include "window_fixture.h"

#include <waywright/formats/map_file.h>

#ifdef __SANITIZE_ADDRESS__
// Mesa, D-Bus and Qt3D each leak a little once they are started. Exported, or the sanitizer cannot find it.
extern "C" Q_DECL_EXPORT int __lsan_is_turned_off() {
    const char* platform = std::getenv("QT_QPA_PLATFORM");
    return platform && std::string_view(platform) == "xcb";
}
#endif

namespace waywright::editor {
namespace {

/// Runs on a real display, since OpenGL needs one. It needs a process of its own, as CTest gives it: its pixel checks
/// fail after an offscreen test has run in the same process.
class SceneUi : public Ui {
protected:
    const char* platform() const override { return "xcb"; }

    void SetUp() override {
        if (qEnvironmentVariableIsEmpty("DISPLAY"))
            GTEST_SKIP() << "needs an X display, such as the Xvfb that ./dev test starts";
        Ui::SetUp();
    }

    SceneView& scene() { return window->page().scene(); }
    QPoint onScreen(Vec3 point) {
        const Vec2 position = scene().camera().toScreen(point).value();
        return QPointF(position.x, position.y).toPoint();
    }

    /// Waits for the screen to show a colour that passes `test` at a point of the world.
    bool shows(Vec3 point, const std::function<bool(QColor)>& test) {
        return QTest::qWaitFor(
            [&] {
                const QPoint pixel = scene().mapToGlobal(onScreen(point));
                return !scene().busy() &&
                       test(window->screen()->grabWindow(0, pixel.x(), pixel.y(), 1, 1).toImage().pixelColor(0, 0));
            },
            20000);
    }

    void dragInScene(QPoint from, QPoint to, Qt::MouseButton button) {
        QTest::mousePress(scene().sceneWindow(), button, {}, from);
        QTest::mouseMove(scene().sceneWindow(), to);
        QTest::mouseRelease(scene().sceneWindow(), button, {}, to);
        settle();
    }
};

TEST_F(Ui, WithoutOpenGlTheViewSaysWhyAndEditingGoesOn) {
    key("F3");
    EXPECT_THAT(text("sceneOff"), testing::HasSubstr("OpenGL"));
    click({3.5, 3.5});
    EXPECT_TRUE(open().document().modified());
}

bool isWater(QColor color) {
    return color.blue() > color.red() + 50;
}
bool isGround(QColor color) {
    return color.lightness() > 190 && color.red() >= color.blue();
}
bool isWall(QColor color) {
    return color.lightness() > 45 && color.lightness() < 130 && color.hslSaturation() < 60;
}

TEST_F(SceneUi, ShowsWaterWallsFloorsAndAgentsAndTakesThePointer) {
    show(parseMap(R"({"format": "waywright-map", "version": 1,
        "surfaces": [
          {"id": "world", "kind": "world", "rows": ["............", "~~~.........", "~~~.........", "~~~.........",
            "............", "....##......", "....##......", "............"]},
          {"id": "house", "kind": "lot", "parent": "world", "position": [8, 1], "rows": ["...", "...", "..."]},
          {"id": "pool", "kind": "floor", "parent": "house", "elevation": 3, "rows": ["~~~", "~~~", "~~~"]}],
        "agents": [{"id": "ann", "start": [9.5, 6.5], "goal": [1.5, 7.5]}]})")
             ->map);
    key("F4");
    ASSERT_NE(scene().sceneWindow(), nullptr) << text("sceneOff");
    EXPECT_TRUE(shows({1.5, 2.5, 0}, isWater));
    EXPECT_TRUE(shows({6.5, 1.5, 0}, isGround));
    // The wall and the agent stand up, so they hide the ground behind them.
    EXPECT_TRUE(shows({5.2, 4.8, 0}, isWall));
    EXPECT_TRUE(shows({9.5, 6.5, 0.9}, [](QColor color) { return color.hslSaturation() > 120; }));

    EXPECT_TRUE(shows({9.5, 2.5, 0}, isGround));
    key("PgUp");
    EXPECT_TRUE(shows({9.5, 2.5, 3}, isWater));
    key("PgDown");
    EXPECT_TRUE(shows({9.5, 2.5, 0}, isGround));

    key("S");
    dragInScene(onScreen({9.5, 6.5, 0.9}), onScreen({9.5, 6.5, 0.9}), Qt::LeftButton);
    EXPECT_EQ(open().selectedAgent(), "ann");
    EXPECT_FALSE(open().document().modified());

    const double yaw = scene().camera().yaw();
    dragInScene({100, 100}, {300, 100}, Qt::RightButton);
    EXPECT_NE(scene().camera().yaw(), yaw);
    EXPECT_TRUE(shows({1.5, 2.5, 0}, isWater));
    key("Q");
    dragInScene(onScreen({4.5, 1.5, 0}), onScreen({7.5, 7.5, 0}), Qt::LeftButton);
    EXPECT_LT(distance(open().probeSettings().to.value().at, {7.5, 7.5}), 0.1);
    EXPECT_EQ(open().probeResult().paths.at(0).path.status, PathStatus::Found);

    key("Shift+F");
    EXPECT_TRUE(QTest::qWaitFor([&] { return distance(scene().camera().target.xy(), {9.5, 6.5}) < 0.01; }));
}

} // namespace
} // namespace waywright::editor
