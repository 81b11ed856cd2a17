#include "runtime/packed.h"
#include "support/marked_town.h"

#include <waywright/bake/live_world.h>
#include <waywright/nav/markers.h>
#include <waywright/runtime/game_world.h>
#include <waywright/waywright.h>

#include <gmock/gmock.h>

namespace waywright {
namespace {

using testing::ElementsAre;

class GameDataInAGame : public testing::Test {
protected:
    ~GameDataInAGame() override { ww_world_free(handle); }

    std::string idsAt(const Place& place, double time = 0) const {
        std::string ids;
        for (const Marker* marker : markersAt(game.snapshot(), place, time))
            ids += marker->id;
        return ids;
    }

    const Map map = withSource(markedTown(), {16, 16}, {-4, 2}, isometricScreen);
    const std::string bytes = packed(map);
    GameWorld game = *GameWorld::fromBytes(bytes);
    ww_world* handle = ww_world_from_bytes(bytes.data(), bytes.size());
};

TEST_F(GameDataInAGame, TheFileHoldsAllOfItAndTheFrame) {
    EXPECT_EQ(game.snapshot().map(), markedTown());
    EXPECT_EQ(game.frame(), (Frame{{-64, 32, 0}, {16, 16, 16}, isometricScreen}));
    EXPECT_EQ(game.frame().toMap({-48, 64, 8}), (Vec3{1, 2, 0.5}));
    EXPECT_EQ(GameWorld::fromBytes(packed(smallTown()))->frame(), Frame{});
}

TEST_F(GameDataInAGame, FindsMarkersAndTheDataOfEachThing) {
    const World& world = game.snapshot();
    const Marker* const first = findMarker(world, "m1");
    EXPECT_EQ(findMarker(world, "chest"), first);
    EXPECT_EQ(findMarker(world, "nothing"), nullptr);
    EXPECT_THAT(markersNamed(world, "chest"), ElementsAre(first, findMarker(world, "m2")));
    EXPECT_THAT(markersTagged(world, awkwardText), ElementsAre(first));
    EXPECT_EQ(markersNamed(world, "trap").size(), 1U);
    EXPECT_EQ(markerPosition(world, *findMarker(world, "m2")), (Vec3{9, 8, 3}));
    for (const auto& [id, tag] : {std::pair("pedestrian", "a-type"),
                                  {"house", "a-surface"},
                                  {"front", "a-portal"},
                                  {"ann", "an-agent"},
                                  {"den", "a-spawner"},
                                  {"keg", "an-obstacle"},
                                  {"m2", "loot"}})
        EXPECT_THAT(findGameData(world, id)->tags, ElementsAre(tag));
    EXPECT_TRUE(findTerrainData(world, "ground")->hasTag("a-terrain"));
    EXPECT_TRUE(findShapeData(world, "", "river")->hasTag("a-shape"));
    EXPECT_EQ(findGameData(world, "river"), nullptr);
    EXPECT_EQ(findShapeData(world, "moon", "river"), nullptr);
}

TEST_F(GameDataInAGame, AnAreaHoldsItsOwnStoreyAndMovesWithItsSurface) {
    EXPECT_EQ(idsAt(Place::inWorld({7.5, 7.5})), "trap");
    EXPECT_EQ(idsAt(Place::inWorld({7, 8})), "trap");
    EXPECT_EQ(idsAt(Place::inWorld({9, 7.5})), "");
    EXPECT_EQ(idsAt({"house", {1, 6.5}}), "trap");
    EXPECT_EQ(idsAt({"loft", {1, 6.5}}), "");
    EXPECT_EQ(idsAt({"", {9, 6.5}, 3}), "");
    EXPECT_EQ(idsAt({"moon", {7.5, 7.5}}), "");
    EXPECT_EQ(idsAt(Place::inWorld({23, 5})), "");
    EXPECT_EQ(idsAt(Place::inWorld({23, 5}), 10), "deck");
    EXPECT_EQ(markerPosition(game.snapshot(), map.markers[3], 5), (Vec3{21, 5, 0}));
    ASSERT_TRUE(game.setPose("ferry", {{20, 2}, 90, 2}));
    EXPECT_EQ(markerArea(game.snapshot(), map.markers[3]), (Polygon{{20, 2}, {20, 4}, {18, 4}, {18, 2}}));
    EXPECT_EQ(idsAt(Place::inWorld({19, 3})), "");
    EXPECT_EQ(idsAt({"ferry", {1, 1}}), "deck");
}

TEST_F(GameDataInAGame, RemovingASurfaceTakesItsMarkers) {
    LiveWorld live(map);
    ASSERT_TRUE(live.removeSurface("house"));
    EXPECT_EQ(markersNamed(live.snapshot(), "chest").size(), 1U);
}

TEST_F(GameDataInAGame, CFindsMarkers) {
    std::array<std::size_t, 2> found{9, 9};
    EXPECT_EQ(ww_world_marker_count(handle), 4U);
    EXPECT_EQ(ww_world_find_markers(handle, nullptr, "", nullptr, 0), 4U);
    EXPECT_EQ(ww_world_find_markers(handle, "chest", "loot", found.data(), 1), 2U);
    EXPECT_THAT(found, ElementsAre(0, 9));
    ww_marker marker{};
    ASSERT_TRUE(ww_world_marker(handle, 3, 10, &marker));
    EXPECT_EQ(marker.name, awkwardText);
    EXPECT_THAT(marker.world, ElementsAre(23, 5, 0));
    EXPECT_EQ(std::pair(marker.area_count, marker.area[2].y), std::pair(std::size_t{4}, 1.0));
    EXPECT_TRUE(ww_world_in_marker(handle, 3, &marker.place, 10));
    EXPECT_FALSE(ww_world_in_marker(handle, 2, &marker.place, 10));
    EXPECT_EQ(ww_world_markers_at(handle, &marker.place, 3, found.data(), 2), 1U);
    EXPECT_EQ(found[0], 3U);
    EXPECT_FALSE(ww_world_marker(handle, 4, 0, &marker));
    EXPECT_STREQ(ww_last_error(), "there is no marker number 4");
    EXPECT_FALSE(ww_world_marker(handle, 3, infinity, &marker));
}

TEST_F(GameDataInAGame, CReadsDataAndTheFrame) {
    const ww_data* const data = ww_world_data(handle, "m1");
    EXPECT_EQ(std::pair(ww_data_tag_count(data), ww_data_property_count(data)), std::pair(2UL, 7UL));
    EXPECT_EQ(ww_data_tag(data, 1), awkwardText);
    const auto read = [&](const std::string& name) {
        ww_property property{};
        EXPECT_TRUE(ww_data_find(data, name.c_str(), &property));
        return std::tuple(property.type, property.integer, property.number, std::string(property.text));
    };
    EXPECT_EQ(read("open"), std::tuple(WW_PROPERTY_BOOL, 1, 1, ""));
    EXPECT_EQ(std::get<1>(read("seed")), 9007199254740993);
    EXPECT_EQ(read("weight"), std::tuple(WW_PROPERTY_FLOAT, 0, 2, ""));
    EXPECT_EQ(read(awkwardText), std::tuple(WW_PROPERTY_STRING, 0, 0, awkwardText));
    EXPECT_EQ(read("drops"), std::tuple(WW_PROPERTY_JSON, 0, 0, R"([1, 2.0, null, {"k": []}])"));
    ww_property property{};
    ASSERT_TRUE(ww_data_property(data, 1, &property));
    EXPECT_EQ(std::pair(std::string(property.name), property.integer),
              std::pair(std::string("gold"), std::int64_t{-12}));
    EXPECT_FALSE(ww_data_find(data, "silver", &property));
    EXPECT_TRUE(ww_data_has_tag(ww_world_data(handle, nullptr), "a-map"));
    EXPECT_TRUE(ww_data_has_tag(ww_world_terrain_data(handle, "ground"), "a-terrain"));
    EXPECT_TRUE(ww_data_has_tag(ww_world_shape_data(handle, "world", "river"), "a-shape"));
    EXPECT_FALSE(ww_data_has_tag(ww_world_data(handle, "nothing"), "loot"));

    ww_frame frame{};
    ww_point point{};
    ASSERT_TRUE(ww_world_frame(handle, &frame) && ww_world_to_screen(handle, {5, 0}, &point));
    EXPECT_THAT(frame.origin, ElementsAre(-64, 32, 0));
    EXPECT_EQ(std::pair(point.x, point.y), std::pair(-16.0, 24.0));
    ASSERT_TRUE(ww_world_from_screen(handle, point, &point));
    EXPECT_EQ(std::pair(point.x, point.y), std::pair(5.0, 0.0));
}

} // namespace
} // namespace waywright
