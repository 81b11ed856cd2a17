#include "oracles/random_maps.h"
#include "support/small_town.h"
#include "window_fixture.h"

#include <waywright/bake/bake.h>
#include <waywright/base/random.h>

namespace waywright::editor {
namespace {

constexpr int stepsPerMap = 1000;

/// Shapes that a triangulation finds hard.
Map degenerateShapes() {
    Map map = Map::blank(12, 12);
    const std::vector<Polygon> polygons{{{1, 1}, {11, 1 + 1e-9}, {11, 1 + 2e-9}},            // A sliver.
                                        cornersOf({{2, 3}, {4, 5}}),                         // Twice the same,
                                        cornersOf({{2, 3}, {4, 5}}),                         //
                                        cornersOf({{4, 3}, {6, 5}}),                         // touching on a side,
                                        cornersOf({{6, 5}, {8, 7}}),                         // and at a corner.
                                        {{1, 9}, {5, 9 + 1e-12}, {9, 9 - 1e-12}, {5, 11}},   // Nearly in line.
                                        {{9, 2}, {9, 2}, {12, 2}, {12, 4 + 1e-13}, {12, 4}}, // Repeated points.
                                        {{8, 8}, {11, 11}, {11, 8}, {8, 11}}};               // A bow tie.
    for (std::size_t index = 0; index < polygons.size(); ++index)
        oracle::addShape(map.editWorld(), index % 3 == 2 ? oracle::Street : oracle::Wall, polygons[index]);
    return map;
}

Map startingMap(int seed) {
    switch (seed % 10) {
    case 0:
        return Map::blank(1, 1);
    case 1:
        return oracle::mapOf({"####", "####", "####"});
    case 2:
    case 3:
        return degenerateShapes();
    case 4:
        return oracle::mapOf({".#.#.#", "#.#.#.", ".#.#.#", "#.#.#."});
    case 5:
        return oracle::randomObstacles(seed);
    case 6:
        return oracle::randomTerrain(seed);
    case 7:
        return Map::blank(16, 1);
    default:
        return smallTown();
    }
}

/// Monkey testing: sends random input to the window, mostly without waiting for background work.
class Monkey : public Ui, public testing::WithParamInterface<int> {
protected:
    bool oneIn(int odds) { return random.below(odds) == 0; }

    Vec2 anyPoint() {
        const Vec2 size = open().map().world().gridBounds().size();
        const Vec2 point = Vec2{size.x * random.below(1100), size.y * random.below(1100)} / 1000 - size / 20;
        return oneIn(3) ? Vec2{std::round(point.x), std::round(point.y)} : point;
    }

    void usePointer() {
        QWindow* handle = window->windowHandle();
        const auto onCanvas = [&] {
            const QRect box(canvas().mapTo(window.get(), QPoint(1, 1)), canvas().size() - QSize(2, 2));
            const QPoint point = at(anyPoint());
            return QPoint(std::clamp(point.x(), box.left(), box.right()),
                          std::clamp(point.y(), box.top(), box.bottom()));
        };
        const Qt::MouseButton button = oneIn(8) ? Qt::RightButton : Qt::LeftButton;
        Qt::KeyboardModifiers held;
        for (const auto modifier : {Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier})
            held.setFlag(modifier, oneIn(8));
        const QPoint from = onCanvas();
        const QPoint to = oneIn(2) ? from : onCanvas();
        if (oneIn(15))
            return QTest::mouseDClick(handle, button, held, from);
        QTest::mousePress(handle, button, held, from);
        QTest::mouseMove(handle, to);
        if (oneIn(15))
            giveCommand({"Edit", "Run", "Tools"});
        QTest::mouseRelease(handle, button, held, to);
    }

    /// Triggers a random command from one of these menus. Commands that open a dialog are left out.
    void giveCommand(const QStringList& menus) {
        const QString& menu = menus[random.below(static_cast<int>(menus.size()))];
        window->commands().refresh();
        std::vector<QAction*> actions;
        for (const auto& entry : window->commands().entries())
            if (entry.menu.startsWith(menu) && entry.action->isEnabled() && !entry.command.text.endsWith("…") &&
                entry.section != "views" && entry.command.id != "play")
                actions.push_back(entry.action);
        if (!actions.empty())
            actions[random.below(static_cast<int>(actions.size()))]->trigger();
    }

    void act() {
        const int kind = random.below(20);
        if (kind < 9)
            usePointer();
        else if (kind < 12)
            giveCommand({"Tools"});
        else if (kind < 16)
            giveCommand({"Edit", "Edit", "Map", "Run", "View"});
        else if (kind < 19)
            window->commands().action(std::array{"confirm", "undo", "step"}[kind - 16])->trigger();
        else
            open().set(&ToolSettings::terrain, static_cast<TerrainIndex>(random.below(8)));
        QCoreApplication::processEvents();
    }

    void expectFreshAnswers() {
        window->page().tools().cancel();
        const Map map = open().map();
        const std::string text = mapText(map);
        const Result<LoadedMap> reread = parseMap(text);
        ASSERT_TRUE(reread) << reread.error().message();
        EXPECT_EQ(mapText(reread->map), text);
        const World fresh = bake(map);
        for (int query = 0; query < 3; ++query) {
            open().set(ProbeSettings{.from = Place{map.world().id, anyPoint()},
                                     .to = Place{map.world().id, anyPoint()},
                                     .radius = 0.11 * random.below(4),
                                     .modes = {PathMode::Shortest, PathMode::Grid}});
            const PathQuery asked = open().probedQuery();
            SCOPED_TRACE(testing::Message() << "from " << asked.from.at.x << ',' << asked.from.at.y << " to "
                                            << asked.to.at.x << ',' << asked.to.at.y << " radius "
                                            << open().probedRadius() << " time " << asked.time << " in " << text);
            ASSERT_NO_FATAL_FAILURE(settle());
            for (const TimedPath& shown : open().probeResult().paths)
                expectSame(shown, fresh);
        }
    }

    void expectSame(const TimedPath& shown, const World& fresh) {
        PathQuery query = open().probedQuery();
        query.mode = shown.mode;
        Path expected;
        ASSERT_TRUE(navigator.findPath(fresh, query, expected));
        ASSERT_EQ(nameOf(shown.path.status), nameOf(expected.status)) << nameOf(query.mode);
        if (expected.status != PathStatus::Found)
            return;
        // Across terrains, either may stop within 2% of the least cost.
        const double slack = shown.path.proved && expected.proved ? 1e-4 : 0.02;
        EXPECT_NEAR(shown.path.cost, expected.cost, 1e-6 + slack * expected.cost)
            << nameOf(query.mode) << legsOf(shown.path) << "\nagainst" << legsOf(expected);
    }

    static std::string legsOf(const Path& path) {
        testing::Message text;
        for (const Leg& leg : path.legs) {
            text << "\n  " << leg.surface << ", costing " << leg.cost << ":";
            for (const Vec2 point : leg.points)
                text << " " << point.x << "," << point.y;
            text << ", then \"" << leg.portal << "\" for " << leg.portalCost;
        }
        return text.GetString();
    }

    Random random{static_cast<std::uint64_t>(GetParam())};
    Navigator navigator;
};

TEST_P(Monkey, BreaksNothingAndAllOfItCanBeUndone) {
    Map start = startingMap(GetParam());
    start.markers = {{.id = "spawn", .place = Place::inWorld({0.5, 0.5}), .data = {{"start"}, {{"lives", 3.0}}}},
                     {.id = "zone", .place = Place::inWorld({2, 2}), .area = cornersOf({{-1, -1}, {2, 1}})}};
    window->resize(1000, 640);
    show(start);
    for (int step = 1; step <= stepsPerMap && !HasFailure(); ++step) {
        SCOPED_TRACE(step);
        act();
        if (step % 50 == 0)
            expectFreshAnswers();
    }
    const Map edited = open().map();
    const std::size_t steps = open().document().stepsDone();
    EXPECT_GT(steps, 10U);
    open().document().jumpTo(0);
    EXPECT_TRUE(open().map() == start);
    expectFreshAnswers();
    open().document().jumpTo(steps);
    EXPECT_TRUE(open().map() == edited);
}

INSTANTIATE_TEST_SUITE_P(Seeds, Monkey, testing::Range(0, oracle::trials(10)));

} // namespace
} // namespace waywright::editor
