#include "file_test.h"
#include "support/busy_town.h"

#include <waywright/formats/map_diff.h>
#include <waywright/formats/object_file.h>
#include <waywright/map/structure.h>

#include <ctime>

namespace waywright {
namespace {

using MovementFields = FileTest;

/// A map as a release that knew none of these fields saved it.
std::string savedWithOwn(const std::string& field, UnknownFields& (*ownerIn)(Map&)) {
    Map map = markedTown();
    ownerIn(map) = "{" + field + "}";
    return mapText(map);
}

UnknownFields& onAgent(Map& map) {
    return map.agents.edit(0).unknown;
}
UnknownFields& onSpawner(Map& map) {
    return map.spawners.edit(0).unknown;
}
UnknownFields& onFerry(Map& map) {
    return map.surfaces.edit(3).unknown;
}
UnknownFields& onWater(Map& map) {
    return map.terrains[oracle::DeepWater].unknown;
}
UnknownFields& onCar(Map& map) {
    return map.agentTypes[2].unknown;
}

TEST_F(MovementFields, SurviveASave) {
    const std::string text = mapText(busyTown());
    const LoadedMap back = valueOf(parseMap(text));
    EXPECT_EQ(back.map, busyTown());
    EXPECT_THAT(back.warnings, IsEmpty());
    EXPECT_THAT(text, AllOf(HasSubstr(R"("speeds": {"swim": 0.4, "sail": 1})"),
                            HasSubstr(R"("acceleration": 2.5, "turningRadius": 0)"), HasSubstr(R"("capacity": 4)"),
                            HasSubstr(R"("goalArea": "trap", "arrivalDistance": 0.5, "speed": 2, "priority": -1.5)")));
}

TEST_F(MovementFields, AnAuthorsOwnFieldByOneOfTheirNamesIsKeptWithAWarning) {
    const std::vector<std::pair<std::string, UnknownFields& (*)(Map&)>> cases{
        {R"("priority": "high")", onAgent},      {R"("priority": 1e30)", onAgent},
        {R"("speed": "fast")", onAgent},         {R"("speed": 0)", onSpawner},
        {R"("arrivalDistance": -1.0)", onAgent}, {R"("goalArea": "kitchen")", onAgent},
        {R"("goalArea": "house")", onSpawner},   {R"("goalArea": [1, 2, 3, 4])", onAgent},
        {R"("capacity": "large")", onFerry},     {R"("capacity": 2.5)", onFerry},
        {R"("capacity": 0)", onFerry},           {R"("speeds": {"sail": 0.5, "swim": 3})", onWater},
        {R"("speeds": [1, 2])", onWater},        {R"("acceleration": {"max": 2})", onCar},
        {R"("turningRadius": -2)", onCar}};
    for (const auto& [field, ownerIn] : cases) {
        SCOPED_TRACE(field);
        const std::string text = savedWithOwn(field, ownerIn);
        LoadedMap loaded = valueOf(parseMap(text));
        EXPECT_EQ(mapText(loaded.map), text);
        EXPECT_EQ(ownerIn(loaded.map), "{" + field + "}");
        EXPECT_THAT(loaded.warnings, ElementsAre(AllOf(HasSubstr("line "), HasSubstr("is kept"))));

        // A real value then takes the name, and the author's field moves aside.
        Map busy = busyTown();
        ownerIn(busy) = ownerIn(loaded.map);
        Map back = valueOf(parseMap(mapText(busy))).map;
        EXPECT_EQ(std::exchange(ownerIn(back), {}), "{" + std::string(field).insert(field.find("\":"), "-2") + "}");
        EXPECT_EQ(back, busyTown());
    }
}

TEST_F(MovementFields, AGoalAreaAmongMarkersOfTheAuthorsOwnIsKeptToo) {
    Map map = Map::blank(4, 4);
    map.agents.push_back({.id = "ann", .unknown = R"({"goalArea": "exit"})"});
    map.unknown = R"({"markers": [{"id": "exit", "x": 1}]})";
    EXPECT_EQ(valueOf(parseMap(mapText(map))).map, map);
}

TEST_F(MovementFields, AMisspeltGoalAreaIsPointedOut) {
    EXPECT_THAT(valueOf(parseMap(savedWithOwn(R"("goal_area": "trap")", onAgent))).warnings,
                ElementsAre(HasSubstr(R"(did you mean "goalArea")")));
}

TEST_F(MovementFields, EachWarningNamesItsOwnAgent) {
    Map map = Map::blank(4, 4);
    for (const char* own : {R"({"goalArea": 1})", R"({"hat": 1})", R"({"speed": true})"})
        map.agents.push_back({.id = "a" + std::to_string(map.agents.size()), .unknown = own});
    EXPECT_THAT(valueOf(parseMap(mapText(map))).warnings,
                ElementsAre(HasSubstr("line 14, agents[2].speed"), HasSubstr("line 12, agents[0].goalArea")));
}

/// Finding the place of each from the start of the file would take minutes.
TEST_F(MovementFields, AGreatCrowdWithFieldsOfItsOwnOpensQuickly) {
    Map map = Map::blank(4, 4);
    for (int index = 0; index < 50'000; ++index)
        map.agents.push_back({.id = std::to_string(index), .unknown = R"({"priority": "high", "speed": "fast"})"});
    const std::string text = mapText(map);
    const std::clock_t start = std::clock();
    EXPECT_TRUE(valueOf(parseMap(text)).map == map);
    EXPECT_LT(std::clock() - start, 30 * CLOCKS_PER_SEC);
}

TEST_F(MovementFields, BadValuesInAMapAreRefusedByName) {
    const Map sound = busyTown();
    const auto refusal = [&](auto change) {
        Map map = sound;
        change(map);
        EXPECT_EQ(refusalOf(checkChange(sound, map)), refusalOf(checkStructure(map)));
        return refusalOf(checkStructure(map));
    };
    const auto says = [](const char* place, const char* cause) { return AllOf(HasSubstr(place), HasSubstr(cause)); };
    EXPECT_THAT(refusal([](Map& map) { map.agents.edit(0).traits.speed = 0; }), says("ann", "speed must be positive"));
    EXPECT_THAT(refusal([](Map& map) { map.agents.edit(0).traits.priority = infinity; }), says("ann", "priority"));
    EXPECT_THAT(refusal([](Map& map) { map.spawners.edit(0).traits.arrivalDistance = -1; }), says("den", "0 or more"));
    EXPECT_THAT(refusal([](Map& map) { map.agents.edit(0).goalArea = "house"; }), says("ann", "not a marker"));
    EXPECT_THAT(refusal([](Map& map) { map.markers.edit(2).id = "pit"; }), says("ann", "\"trap\""));
    EXPECT_THAT(refusal([](Map& map) { map.markers.erase(3); }), says("den", "\"deck\""));
    EXPECT_THAT(refusal([](Map& map) { map.surfaces.edit(3).capacity = 0; }), says("ferry", "capacity"));
    EXPECT_THAT(refusal([](Map& map) { map.agentTypes[2].acceleration = 0; }), says("car", "acceleration"));
    EXPECT_THAT(refusal([](Map& map) { map.agentTypes[2].turningRadius = -1; }), says("car", "turningRadius"));
    EXPECT_THAT(refusal([](Map& map) { map.terrains[0].speeds = {{"walk", 1.5}}; }), says("ground", "at most 1"));
    EXPECT_THAT(refusal([](Map& map) { map.terrains[0].speeds.resize(2); }), says("ground", "two speeds"));
}

TEST_F(MovementFields, AnObjectCarriesItsCapacityAndItsTerrainsSpeeds) {
    Map town = busyTown();
    town.terrains.push_back({.id = "planks", .symbol = "p", .costs = {{"walk", 1}}, .speeds = {{"walk", 0.8}}});
    town.surfaces.edit(3).cells.set({0, 0}, static_cast<TerrainIndex>(town.terrains.size() - 1));
    ASSERT_TRUE(saveObject(valueOf(extractObject(town, "ferry")), folder / "a.wwobj"));
    Map map = Map::blank(30, 10);
    ASSERT_TRUE(placeObject(map, valueOf(loadObject(folder / "a.wwobj")), "world", {{9, 4}}));
    EXPECT_EQ(map.surfaces.back().capacity, 4);
    EXPECT_EQ(map.terrains.back(), town.terrains.back());
}

TEST_F(MovementFields, ADiffNamesThem) {
    Map after = busyTown();
    after.agents.edit(0).goalArea = "deck";
    after.surfaces.edit(3).capacity.reset();
    using enum MapDifference::Kind;
    EXPECT_THAT(compareMaps(busyTown(), after),
                ElementsAre(MapDifference{Changed, "surface", "ferry", "", {"capacity: 4 -> unset"}},
                            MapDifference{Changed, "agent", "ann", "", {R"(goalArea: "trap" -> "deck")"}}));
}

TEST_F(MovementFields, PlainFormatsSayWhatTheyDrop) {
    Map map = busyTown();
    saved(map, "a.map");
    EXPECT_THAT(notes, testing::Contains(HasSubstr("terrain speeds")));
    map.agents.edit(0).goal = map.agents.edit(1).goal = Place::inWorld({5, 5});
    EXPECT_EQ(std::ranges::count(saved(map, "a.scen"), '\n'), 2) << "the goal point under a goal area has no effect";
}

} // namespace
} // namespace waywright
