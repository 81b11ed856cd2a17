#include "exchange/exchange_test.h"
#include "exchange/tiled_text.h"

#include <waywright/bake/bake.h>
#include <waywright/formats/files.h>
#include <waywright/nav/navigator.h>

#include <nlohmann/json.hpp>

namespace waywright {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

class Guesses : public Exchange {
protected:
    /// A row of three cells on a floor.
    std::filesystem::path writeRow(const std::string& layers, const std::string& tileset = tmx::tileset(),
                                   const std::string& name = "a.tmx") {
        return folder.write(name, tmx::map(3, 1, tileset + tmx::layer("Ground", "111") + layers));
    }

    /// Returns the imported terrain symbols, followed by a question mark if there is an open guess.
    std::string readRow(const std::string& layers, const std::string& tileset = tmx::tileset()) {
        const Map map = load(writeRow(layers, tileset));
        return groundOf(map) + (openGuesses(map).empty() ? "" : "?");
    }

    static std::string tileWith(const std::string& body, const std::string& attributes = "") {
        return tmx::tileset(R"(<tile id="1" )" + attributes + ">" + body + "</tile>");
    }

    static bool isCrossed(const Map& map, Vec2 from, Vec2 to, std::vector<std::string> lock = {}) {
        PathQuery query{.from = Place::inWorld(from), .to = Place::inWorld(to)};
        query.lock = std::move(lock);
        Path path;
        EXPECT_TRUE(Navigator().findPath(bake(map), query, path));
        return path.status == PathStatus::Found;
    }
};

/// The answers are model-labelled.
TEST_F(Guesses, GamesConventionsAreReadRightOrReported) {
    std::ifstream answers(sample("guesses/answers.jsonl"));
    int count = 0;
    for (std::string line; std::getline(answers, line); ++count) {
        SCOPED_TRACE(line);
        const auto answer = nlohmann::json::parse(line);
        const Map map = load(sample("guesses/" + answer["file"].get<std::string>()));
        const std::string guesses = testing::PrintToString(openGuesses(map));
        const bool isReported =
            answer.contains("orNames") && guesses.find(answer["orNames"].get<std::string>()) != std::string::npos;
        EXPECT_TRUE(isReported || isCrossed(map, {1.5, 2.5}, {7.5, 2.5}) == (answer["status"] == "found")) << guesses;
        EXPECT_TRUE(!answer.contains("stated") || openGuesses(map).empty()) << guesses;
    }
    EXPECT_EQ(count, 25);
}

TEST_F(Guesses, AStatementCountsTrueOrFalseInAnyOfItsWordsAndPlaces) {
    for (const auto& [name, blocks] : std::initializer_list<std::pair<const char*, bool>>{{"collides", true},
                                                                                          {"isSolid", true},
                                                                                          {"ge_collide", true},
                                                                                          {"Blocked", true},
                                                                                          {"impassable", true},
                                                                                          {"walkable", false},
                                                                                          {"can_walk", false},
                                                                                          {"noCollision", false}})
        for (const bool truth : {true, false})
            for (const char* const type : {"bool", "string"}) {
                SCOPED_TRACE(std::string(name) + (truth ? " true " : " false ") + type);
                const std::string said = tmx::property(name, truth ? "true" : "false", type);
                const std::string expected = blocks == truth ? ".#." : "...";
                // The name says the opposite.
                const std::string title = blocks == truth ? "Things" : "Walls";
                EXPECT_EQ(readRow(tmx::layer(title, "020", said)), expected);
                EXPECT_EQ(readRow("<group>" + said + tmx::layer(title, "020") + "</group>"), expected);
                EXPECT_THAT(readRow(tmx::layer(title, "020"), tileWith(said)), testing::StartsWith(expected));
                EXPECT_EQ(readRow(tmx::objects(title, tmx::object(1, 1, 0, "", said))), expected);
                EXPECT_EQ(readRow(tmx::objects(title, said + tmx::object(1, 1, 0))), expected);
            }
}

TEST_F(Guesses, AClassHasTheMembersThatItsProjectGivesIt) {
    const std::string crate =
        tmx::objects("Things", tmx::object(1, 1, 0, R"(class="Widget")") +
                                   tmx::object(2, 2, 0, R"(class="Widget")", tmx::property("solid", "false")));
    EXPECT_EQ(readRow(crate), "...?");
    folder.write("game.tiled-project", R"({"propertyTypes": [{"type": "class", "name": "Widget",
        "members": [{"name": "solid", "type": "bool", "value": true}]}]})");
    EXPECT_EQ(readRow(crate), ".#.");
}

TEST_F(Guesses, OlderJsonHasTilePropertiesOfItsOwn) {
    const Map map = load(folder.write("a.json", R"({"orientation": "orthogonal", "width": 3, "height": 1,
        "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "name": "t", "tileproperties": {"1": {"collides": true}}}],
        "layers": [{"type": "tilelayer", "name": "World", "width": 3, "height": 1, "data": [1, 2, 3]}]})"));
    EXPECT_EQ(rowsOf(map), ".#.");
    EXPECT_THAT(openGuesses(map), IsEmpty());
}

TEST_F(Guesses, ACollisionLayerOutranksArtInEitherOrder) {
    const std::string collision = tmx::layer("Collision", "220");
    const std::string road = tmx::layer("Road", "033");
    EXPECT_EQ(readRow(collision + road), "##=");
    EXPECT_EQ(readRow(road + collision), "##=");
    EXPECT_EQ(readRow(collision + tmx::objects("Things", tmx::object(1, 1, 0, R"(class="street")"))), "##.");
    EXPECT_EQ(readRow(collision + tmx::layer("Walls", "003")), "##.?");
}

TEST_F(Guesses, WhatMightBeSolidIsNeverLeftOutInSilence) {
    const std::string collision = tmx::layer("Collision", "200");
    EXPECT_EQ(readRow(collision + tmx::objects("Möbel", tmx::object(1, 2, 0))), "#..?");
    EXPECT_EQ(readRow(collision + tmx::layer("Huizen", "003")), "#..?");
    EXPECT_EQ(readRow(collision + tmx::layer("Huizen", "300")), "#..") << "It lies on a wall.";
    EXPECT_EQ(readRow(collision + tmx::layer("Items", "003")), "#..?");
    EXPECT_EQ(readRow(collision + tmx::layer("2nd floor", "003", tmx::property("impassability", "100", "int"))),
              "#.#?");
    EXPECT_EQ(readRow(collision + tmx::layer("Tile Layer 2", "003")), "#..");
    EXPECT_EQ(readRow(collision + tmx::layer("Shadows", "003")), "#..");
    EXPECT_EQ(readRow(collision + tmx::objects("Camera", tmx::object(1, 2, 0))), "#..");
    EXPECT_EQ(readRow(tmx::layer("Things", "020"), tileWith(tmx::property("enter", "up,down", "string"))).back(), '?');
}

TEST_F(Guesses, ATileWithNoShapeIsDoubtedWhereOnlyShapesBlock) {
    const std::string slope = tileWith("<objectgroup>" + tmx::object(1, 0, 0) + "</objectgroup>");
    const auto guessesIn = [&](const std::string& layers) { return openGuesses(load(writeRow(layers, slope))); };
    EXPECT_THAT(guessesIn(tmx::layer("Terrain", "023")), ElementsAre(HasSubstr("no collision shape")));
    EXPECT_THAT(guessesIn(tmx::layer("Terrain", "323")), IsEmpty()) << "A layer with no gaps cannot all be solid.";
    EXPECT_THAT(guessesIn(tmx::layer("Terrain", "023") + tmx::layer("Collision", "100")), IsEmpty());
}

TEST_F(Guesses, AWordThatMayBeTheGamesOwnForSolidIsDoubted) {
    const auto readBeside = [&](const std::string& tile) {
        const std::string wall = R"(<tile id="1" class="wall"/>)";
        return readRow(tmx::layer("Terrain", "230"), tmx::tileset(wall + R"(<tile id="2" )" + tile + "</tile>"));
    };
    for (const std::string& unknown : {std::string(R"(class="Felsen">)"), std::string(R"(class="tree">)"),
                                       ">" + tmx::property("unpassierbar", "true"),
                                       ">" + tmx::property("通行", "false"), ">" + tmx::property("cost", "-1", "int")})
        EXPECT_EQ(readBeside(unknown), "#..?") << unknown;
    for (const std::string& harmless :
         {std::string(R"(class="grass">)"), ">" + tmx::property("animated", "true"),
          ">" + tmx::property("note", "old", "string"), R"(class="Felsen">)" + tmx::property("solid", "false")})
        EXPECT_EQ(readBeside(harmless), "#..") << harmless;
    const std::string collision = tmx::layer("Collision", "100");
    EXPECT_EQ(readRow(collision + tmx::layer("Deco", "003", tmx::property("непроходимо", "true"))), "#..?");
    EXPECT_EQ(readRow(tmx::layer("Collision", "120"), tileWith(tmx::property("Collectable", "true"))), "##.?");
    EXPECT_EQ(readRow(collision + tmx::layer("Collision_old", "001")), "#.#?");
}

TEST_F(Guesses, ABridgeThatIsNotSolidOverWaterThatIsIsDoubted) {
    EXPECT_EQ(readRow(tmx::layer("Water", "220", tmx::property("collides", "true")) +
                      tmx::layer("Bridge", "030", tmx::property("collides", "false"))),
              "#..?");
}

TEST_F(Guesses, AChoiceFollowsARenamedLayerAsAGuess) {
    const Map map = imported({.file = writeRow(tmx::layer("Shadows", "020")), .rules = {{"Shadows", "", "wall"}}});
    writeRow(tmx::layer("Shadows 2", "022"));
    const Map merged = importAgain(map)->map;
    EXPECT_EQ(rowsOf(merged), ".##");
    EXPECT_THAT(openGuesses(merged), ElementsAre(HasSubstr("new name")));
    EXPECT_EQ(rowsOf(importAgain(merged)->map), ".##");
}

TEST_F(Guesses, APolylineKeepsItsPointsAsAMarkerAndIsAnAgentsPatrol) {
    const auto file = writeRow(tmx::objects(
        "Routes", R"(<object id="1" class="Guard" x="8" y="8"><polyline points="0,0 16,4 32,0"/></object>)"));
    const Map marked = load(file);
    EXPECT_THAT(marked.markers[0].data.properties,
                ElementsAre(CustomProperty{"points", JsonText{"[[0, 0], [16, 4], [32, 0]]"}}));
    const Map map = imported({.file = file, .rules = {{"", "Guard", "@agent"}}});
    const std::vector<Stop> stops = map.agents[0].behaviour.value_or(Behaviour{}).stops;
    ASSERT_EQ(stops.size(), 3U);
    EXPECT_EQ(stops[1].place.at, (Vec2{1.5, 0.75}));
    EXPECT_EQ(importAgain(map)->map, map);
}

TEST_F(Guesses, WhatAThingHoldsDoesNotSpeakForIt) {
    const std::string body = R"(type="class">)" + tmx::property("solid", "true");
    const auto readChest = [&](const std::string& properties) {
        return readRow(tmx::objects("Spawns", tmx::object(1, 1, 0, "", "<properties>" + properties + "</properties>")));
    };
    const std::string member = R"(<property name="physics" )" + body + "</property>";
    EXPECT_EQ(readChest(member), ".#.");
    EXPECT_EQ(readChest(member + R"(<property name="solid" type="bool" value="false"/>)"), "...");
    EXPECT_EQ(readChest(R"(<property name="drops" type="list"><item )" + body + "</item></property>"), "...");
}

TEST_F(Guesses, AProjectsNewChoiceForATileReplacesTheOldInEveryLayer) {
    for (const auto& [layer, terrain] : {std::pair("Things", "street"), {"Stuff", "wall"}}) {
        const Source source{.file = writeRow(tmx::layer(layer, "020")), .rules = {{"", "t:1", terrain}}};
        ASSERT_TRUE(ImportedFile::read(source)->keepForProject(imported(source).sources[0]));
    }
    EXPECT_EQ(readRow(tmx::layer("Things", "200")), "#..");
}

TEST_F(Guesses, ADegreeOfImpassabilityIsNoWall) {
    for (const char* const type : {"int", "string"})
        EXPECT_EQ(readRow(tmx::layer("Grass", "030", tmx::property("impassability", "20", type))), "...?");
}

TEST_F(Guesses, AFileThatMarksNearlyAllOrNearlyNothingIsDoubted) {
    const auto guessesIn = [&](const std::string& body) {
        return openGuesses(load(folder.write("a.tmx", tmx::map(300, 1, body))));
    };
    const std::string said = tmx::property("collides", "true");
    const auto field = [&](std::size_t rocks) {
        return tileWith(said) + tmx::layer("Ground", std::string(rocks, '2') + "3" + std::string(299 - rocks, '1'));
    };
    EXPECT_THAT(guessesIn(field(1)), ElementsAre(HasSubstr("too few")));
    EXPECT_THAT(guessesIn(field(20)), IsEmpty());
    const auto cave = [&](std::size_t open) {
        return tmx::tileset() + tmx::layer("Level", std::string(open, '0') + "3" + std::string(299 - open, '1'), said);
    };
    EXPECT_THAT(guessesIn(cave(5)), ElementsAre(HasSubstr("nearly the whole map")));
    EXPECT_THAT(guessesIn(cave(50)), IsEmpty());
}

TEST_F(Guesses, ASavedGuessHoldsWhateverIsGuessedLater) {
    Map map = load(writeRow(tmx::layer("Things", "020")));
    ASSERT_EQ(rowsOf(map), ".#.");
    // As if an earlier release had guessed otherwise.
    Source source = map.sources[0];
    std::ranges::find(source.guesses, "Things", &SavedGuess::layer)->terrain = "street";
    source.last.reset();
    map = savedAndLoaded(imported(source));
    writeRow(tmx::layer("Things", "022"));
    map = importAgain(map)->map;
    EXPECT_EQ(rowsOf(map), ".==");
    EXPECT_THAT(openGuesses(map), ElementsAre(HasSubstr("Things")));
}

TEST_F(Guesses, AConfirmedGuessIsQuietUntilThereIsANewTile) {
    Map map = load(writeRow(tmx::layer("Things", "020")));
    confirmGuesses(map.sources.edit(0));
    EXPECT_THAT(openGuesses(importAgain(map)->map), IsEmpty());
    writeRow(tmx::layer("Things", "023"));
    EXPECT_THAT(openGuesses(importAgain(map)->map), ElementsAre(HasSubstr("t:2")));
    writeRow(tmx::layer("Things", "020", tmx::property("collides", "false")));
    EXPECT_EQ(rowsOf(importAgain(map)->map), "...") << "What the file now states comes first.";
}

TEST_F(Guesses, TheSecondMapOfAProjectNeedsNoChoices) {
    std::filesystem::create_directories(folder / "town");
    std::filesystem::create_directories(folder / "caves");
    folder.write("game.tiled-project", "{}");
    const Source first{.file = writeRow(tmx::layer("Things", "230"), tmx::tileset(), "town/a.tmx"),
                       .rules = {{"Things", "t:1", "street"}}};
    Map map = imported(first);
    confirmGuesses(map.sources.edit(0));
    ASSERT_TRUE(ImportedFile::read(first)->keepForProject(map.sources[0]));
    EXPECT_THAT(folder.read("waywright.wwrules"), HasSubstr("street"));
    const Map second = load(writeRow(tmx::layer("Stuff", "032"), tmx::tileset(), "caves/b.tmx"));
    EXPECT_EQ(rowsOf(second), ".#=");
    EXPECT_THAT(openGuesses(second), IsEmpty());
    EXPECT_EQ(rowsOf(load(writeRow(tmx::layer("Collision", "002"), tmx::tileset(), "caves/c.tmx"))), "..#");
}

TEST_F(Guesses, VersionOneOfAProjectsChoicesOpens) {
    std::filesystem::copy(WAYWRIGHT_SOURCE_DIR "/tests/formats/samples/version-1.wwrules",
                          folder / "waywright.wwrules");
    EXPECT_EQ(readRow(tmx::layer("Things", "230") + tmx::layer("Lanes", "004")), "m#=");
    folder.write("waywright.wwrules", "{");
    EXPECT_THAT(refusalOf(folder / "a.tmx"), HasSubstr("waywright.wwrules"));
}

TEST_F(Guesses, ObjectsBecomeMarkersDoorsAgentsAndSpawnersWithTheirProperties) {
    const std::string things =
        tmx::object(1, 2, 1, R"(class="Gate")", tmx::property("key", "brass", "string")) +
        tmx::object(2, 0, 0, R"(class="Guard" name="Bo")", tmx::property("health", "30", "int")) +
        tmx::object(3, 4, 0, R"(class="Nest")") +
        tmx::object(4, 4, 2, R"(class="Loot" name="chest")", tmx::property("weight", "2", "float"));
    const Map map =
        imported({.file = folder.write("a.tmx", tmx::map(5, 3,
                                                         tmx::tileset() + tmx::layer("Collision", "00200/00000/00200") +
                                                             tmx::objects("Things", things))),
                  .rules = {{"", "Gate", "@door"}, {"", "Guard", "@agent"}, {"", "Nest", "@spawner:car"}}});
    ASSERT_EQ(std::tuple(map.portals.size(), map.agents.size(), map.spawners.size(), map.markers.size()),
              std::tuple(1U, 1U, 1U, 1U));
    EXPECT_THAT(map.portals[0].data.properties, ElementsAre(CustomProperty{"key", "brass"}));
    EXPECT_TRUE(isCrossed(map, {0.5, 1.5}, {4.5, 1.5}));
    EXPECT_FALSE(isCrossed(map, {0.5, 1.5}, {4.5, 1.5}, {map.portals[0].id}));
    EXPECT_THAT(map.agents[0].data.properties, Contains(CustomProperty{"health", std::int64_t{30}}));
    EXPECT_EQ(map.agents[0].start.at, (Vec2{0.5, 0.5}));
    EXPECT_EQ(map.spawners[0].type, "car");
    EXPECT_EQ(map.markers[0].name, "chest");
    EXPECT_EQ(map.markers[0].data, (GameData{{"Loot"}, {{"weight", 2.0}}}));
    EXPECT_EQ(Box::around(map.markers[0].area).size(), (Vec2{1, 1}));
    EXPECT_EQ(importAgain(map)->map, map);
}

} // namespace
} // namespace waywright
