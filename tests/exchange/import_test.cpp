#include "exchange/exchange_test.h"
#include "support/small_town.h"

#include <waywright/formats/files.h>

#include <nlohmann/json.hpp>

namespace waywright {
namespace {

using nlohmann::json;

std::string smallMap(const std::string& body, const std::string& attributes = R"(width="3" height="2")") {
    return R"(<map version="1.8" tilewidth="16" tileheight="16" )" + attributes +
           (attributes.find("orientation") == std::string::npos ? R"( orientation="orthogonal">)" : ">") +
           R"(<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="4" columns="4"><image source="t.png" width="64" height="16"/>
           <tile id="1" class="Water"/><tile id="2"><objectgroup><object x="0" y="0" width="8" height="4"/></objectgroup></tile></tileset>)" +
           body + "</map>";
}

std::string smallLayer(const std::string& name, const std::string& data, const std::string& attributes = "") {
    return R"(<layer width="3" height="2" name=")" + name + "\" " + attributes + R"(><data encoding="csv">)" + data +
           "</data></layer>";
}

Box boundsOf(const Map& map, std::size_t shape) {
    return Box::around(map.world().shapes[shape].polygon);
}

TEST_F(Exchange, ReadsEveryTiledEncoding) {
    for (const std::string extension : {".tmx", ".tmj"}) {
        for (const std::string name : {"xml", "csv", "b64", "zlib", "gzip", "zstd"})
            EXPECT_EQ(rowsOf(load(sample(name + extension))), "#.#/#.#") << name << extension;
        const Map infinite = load(sample("inf" + extension));
        EXPECT_EQ(rowsOf(infinite), "#................./.................#");
        EXPECT_EQ(infinite.sources[0].origin, (Vec2{-1, -1}));
    }
    EXPECT_EQ(boundsOf(imported({.file = sample("rot.tmx"), .rules = {{"", "t:0", "wall"}}}), 0),
              (Box{{3, 3}, {4, 5}}));
}

TEST_F(Exchange, AMistypedFirstRowOfACsvIsNoHeading) {
    EXPECT_THAT(refusalOf(folder.write("a.csv", "n/a,6,7\n6,6,5\n")), HasSubstr("line 1, cell 1"));
    EXPECT_EQ(load(folder.write("a.csv", "Level 2\n6,6,5\n")).world().cells.height(), 1);
}

TEST_F(Exchange, FlipsCollisionShapesWithTheirTiles) {
    // Plain, flipped across, flipped down, and turned a quarter clockwise.
    const Map map =
        load(folder.write("a.tmx", smallMap(smallLayer("props", "3,2147483651,1073741827,2684354563,0,0"))));
    EXPECT_EQ(rowsOf(map), ".../...");
    ASSERT_EQ(map.world().shapes.size(), 4U);
    EXPECT_EQ(boundsOf(map, 0), (Box{{0, 0}, {0.5, 0.25}}));
    EXPECT_EQ(boundsOf(map, 1), (Box{{1.5, 0}, {2, 0.25}}));
    EXPECT_EQ(boundsOf(map, 2), (Box{{2, 0.75}, {2.5, 1}}));
    EXPECT_EQ(boundsOf(map, 3), (Box{{0.75, 1}, {1, 1.5}}));
}

TEST_F(Exchange, AddsOffsetsAndFollowsTemplatesAndTilesets) {
    folder.write("box.tx", R"(<template><object type="wall" width="16" height="8"/></template>)");
    folder.write(
        "more.tsj",
        R"({"type": "tileset", "name": "more", "tilewidth": 16, "tileheight": 16, "tiles": [{"id": 0, "type": "street"}]})");
    const Map map = load(folder.write(
        "a.tmx",
        smallMap(R"(<tileset firstgid="9" source="more.tsj"/><group offsetx="16">)" +
                 smallLayer("a", "9,0,0,0,0,0", R"(offsety="16")") +
                 smallLayer("walls", "1,0,0,0,0,0", R"(offsetx="4")") +
                 R"(<objectgroup><object id="7" template="box.tx" x="0" y="16" height="4"/></objectgroup></group>)")));
    EXPECT_EQ(rowsOf(map), ".../.=.");
    ASSERT_EQ(map.world().shapes.size(), 2U);
    EXPECT_EQ(boundsOf(map, 0), (Box{{1.25, 0}, {2.25, 1}}));
    EXPECT_EQ(boundsOf(map, 1), (Box{{1, 1}, {2, 1.25}}));
}

TEST_F(Exchange, ReadsIsometricMapsAsTiledWritesThemInJson) {
    std::string text = smallMap(smallLayer("walls", "0,1,0,0,0,0") +
                                    R"(<objectgroup><object id="1" class="wall" x="16" y="16" width="32" height="16"/>
        <object id="2" name="fence" x="8" y="8" rotation="30"><polygon points="0,0 9,0 0,9"/></object></objectgroup>)",
                                R"(orientation="isometric" width="3" height="2")");
    text.replace(text.find("tilewidth=\"16\""), 14, "tilewidth=\"32\"").replace(text.find("class=\"wall\""), 5, "type");
    const Map map = load(folder.write("a.tmx", text));
    EXPECT_EQ(rowsOf(map), ".#./...");
    EXPECT_EQ(boundsOf(map, 0), (Box{{1, 1}, {3, 2}}));
    shell("tiled --export-map json a.tmx a.tmj");
    EXPECT_EQ(load(folder / "a.tmj").surfaces, map.surfaces);
}

TEST_F(Exchange, RefusesBadTiledFilesByName) {
    EXPECT_THAT(refusalOf(sample("short.tmx")), HasSubstr("line 2, layer \"walls\": it has 3 tiles"));
    EXPECT_THAT(refusalOf(folder.write("a.tmx", smallMap("", R"(orientation="round")"))), HasSubstr("\"round\""));
    EXPECT_THAT(refusalOf(folder.write("a.tmx", "<map>\n<layer>")), HasSubstr("line 2: this is not valid XML"));
    EXPECT_THAT(refusalOf(folder.write("a.tmx", smallMap(R"(<layer name="big" width="90000" height="90000"/>)"))),
                HasSubstr("limit"));
    EXPECT_THAT(refusalOf(folder.write("a.json", "{}")), HasSubstr("not a Tiled map"));
    const auto base64 = [&](const std::string& data) {
        return folder.write("a.tmx", smallMap(R"(<layer><data encoding="base64">)" + data + "</data></layer>"));
    };
    EXPECT_TRUE(loadMap(base64(std::string(32, 'A') + "\n ")));
    for (const char* bad : {"AAAA!AAA", "AA==AAAA"})
        EXPECT_THAT(refusalOf(base64(bad)), HasSubstr("not valid base64"));
    shell("head -c 50000000 /dev/zero | gzip | base64 >bomb; true");
    EXPECT_THAT(
        refusalOf(folder.write("a.tmx", smallMap(R"(<layer name="bomb"><data encoding="base64" compression="gzip">)" +
                                                 folder.read("bomb") + "</data></layer>"))),
        HasSubstr("limit of 6 tiles"));
    EXPECT_THAT(loadMap(folder.write("a.tmx", smallMap(smallLayer("a", "1,0,0,0,0,0"))))->warnings,
                testing::Contains(HasSubstr("t.png")));
}

TEST_F(Exchange, ImportingAgainKeepsWhatWasAddedWhereItWas) {
    const auto chunk = [](int x) {
        return smallMap(
            R"(<layer name="a"><data encoding="csv"><chunk x="0" y="0" width="3" height="1">1,0,1</chunk><chunk y="1" width="1" height="1" x=")" +
                std::to_string(x) + R"(">1</chunk></data></layer>)",
            R"(infinite="1")");
    };
    const Source source{.file = folder.write("a.tmx", chunk(0)), .rules = {{"a", "", "street"}}};
    Map map = imported(source);
    map.surfaces.push_back(blankSurface("hut", SurfaceKind::Lot, "world", {{1, 1}}, {1, 1}));
    map.portals.push_back(portalBetween("door", "world", {1, 1}, "hut", {0, 0}));
    map.checks.push_back({.id = "way", .from = Place::inWorld({1.5, 0.5})});
    std::filesystem::create_directory(folder / "maps");
    ASSERT_TRUE(saveMap(map, folder / "maps/a.wwmap"));
    EXPECT_THAT(folder.read("maps/a.wwmap"), HasSubstr("\"../a.tmx\""));
    folder.write("a.tmx", chunk(-2));
    const Map again = importAgain(load(folder / "maps/a.wwmap"))->map;
    EXPECT_EQ(rowsOf(again), "..=.=/=....");
    EXPECT_EQ(again.surfaces[1].pose.position, (Vec2{3, 1}));
    EXPECT_EQ(again.portals[0].from.span.a, (Vec2{3, 1}));
    EXPECT_EQ(again.checks[0].from.at, (Vec2{3.5, 0.5}));
    EXPECT_EQ(importAgain(again)->map, again);
}

json ldtkLevel(const std::string& name, int x, int depth, const std::string& other) {
    const json entity{{"__identifier", "Stairs"},
                      {"iid", name},
                      {"px", {12, 16}},
                      {"__pivot", {0.5, 1}},
                      {"width", 8},
                      {"height", 8},
                      {"fieldInstances",
                       {{{"__identifier", "to"},
                         {"__type", "EntityRef"},
                         {"__value", other.empty() ? json() : json{{"entityIid", other}}}}}}};
    return {{"identifier", name},
            {"worldX", x},
            {"worldY", 0},
            {"worldDepth", depth},
            {"pxWid", 16},
            {"pxHei", 16},
            {"layerInstances",
             {{{"__identifier", "Things"}, {"__type", "Entities"}, {"entityInstances", {entity}}},
              {{"__identifier", "Fine"},
               {"__type", "IntGrid"},
               {"__gridSize", 8},
               {"__cWid", 1},
               {"__cHei", 1},
               {"__pxTotalOffsetX", 8},
               {"intGridCsv", {1}}},
              {{"__identifier", "Coarse"},
               {"__type", "IntGrid"},
               {"__gridSize", 16},
               {"__cWid", 1},
               {"__cHei", 1},
               {"intGridCsv", {1}}}}}};
}

TEST_F(Exchange, ReadsLdtkWorldsDepthsAndReferences) {
    const auto definition = [](const char* name, int size, const char* value) {
        return json{{"__type", "IntGrid"},
                    {"identifier", name},
                    {"gridSize", size},
                    {"intGridValues", {{{"value", 1}, {"identifier", value}}}}};
    };
    json external = ldtkLevel("C", -1, 0, "");
    folder.write("C.ldtkl", external.dump());
    external.update({{"layerInstances", nullptr}, {"externalRelPath", "C.ldtkl"}});
    const json project{{"defs", {{"layers", {definition("Fine", 8, "water"), definition("Coarse", 16, "road")}}}},
                       {"worlds",
                        {{{"identifier", "One"},
                          {"worldLayout", "Free"},
                          {"levels", {ldtkLevel("A", 0, 0, "B"), ldtkLevel("B", 8, 1, "A")}}},
                         {{"identifier", "Two"}, {"worldLayout", "LinearHorizontal"}, {"levels", {external}}}}}};
    const Map map = load(folder.write("a.ldtk", project.dump()));
    EXPECT_EQ(rowsOf(map), "=~##=~/==##==");
    EXPECT_EQ(rowsOf(map, 1), "#=~###/#==###");
    ASSERT_EQ(map.portals.size(), 1U);
    const Portal& portal = map.portals[0];
    EXPECT_EQ(std::tuple(portal.kind, portal.oneWay, portal.to.surface, portal.to.span.a),
              std::tuple(PortalKind::Stairs, false, map.surfaces[1].id, Vec2{2.5, 1.5}));
    EXPECT_EQ(importAgain(map)->map, map);
    const Source one{.file = folder / "a.ldtk", .level = "Two/C"};
    EXPECT_EQ(rowsOf(imported(one)), "=~/==");
    std::filesystem::remove(folder / "C.ldtkl");
    EXPECT_THAT(refusalOf(folder / "a.ldtk"), HasSubstr("C.ldtkl: there is no such file"));
}

TEST_F(Exchange, SaysHowItReadZeroInACsv) {
    const auto loaded = loadMap(folder.write("a.csv", "0,7,12\n1,0,7\n"));
    EXPECT_EQ(rowsOf(loaded->map), "#../.#.");
    EXPECT_THAT(loaded->warnings,
                testing::ElementsAre(testing::AllOf(HasSubstr("guess"), HasSubstr("--zero open")), HasSubstr("guess")));
    const Source open{.file = folder / "a.csv", .zeroIsOpen = true, .rules = {{"", "7", "deep-water"}}};
    EXPECT_EQ(rowsOf(imported(open)), ".~#/#.~");
    EXPECT_EQ(rowsOf(load(folder.write("b.csv", "-1,0\n3,-1\n"))), ".#/#.");
    EXPECT_EQ(rowsOf(load(folder.write("flipped.csv", "\u22121,0\n-2147483645,-1\n"))), ".#/#.");
    EXPECT_THAT(refusalOf(folder.write("c.csv", "4,5\n6,1.5\n")), HasSubstr("line 2, cell 2: expected a whole number"));
}

} // namespace
} // namespace waywright
