#include "file_test.h"
#include "support/marked_town.h"

#include <waywright/formats/game_data_json.h>
#include <waywright/formats/map_diff.h>
#include <waywright/formats/object_file.h>
#include <waywright/map/frame.h>
#include <waywright/map/regrid.h>
#include <waywright/map/structure.h>

namespace waywright {
namespace {

using GameDataFile = FileTest;

/// Laid out as a save is, with these fields on a shape and at the top.
std::string mapWithFields(const std::string& onShape, const std::string& atTop) {
    Map map = Map::blank(2, 2);
    map.editWorld().shapes.push_back({"rock", 1, {{0, 0}, {1, 0}, {0, 1}}, "{" + onShape + "}"});
    map.unknown = "{" + atTop + "}";
    return mapText(map);
}

TEST_F(GameDataFile, KeepsEveryTypeOnEveryThing) {
    const Map map = markedTown();
    const LoadedMap back = valueOf(parseMap(mapText(map)));
    EXPECT_EQ(back.map, map);
    EXPECT_THAT(back.warnings, IsEmpty());
    EXPECT_THAT(mapText(map), HasSubstr(R"("gold": -12, "seed": 9007199254740993, "weight": 2.0, "tiny": 1e-09)"));
}

TEST_F(GameDataFile, ParsesAndPrintsValues) {
    for (const std::string text : {"1", "1.0", "-0.5", "1e+20", "false", R"("1")", "null", "[]", R"({"a": [1.50]})",
                                   "123456789012345678901234567890"})
        EXPECT_EQ(propertyJson(valueOf(parsePropertyValue(text))), text);
    EXPECT_EQ(valueOf(parsePropertyValue(" 1E3\n")), PropertyValue(1000.0));
    EXPECT_EQ(propertyJson(JsonText{"[1,\n2]"}), "[1, 2]");
    EXPECT_EQ(propertyJson(JsonText{"1}, {"}), R"("1}, {")");
    EXPECT_THAT(refusalOf(parsePropertyValue("[1,")), HasSubstr("not valid JSON"));
    EXPECT_THAT(refusalOf(parsePropertyValue("")), HasSubstr("not valid JSON"));
    EXPECT_THAT(refusalOf(parsePropertyValue(std::string(33, '[') + std::string(33, ']'))), HasSubstr("limit"));
}

TEST_F(GameDataFile, KeepsFieldsOfTheAuthorsOwnByTheseNames) {
    for (const std::string field :
         {R"("tags": "a b")", R"("tags": ["a", "a"])", R"("tags": [1])", R"("properties": [{"name": "a"}])",
          R"("properties": {"": 1})", R"("markers": {"a": [1, 2]})", R"("markers": [{"x": 1.50}])",
          R"("markers": [{"id": "world", "place": [1, 1]}])", R"("markers": [{"id": "a", "place": [1e30, 1]}])",
          R"("markers": [{"id": "a", "place": {"surface": "moon", "at": [1, 1]}}])"}) {
        const std::string text = mapWithFields(field, field);
        const LoadedMap loaded = valueOf(parseMap(text));
        EXPECT_EQ(mapText(loaded.map), text);
        EXPECT_THAT(loaded.warnings, testing::Contains(AllOf(HasSubstr("line "), HasSubstr("is kept")))) << field;
        EXPECT_TRUE(loaded.map.markers.empty() && loaded.map.data.empty()) << field;
        EXPECT_THAT(compareMaps(loaded.map, Map::blank(2, 2)), testing::Not(IsEmpty()));
    }
    const std::string blanks = R"("tags": [], "properties": {}, "markers": null)";
    const LoadedMap loaded = valueOf(parseMap(mapWithFields(blanks, blanks)));
    EXPECT_EQ(mapText(loaded.map), mapWithFields(blanks, blanks));
    EXPECT_THAT(loaded.warnings, IsEmpty());
}

TEST_F(GameDataFile, RenamesSuchAFieldWhenRealDataNeedsItsName) {
    Map map = valueOf(parseMap(mapWithFields("", R"("tags": 1, "tags-2": 2, "properties": {}, "markers": 3)"))).map;
    map.data = dataOfEveryType();
    map.markers.push_back({.id = "a"});
    const Map back = valueOf(parseMap(mapText(map))).map;
    EXPECT_EQ(std::pair(back.data, back.markers), std::pair(map.data, map.markers));
    EXPECT_EQ(back.unknown, R"({"tags-3": 1, "tags-2": 2, "markers-2": 3})");
}

TEST_F(GameDataFile, RefusesBrokenMarkersAndData) {
    const Map sound = markedTown();
    const auto refusal = [&](auto change) {
        Map map = sound;
        change(map);
        EXPECT_EQ(refusalOf(checkChange(sound, map)), refusalOf(checkStructure(map)));
        return refusalOf(checkStructure(map));
    };
    EXPECT_THAT(refusal([](Map& map) { map.markers.edit(0).id = "front"; }), HasSubstr("repeated"));
    EXPECT_THAT(refusal([](Map& map) { map.markers.edit(0).place.surface = "moon"; }), HasSubstr("moon"));
    EXPECT_THAT(refusal([](Map& map) { map.markers.edit(2).area.resize(2); }), HasSubstr("3 points"));
    EXPECT_THAT(refusal([](Map& map) { map.portals.edit(1).data.tags = {"a", "a"}; }), HasSubstr("repeated"));
    EXPECT_THAT(refusal([](Map& map) { map.editWorld().shapes.edit(0).data.tags = {""}; }), HasSubstr("empty"));
    EXPECT_THAT(refusal([](Map& map) { map.data.properties = {{"a", infinity}}; }), HasSubstr("finite"));
    EXPECT_THAT(refusal([](Map& map) { map = withSource(map, {0, 16}, {}); }), HasSubstr("positive"));
}

TEST_F(GameDataFile, AnObjectCarriesItsMarkersAndData) {
    Map map = markedTown();
    map.markers.edit(3).name.clear();
    map.surfaces.edit(3).data = dataOfEveryType();
    const ObjectTemplate object = valueOf(extractObject(map, "ferry"));
    ASSERT_TRUE(saveObject(object, folder / "a.wwobj"));
    EXPECT_EQ(valueOf(loadObject(folder / "a.wwobj")), object);
    EXPECT_EQ(valueOf(placeObject(map, object, "world", {{19, 0}})), "ferry-2");
    EXPECT_EQ(map.surfaces.back().data, dataOfEveryType());
    EXPECT_EQ(map.markers.back(), (Marker{"deck-2", "deck", {"ferry-2", {1, 1}}, map.markers[3].area}));
}

TEST_F(GameDataFile, MarkersAndBackgroundsStayOnTheSourceWhenTheGridGrows) {
    Map map = withSource(markedTown(), {16, 16}, {});
    map.backgrounds = {{"a.png", "", {1, 1}}, {"b.png", "loft", {1, 1}}};
    ASSERT_TRUE(regrid(map, 0, {-2, -1, 30, 10}, 0));
    EXPECT_EQ(frameOf(map).value_or(Frame{}).plan()(map.markers[0].place.at), (Vec2{32, 48}));
    EXPECT_EQ(map.markers[1].place.at, (Vec2{1, 8}));
    EXPECT_EQ(std::pair(map.backgrounds[0].position, map.backgrounds[1].position), std::pair(Vec2{3, 2}, Vec2{1, 1}));
}

TEST_F(GameDataFile, ADiffNamesMarkersAndData) {
    const Map before = markedTown();
    Map after = before;
    after.markers.erase(0);
    after.markers.edit(0).data.tags = {"empty"};
    using enum MapDifference::Kind;
    EXPECT_THAT(compareMaps(before, after),
                ElementsAre(MapDifference{Removed, "marker", "m1"},
                            MapDifference{Changed, "marker", "m2", "", {R"(tags: ["loot"] -> ["empty"])"}}));
}

TEST_F(GameDataFile, PlainGridsSayThatTheyDropIt) {
    saved(markedTown(), "a.map");
    EXPECT_THAT(notes, testing::Contains(HasSubstr("markers, tags and properties")));
}

} // namespace
} // namespace waywright
