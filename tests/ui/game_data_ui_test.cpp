#include "window_fixture.h"

#include <waywright/formats/map_file.h>

namespace waywright::editor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class GameDataUi : public Ui {
protected:
    void type(const QString& text, QWidget* top = nullptr) {
        for (const QChar letter : text)
            QTest::keyClick((top ? top : window.get())->windowHandle(), letter.toLatin1());
    }

    /// Leaves the text in the field, without Enter.
    void begin(const char* field, const QString& text) {
        auto& box = child<QWidget>(field);
        click(box, {10, box.height() / 2});
        key("Ctrl+A");
        type(text);
    }

    Map saved() const { return loadMap(file.toStdString())->map; }

    const QString file = folder.filePath("map.wwmap");
};

TEST_F(GameDataUi, AMarkerIsPlacedNamedAndGivenTypedProperties) {
    const QColor ground = colorAt({22.5, 18.5});
    key("Shift+M");
    enter("markerName", "shop");
    drag({20, 10}, {30, 20});
    EXPECT_NE(colorAt({22.5, 18.5}), ground);
    enter("tags", "indoor, safe");
    press("addProperty");
    type("gold");
    key("Return");
    enter("dataValue-0", "12");
    choose("dataType-0", "float");
    choose("dataType-0", "int");
    enter("dataValue-0", "many");
    EXPECT_THAT(text("gameDataRefusal"), HasSubstr(R"("many" is not a whole number)"));
    const GameData data{{"indoor", "safe"}, {{"gold", std::int64_t{12}}}};
    keyWithDialogs("Ctrl+S", {chooseFile(file)});
    EXPECT_EQ(saved().markers[0].name, "shop");
    EXPECT_EQ(saved().markers[0].data, data);
    EXPECT_TRUE(child<QLabel>("gameDataRefusal").isVisible());

    press("dataRemove-0");
    EXPECT_TRUE(open().map().markers[0].data.properties.empty());
    key("Ctrl+Z");
    EXPECT_EQ(open().map().markers[0].data, data);
    clickItem("outline", "shop (marker-1)", 1);
    EXPECT_EQ(colorAt({22.5, 18.5}), ground);
}

TEST_F(GameDataUi, ItIsEditedOnSeveralThingsAndWithNoneOnTheMap) {
    key("S");
    enter("tags", "level-1");
    EXPECT_THAT(open().map().data.tags, ElementsAre("level-1"));
    Map map = open().map();
    map.markers = {{.id = "sign", .place = Place::inWorld({5, 5}), .data = {{"old"}, {{"lit", false}}}}};
    map.agents = {{.id = "cook", .start = Place::inWorld({9, 5})}};
    show(map);
    click({30, 30});
    key("Ctrl+A");
    EXPECT_EQ(text("gameDataNote"), "Only some have: old");
    enter("tags", "new");
    press("dataFlag-0");
    EXPECT_THAT(open().map().markers[0].data.tags, ElementsAre("old", "new"));
    EXPECT_EQ(open().map().agents[0].data, (GameData{{"new"}, {{"lit", true}}}));
    EXPECT_EQ(open().map().markers[0].data.properties, open().map().agents[0].data.properties);
}

TEST_F(GameDataUi, TerrainsAndAgentTypesHaveItInTheirDialogs) {
    window->commands().setKeys("terrains", {QKeySequence("F9")});
    window->commands().setKeys("agent-types", {QKeySequence("F10")});
    const Reply tagSecondRow = [this](QWidget& dialog) {
        const auto clickAt = [&](QWidget* widget, QPoint point) {
            QTest::mouseClick(dialog.windowHandle(), Qt::LeftButton, {}, widget->mapTo(&dialog, point));
        };
        auto* table = dialog.findChild<QTableWidget*>();
        clickAt(table->viewport(), table->visualItemRect(table->item(1, 0)).center());
        clickAt(dialog.findChild<QWidget*>("tags"), {6, 6});
        type("loud", &dialog);
        clickAt(dialog.findChild<QWidget*>("close"), {6, 6});
    };
    keyWithDialogs("F9", {tagSecondRow});
    keyWithDialogs("F10", {tagSecondRow});
    EXPECT_THAT(open().map().terrains[1].data.tags, ElementsAre("loud"));
    EXPECT_THAT(open().map().agentTypes[1].data.tags, ElementsAre("loud"));
}

using Typing = GameDataUi;

TEST_F(Typing, SavingKeepsWhatIsInALineANumberOrATableCell) {
    key("S");
    begin("property-stepHeight", "0.5");
    keyWithDialogs("Ctrl+Shift+S", {chooseFile(file)});
    EXPECT_EQ(saved().stepHeight, 0.5);
    begin("tags", "night");
    key("Ctrl+S");
    EXPECT_THAT(saved().data.tags, ElementsAre("night"));
    showPanel("crowd");
    begin("seed", "77");
    key("Ctrl+S");
    EXPECT_EQ(saved().crowd.seed, 77);

    Map map = open().map();
    map.surfaces.push_back({.id = "raft", .kind = SurfaceKind::Object, .parent = "world", .cells = {2, 2}});
    map.surfaces.edit(1).motion.keys = {{0}, {5, Vec2{9, 0}}};
    ASSERT_TRUE(open().document().edit("Add", map));
    open().select({{EntityKind::Surface, "raft"}});
    showPanel("properties");
    auto& keys = child<QTableWidget>("motionKeys");
    const QPoint time = keys.visualItemRect(keys.item(1, 0)).center();
    click(*keys.viewport(), time);
    QTest::mouseDClick(window->windowHandle(), Qt::LeftButton, {}, keys.viewport()->mapTo(window.get(), time));
    type("12");
    key("Ctrl+S");
    EXPECT_EQ(saved().surfaces[1].motion.keys[1].time, 12);
    EXPECT_FALSE(open().document().modified());
}

TEST_F(Typing, ClosingAsksAboutIt) {
    key("S");
    begin("tags", "night");
    keyWithDialogs("Ctrl+W", {pressButton(QMessageBox::Save), chooseFile(file)});
    EXPECT_THAT(saved().data.tags, ElementsAre("night"));

    show(Map::blank(8, 8));
    key("S");
    begin("tags", "day");
    QTimer::singleShot(0, [this] { pressButton(QMessageBox::Cancel)(*QApplication::activeModalWidget()); });
    EXPECT_FALSE(window->close());
    EXPECT_THAT(open().map().data.tags, ElementsAre("day"));
}

TEST_F(Typing, AClickOnAnotherThingLeavesItWithTheFirst) {
    key("T");
    drag({4, 4}, {14, 14});
    begin("property-elevation", "2");
    clickItem("outline", "world");
    EXPECT_EQ(open().map().surfaces[1].pose.elevation, 2);
    EXPECT_THAT(idsOf(open().selection().chosen, EntityKind::Surface), ElementsAre("world"));
}

TEST_F(Typing, ARefusedValueIsStillExplainedAfterSaving) {
    keyWithDialogs("Ctrl+S", {chooseFile(file)});
    key("S");
    begin("property-stepHeight", "tall");
    key("Ctrl+S");
    EXPECT_THAT(text("propertyRefusal"), HasSubstr("tall"));
}

} // namespace
} // namespace waywright::editor
