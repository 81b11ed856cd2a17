#include "window_fixture.h"

namespace waywright::editor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class MovementUi : public Ui {
protected:
    const Agent& agent() { return open().map().agents[0]; }

    /// Opens a dialog that has a table, lets `use` work in it, and closes it.
    void inDialog(const char* command, const std::function<void()>& use) {
        window->commands().setKeys(command, {QKeySequence("F9")});
        keyWithDialogs("F9", {[&](QWidget& dialog) {
                           dialog_ = &dialog;
                           table = dialog.findChild<QTableWidget*>();
                           use();
                           clickIn(*dialog.findChild<QWidget*>("close"), {6, 6});
                       }});
    }

    QTableWidgetItem& cellAt(int row, const QString& heading) {
        for (int field = 0; field < table->columnCount(); ++field)
            if (table->horizontalHeaderItem(field)->text() == heading)
                return *table->item(row, field);
        throw std::logic_error("no column " + heading.toStdString());
    }

    /// Replaces a cell's text, without Enter. Returns the placeholder of its editor, if it has one.
    std::optional<QString> typeIn(int row, const QString& heading, const QString& text) {
        clickIn(*table->viewport(), table->visualItemRect(&cellAt(row, heading)).center());
        QTest::keyClick(dialog_->windowHandle(), Qt::Key_F2);
        const auto* editor = qobject_cast<QLineEdit*>(QApplication::focusWidget());
        if (!editor)
            return std::nullopt;
        QTest::keyClick(dialog_->windowHandle(), Qt::Key_Backspace);
        for (const QChar letter : text)
            QTest::keyClick(dialog_->windowHandle(), letter.toLatin1());
        return editor->placeholderText();
    }

    std::optional<QString> enterIn(int row, const QString& heading, const QString& text) {
        std::optional<QString> placeholder = typeIn(row, heading, text);
        if (placeholder)
            QTest::keyClick(dialog_->windowHandle(), Qt::Key_Return);
        QCoreApplication::processEvents();
        return placeholder;
    }

    void showTab(int index) {
        auto* tabs = dialog_->findChild<QTabBar*>();
        clickIn(*tabs, tabs->tabRect(index).center());
    }

    std::string refusal() { return dialog_->findChild<QLabel*>("refusal")->text().toStdString(); }

    QTableWidget* table = nullptr;

private:
    void clickIn(QWidget& widget, QPoint point) {
        QTest::mouseClick(dialog_->windowHandle(), Qt::LeftButton, {}, widget.mapTo(dialog_, point));
        QCoreApplication::processEvents();
    }

    QWidget* dialog_ = nullptr;
};

TEST_F(MovementUi, AnAgentsTraitsAreTypedAndCleared) {
    key("A");
    drag({5.5, 5.5}, {15.5, 5.5});
    showPanel("properties");
    enter("property-ownSpeed", "2,5");
    enter("property-priority", "-3");
    enter("property-arrivalDistance", "2");
    EXPECT_EQ(agent().traits, (AgentTraits{2.5, -3, 2}));
    enter("property-ownSpeed", "0");
    EXPECT_THAT(text("propertyRefusal"), HasSubstr("speed must be positive"));
    for (const char* field : {"property-ownSpeed", "property-priority", "property-arrivalDistance"})
        enter(field, " ");
    EXPECT_EQ(agent().traits, AgentTraits{});
    showPanel("crowd");
    EXPECT_FALSE(child<QLabel>("solverAdvice").isVisible());
    for (int step = 0; step < 3; ++step)
        key("Ctrl+Z");
    EXPECT_THAT(text("solverAdvice"), HasSubstr("only with the mesh solver"));
}

TEST_F(MovementUi, ARefusalBelowASpawnersLongFormIsScrolledIntoView) {
    key("I");
    drag({5.5, 5.5}, {15.5, 5.5});
    showPanel("properties");
    enter("property-ownSpeed", "fast");
    const auto& note = child<QLabel>("propertyRefusal");
    EXPECT_TRUE(QTest::qWaitFor([&] { return note.visibleRegion().boundingRect() == note.rect(); }, 1000));
}

TEST_F(MovementUi, AGoalAreaIsChosenAmongTheMarkersAndAGoalPointReplacesIt) {
    key("Shift+M");
    enter("markerName", "exit");
    drag({20, 10}, {30, 20});
    const QColor plain = colorAt({22.5, 18.5});
    key("A");
    drag({5.5, 15.5}, {5.5, 25.5});
    showPanel("properties");
    choose("property-goalArea", "exit (marker-1)");
    EXPECT_EQ(agent().goalArea, "marker-1");
    EXPECT_NE(colorAt({22.5, 18.5}), plain);
    choose("property-goalArea", "none");
    EXPECT_EQ(agent().goalArea, "");
    key("Ctrl+Z");

    // The old goal point is no longer a handle, so this sets a goal and does not delete one.
    drag({5.5, 25.5}, {5.5, 25.5}, Qt::RightButton);
    EXPECT_EQ(agent().goalArea, "");
    EXPECT_EQ(agent().goal, Place::inWorld({5.5, 25.5}));
    EXPECT_EQ(child<QComboBox>("property-goalArea").currentText(), "none");
}

TEST_F(MovementUi, AFollowDistanceAndACapacityMayBeLeftEmpty) {
    Map map = Map::blank(20, 20);
    map.agents = {{.id = "dog", .start = Place::inWorld({1, 1})}, {.id = "ann", .start = Place::inWorld({5, 1})}};
    map.surfaces.push_back({.id = "raft", .kind = SurfaceKind::Object, .parent = "world", .cells = {2, 2}});
    map.surfaces.edit(1).motion.keys = {{0}, {5, Vec2{9, 0}}};
    show(map);
    open().select({{EntityKind::Agent, "dog"}});
    showPanel("properties");
    enter("property-leader", "ann");
    EXPECT_EQ(child<QLineEdit>("property-distance").text(), "");
    enter("property-distance", "4");
    EXPECT_EQ(agent().behaviour.value().distance, 4);
    enter("property-distance", " ");
    EXPECT_EQ(agent().behaviour.value().distance, std::nullopt);

    open().select({{EntityKind::Surface, "raft"}});
    settle();
    enter("property-capacity", "6");
    enter("property-capacity", "0");
    EXPECT_THAT(text("propertyRefusal"), HasSubstr("capacity must be positive"));
    EXPECT_EQ(open().map().surfaces[1].capacity, 6);
}

TEST_F(MovementUi, TheAgentTypesDialogShowsDefaultsAndTakesValues) {
    constexpr int car = 2;
    inDialog("agent-types", [&] {
        EXPECT_EQ(enterIn(car, "Turning radius", "0"), "2.7");
        EXPECT_EQ(enterIn(car, "Acceleration", "5"), "33.33") << "a type that turns on the spot starts briskly";
        enterIn(car, "Acceleration", "-1");
        EXPECT_THAT(refusal(), HasSubstr("acceleration must be positive"));
        EXPECT_EQ(open().map().agentTypes[car].turningRadius, 0);
        EXPECT_EQ(enterIn(car, "Turning radius", ""), "2.7");
    });
    EXPECT_EQ(open().map().agentTypes[car].acceleration, 5);
    EXPECT_EQ(open().map().agentTypes[car].turningRadius, std::nullopt);
}

TEST_F(MovementUi, TheTerrainsDialogHasATabOfSpeeds) {
    constexpr int water = 6;
    const auto terrain = [&] { return open().map().terrains[water]; };
    inDialog("terrains", [&] {
        typeIn(water, "swim", "4");
        showTab(1);
        EXPECT_THAT(terrain().costs, ElementsAre(ModeCost{"swim", 4}, ModeCost{"sail", 1}));
        EXPECT_EQ(enterIn(water, "swim", "0.4"), "0.5");
        EXPECT_EQ(enterIn(water, "sail", "0.9"), "1");
        EXPECT_EQ(enterIn(water, "walk", "0.4"), std::nullopt);
        enterIn(water, "swim", "2");
        EXPECT_THAT(refusal(), HasSubstr("at most 1"));
        EXPECT_THAT(terrain().speeds, ElementsAre(ModeSpeed{"swim", 0.4}, ModeSpeed{"sail", 0.9}));
        showTab(0);
        enterIn(water, "sail", "");
    });
    EXPECT_THAT(terrain().speeds, ElementsAre(ModeSpeed{"swim", 0.4}));
}

TEST_F(MovementUi, TheFirstPortalRestartsARunOnTheMeshUnlessASolverWasChosen) {
    key("A");
    drag({5.5, 5.5}, {15.5, 5.5});
    const auto addPortalInARun = [&] {
        key("F6");
        key("F6");
        key("K");
        drag({20, 20}, {30, 20});
        key("F6");
        EXPECT_EQ(text("crowdProblem"), "");
        return *open().playback().frame();
    };
    auto& solver = child<QComboBox>("solver");
    EXPECT_EQ(solver.currentText(), "Automatic: grid");
    const draw::CrowdFrame restarted = addPortalInARun();
    EXPECT_EQ(std::pair(restarted.isOnGrid, restarted.stats.steps), std::pair(false, std::int64_t{1}));
    EXPECT_EQ(solver.currentText(), "Automatic: mesh");
    EXPECT_EQ(open().map().crowd.solver, std::nullopt);

    key("Ctrl+Z");
    choose("solver", "Grid: great crowds");
    const draw::CrowdFrame continued = addPortalInARun();
    EXPECT_EQ(std::pair(continued.isOnGrid, continued.stats.steps), std::pair(true, std::int64_t{3}));
    EXPECT_THAT(text("solverAdvice"), HasSubstr("portals"));
    choose("solver", "Automatic: mesh");
    EXPECT_EQ(open().map().crowd.solver, std::nullopt);
}

} // namespace
} // namespace waywright::editor
