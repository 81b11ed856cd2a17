#include "document/pick_shape.h"
#include "editor_fixture.h"
#include "edits/lots.h"
#include "edits/palette.h"
#include "edits/properties.h"

#include <waywright/draw/markers.h>

namespace waywright::editor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

class Markers : public Editing {
protected:
    Markers() { load(Map::blank(40, 30)); }
    const Marker& last() const { return open.map().markers.back(); }
    Box bounds() const { return Box::around(draw::pointsOf(open.posedMap(), last())); }
};

TEST_F(Markers, AClickIsAPointADragABoxAndClicksAPolygon) {
    open.set(&ToolSettings::markerName, "spawn");
    drag(markerTool, {{3.2, 4.9}});
    EXPECT_EQ(last(), (Marker{"marker-1", "spawn", Place::inWorld({3.5, 4.5})}));
    drag(markerTool, {{10.1, 10.1}, {13.9, 12.2}});
    EXPECT_EQ(last().place, (Place{"world", {12, 11}}));
    EXPECT_THAT(last().area, UnorderedElementsAre(Vec2{-2, -1}, Vec2{2, -1}, Vec2{2, 1}, Vec2{-2, 1}));
    open.set(&ToolSettings::polygonMarkers, true);
    clickAlong(markerTool, {{20, 2}, {26, 2}, {22, 4}, {20, 8}});
    EXPECT_THAT(draw::pointsOf(open.posedMap(), last()),
                ElementsAre(Vec2{20, 2}, Vec2{26, 2}, Vec2{22, 4}, Vec2{20, 8}));
    EXPECT_EQ(open.document().stepsDone(), 4U);
}

TEST_F(Markers, AnAreaIsMovedTurnedReshapedFlippedAndCopied) {
    drag(markerTool, {{10, 10}, {16, 12}});
    drag(selectTool, {{12, 11}, {14, 12}});
    EXPECT_EQ(bounds(), (Box{{12, 11}, {18, 13}}));
    ASSERT_TRUE(reorient(open, Reorientation::RotateRight, false));
    EXPECT_EQ(bounds(), (Box{{14, 9}, {16, 15}}));
    drag(selectTool, {{16, 15}, {20, 15}});
    EXPECT_THAT(draw::pointsOf(open.posedMap(), last()), testing::Contains(Vec2{20, 15}));
    ASSERT_TRUE(reorient(open, Reorientation::FlipVertical, false));
    EXPECT_THAT(draw::pointsOf(open.posedMap(), last()), testing::Contains(Vec2{20, 9}));
    const Marker original = last();
    ASSERT_TRUE(duplicateSelection(open));
    EXPECT_EQ(last().area, original.area);
    EXPECT_EQ(last().name, original.id);
    ASSERT_TRUE(deleteSelection(open));
    EXPECT_THAT(open.map().markers, ElementsAre(original));
}

TEST_F(Markers, TheyBelongToTheLotThatHoldsThemWhole) {
    drag(lotTool, {{4, 4}, {14, 12}});
    drag(markerTool, {{2, 2}, {16, 14}});
    const Marker zone = last();
    EXPECT_EQ(zone.place.surface, "world");
    drag(markerTool, {{5, 5}, {9, 7}});
    EXPECT_EQ(last().place.surface, "lot");
    drag(selectTool, {{12, 10}, {32, 10}});
    EXPECT_THAT(idsOf(open.selection().chosen, EntityKind::Surface), ElementsAre("lot")) << "picked through the zone";
    EXPECT_EQ(bounds(), (Box{{25, 5}, {29, 7}}));
    ASSERT_TRUE(reorient(open, Reorientation::RotateRight, false));
    EXPECT_EQ(bounds().size(), (Vec2{2, 4}));
    EXPECT_EQ(open.map().markers[0], zone);
    drag(selectTool, {bounds().centre(), bounds().centre() + Vec2{0, 15}});
    EXPECT_EQ(last().place.surface, "world");
    EXPECT_EQ(bounds().size(), (Vec2{2, 4}));
}

TEST_F(Markers, AHiddenOneIsNeitherDrawnNorPicked) {
    drag(markerTool, {{3.5, 4.5}});
    open.select({});
    open.set(&Selection::hidden, {{EntityKind::Marker, "marker-1"}});
    drag(selectTool, {{3.5, 4.5}});
    EXPECT_TRUE(open.selection().chosen.empty());
    EXPECT_TRUE(open.posedMap().map().markers.empty());
}

TEST_F(Markers, GameDataStaysOnEverythingThroughEditsAndCopies) {
    drag(lotTool, {{4, 4}, {14, 12}});
    drag(portalTool, {{9, 12}});
    drag(boxTool, {{2, 16}, {6, 20}});
    drag(agentTool, {{8, 16}});
    drag(spawnerTool, {{10, 16}, {10, 20}});
    drag(obstacleTool, {{12, 16}});
    drag(markerTool, {{12, 18}, {15, 20}});
    const GameData data{{"kept"}, {{"gold", std::int64_t{3}}}};
    selectAll(open, true);
    load(*changeGameData(open.map(), open.selection().chosen, [&](GameData& each) { return each = data, Result<>(); }));
    ASSERT_TRUE(nudgeSelection(open, {1, 0}));
    load(*reshapeSurface(open.posedMapWithHidden(), 1, cornersOf({{5, 3}, {17, 12}})));
    ASSERT_TRUE(duplicateSelection(open));
    ASSERT_TRUE(reorient(open, Reorientation::RotateLeft, false));
    selectAll(open, true);
    const auto all = gameDataOf(open.map(), open.selection().chosen);
    EXPECT_EQ(all.size(), 14U);
    EXPECT_THAT(all, testing::Each(testing::Pointee(data)));
}

PropertyValue after(PropertyValue value, const DataChange& change) {
    GameData data{{}, {{"p", std::move(value)}}};
    const Result<> changed = change(data);
    return changed ? data.properties[0].value : PropertyValue("refused: " + changed.error().message());
}

auto isRefused(const char* words) {
    return testing::VariantWith<std::string>(testing::AllOf(testing::StartsWith("refused"), HasSubstr(words)));
}

TEST(CustomProperties, TextIsReadAsThePropertysType) {
    const auto typed = [](PropertyValue old, const char* text) {
        return after(std::move(old), setCustomProperty("p", PropertyType::String, text));
    };
    EXPECT_EQ(typed(std::int64_t{0}, " 9007199254740993"), PropertyValue(std::int64_t{9007199254740993}));
    EXPECT_EQ(typed(std::int64_t{0}, "100"), PropertyValue(std::int64_t{100}));
    EXPECT_EQ(typed(0.0, "0,125"), PropertyValue(0.125));
    EXPECT_EQ(typed(std::string(), " 7 "), PropertyValue(std::string(" 7 ")));
    EXPECT_EQ(typed(JsonText{"[]"}, "[1,2]"), PropertyValue(JsonText{"[1, 2]"}));
    EXPECT_THAT(typed(std::int64_t{0}, "2.5"), isRefused(R"(property "p": "2.5" is not a whole number)"));
    EXPECT_THAT(typed(std::int64_t{0}, "99999999999999999999"), isRefused("64 bits"));
    EXPECT_THAT(typed(0.0, "inf"), isRefused("not a number"));
    EXPECT_THAT(typed(JsonText{"[]"}, "[1,"), isRefused("list or object"));
    EXPECT_THAT(typed(JsonText{"[]"}, "3"), isRefused("list or object"));
}

TEST(CustomProperties, ANewTypeKeepsTheValueOrIsRefused) {
    using enum PropertyType;
    const auto as = [](PropertyValue old, PropertyType type) {
        return after(std::move(old), retypeCustomProperty("p", type));
    };
    EXPECT_EQ(as(std::string("12"), Int), PropertyValue(std::int64_t{12}));
    EXPECT_EQ(as(30.0, Int), PropertyValue(std::int64_t{30}));
    EXPECT_EQ(as(true, Float), PropertyValue(1.0));
    EXPECT_EQ(as(0.1234567891, String), PropertyValue(std::string("0.1234567891")));
    EXPECT_EQ(as(std::string(), Json), PropertyValue(JsonText{"[]"}));
    EXPECT_THAT(as(2.5, Int), isRefused("whole"));
    EXPECT_THAT(as(std::string("key"), Bool), isRefused("neither"));
}

TEST(CustomProperties, SeveralThingsShowWhatTheyShareAndKeepTheRest) {
    GameData one{{"shop", "north"}, {{"gold", 1.0}, {"open", true}}};
    GameData other{{"shop"}, {{"open", true}, {"gold", std::string("none")}, {"own", 2.0}}};
    const SharedData shared = sharedData(std::array<const GameData*, 2>{&one, &other});
    EXPECT_THAT(shared.tags, ElementsAre("shop"));
    EXPECT_THAT(shared.tagsOfSome, ElementsAre("north"));
    using testing::FieldsAre;
    EXPECT_THAT(shared.properties, ElementsAre(FieldsAre("gold", std::nullopt, std::nullopt),
                                               FieldsAre("open", PropertyType::Bool, "true"),
                                               FieldsAre("own", PropertyType::Float, std::nullopt)));
    ASSERT_TRUE(retag(shared.tags, {"inn"})(one));
    EXPECT_THAT(one.tags, ElementsAre("north", "inn"));
    EXPECT_FALSE(renameCustomProperty("gold", "open")(one));
}

TEST(Tags, AnyTextSurvivesTheField) {
    const std::vector<std::string> tags{"a b", "c, d", R"(say "hi")", " e", R"(")"};
    EXPECT_EQ(readTags(tagsText(tags)), tags);
    EXPECT_THAT(readTags(R"( a,,b , a, "open)"), ElementsAre("a", "b", "open"));
}

} // namespace
} // namespace waywright::editor
