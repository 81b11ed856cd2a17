#include "window_fixture.h"

#include <waywright/formats/files.h>
#include <waywright/formats/map_file.h>

namespace waywright::editor {
namespace {

class CrowdUi : public Ui {
protected:
    /// Moves down the list with the arrow key.
    void pickNext(const char* choice) {
        QTest::keyClick(&child<QComboBox>(choice), Qt::Key_Down);
        settle();
    }

    void step(int steps) {
        for (int step = 0; step < steps; ++step)
            key("F6");
    }

    const draw::CrowdFrame& frame() { return *open().playback().frame(); }
};

TEST_F(CrowdUi, TheSolverAndItsWeightsAreSavedInTheMapAndWeightsChangeLive) {
    key("A");
    drag({5.5, 5.5}, {15.5, 5.5});
    step(2);
    EXPECT_EQ(frame().agents[0].location.at, (Vec2{7.5, 5.5}));
    enter("r", "4");
    enter("r", "5");
    step(1);
    EXPECT_EQ(frame().stats.steps, 3);

    pickNext("solver");
    EXPECT_TRUE(open().playback().started());
    pickNext("solver");
    EXPECT_EQ(open().map().crowd.solver, SolverKind::Mesh);
    EXPECT_FALSE(open().playback().started());
    step(2);
    EXPECT_DOUBLE_EQ(frame().stats.seconds, 0.1);
    key("Ctrl+Z");
    EXPECT_EQ(child<QComboBox>("solver").currentIndex(), 0);
    EXPECT_EQ(open().map().crowd.r, 5);
    key("Ctrl+Z");
    EXPECT_EQ(open().map().crowd.r, std::nullopt);
}

TEST_F(CrowdUi, AnAgentGoesRoundAPlayerThatIsDraggedIntoItsWayDuringARun) {
    key("A");
    drag({2.5, 8.5}, {18.5, 8.5});
    enter("b", "5");
    key("O");
    drag({10.5, 1.5}, {10.5, 1.5});
    step(2);
    drag({10.5, 1.5}, {10.5, 8.5});
    EXPECT_EQ(frame().stats.steps, 2);
    EXPECT_NEAR(distance(frame().obstacles.at(0).location.at, {10.5, 8.5}), 0, 0.2);
    step(6);
    EXPECT_GE(std::abs(frame().agents[0].location.at.y - 8.5), 2);

    drag({10.5, 8.5}, {10.5, 8.5}, Qt::RightButton);
    EXPECT_TRUE(frame().obstacles.empty());
}

TEST_F(CrowdUi, AClickLocksADoorForTheRunAndNotInTheMap) {
    const Map map = parseMap(R"({"format": "waywright-map", "version": 1, "crowd": {"solver": "mesh"},
        "surfaces": [{"id": "world", "kind": "world", "size": [16, 10]},
                     {"id": "hut", "kind": "lot", "parent": "world", "position": [8, 2], "size": [4, 4]}],
        "portals": [{"id": "door", "kind": "door", "from": {"surface": "world", "at": [8, 4]}, "to": {"surface": "hut", "at": [0, 2]}}],
        "agents": [{"id": "a", "start": [2, 4], "goal": {"surface": "hut", "at": [2, 2]}}]})")
                        ->map;
    show(map);
    key("O");
    step(1);
    EXPECT_EQ(frame().routes.at(0).back().surface, 1);
    drag({8, 4}, {8, 4});
    EXPECT_EQ(frame().routes.at(0).back().surface, 0);
    EXPECT_EQ(mapText(open().map()), mapText(map));
    drag({8, 4}, {8, 4});
    EXPECT_EQ(frame().routes.at(0).back().surface, 1);
}

TEST_F(CrowdUi, ABadAgentIsNamedAndTheRunGoesOnWithoutIt) {
    key("A");
    drag({5.5, 5.5}, {15.5, 5.5});
    key("B");
    drag({3.5, 9.5}, {3.5, 9.5});
    step(1);
    key("A");
    drag({3.5, 9.5}, {8.5, 9.5});
    step(1);
    EXPECT_THAT(text("crowdProblem"), testing::AllOf(testing::HasSubstr("agent-2"), testing::HasSubstr("in a wall")));
    EXPECT_EQ(frame().stats.steps, 2);
}

TEST_F(CrowdUi, ExportsTheStatisticsOfARun) {
    key("A");
    drag({5.5, 5.5}, {7.5, 5.5});
    step(2);
    const QString file = writeFile("other.txt", "").replace("other.txt", "run.csv");
    keyWithDialogs("Ctrl+Shift+E", {chooseFile(file)});
    settle();
    EXPECT_THAT(*readTextFile(file.toStdString()), testing::HasSubstr("agent-1,pedestrian,arrived,,world,7.5,5.5,"));
}

} // namespace
} // namespace waywright::editor
