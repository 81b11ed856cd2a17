#include "exchange/detour_game.h"
#include "exchange/exchange_test.h"
#include "support/marked_town.h"

#include <waywright/bake/bake.h>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>
#include <nlohmann/json.hpp>

namespace waywright {
namespace {

using nlohmann::json;
using testing::Contains;

class ExportedData : public Exchange {
protected:
    json read(const std::string& name) const { return json::parse(folder.read(name)); }

    static json itemWith(const json& list, const char* key, const std::string& value) {
        const auto found =
            std::find_if(list.begin(), list.end(), [&](const json& item) { return item.value(key, "") == value; });
        return found == list.end() ? json() : *found;
    }

    static void expectAllThings(const json& things) {
        std::string kinds;
        for (const json& thing : things)
            kinds += thing["kind"].get<std::string>() + "=" + thing["tags"][0].get<std::string>() + " ";
        EXPECT_EQ(kinds, "terrain=a-terrain agentType=a-type surface=a-surface shape=a-shape portal=a-portal "
                         "agent=an-agent spawner=a-spawner obstacle=an-obstacle ");
    }

    /// Has Tiled read a file and save it as JSON.
    json throughTiled(const std::string& name) const {
        shell("tiled --export-map json " + name + " resaved.json");
        return read("resaved.json");
    }

    Map map = withSource(markedTown(), {16, 16}, {-4, 2});
    const json properties = {{"open", true},
                             {"gold", -12},
                             {"seed", 9007199254740993},
                             {"weight", 2.0},
                             {"tiny", 1e-9},
                             {awkwardText, awkwardText},
                             {"drops", json::parse(R"([1, 2.0, null, {"k": []}])")}};
};

TEST_F(ExportedData, TheJsonNavmeshHasItAllOnTheSource) {
    exportTo(map, {"a.json"});
    ASSERT_TRUE(saveMap(map, folder / "a.wwmap"));
    const std::string validate = "/usr/bin/python3 -W ignore -m jsonschema '" WAYWRIGHT_SOURCE_DIR "/docs/schemas/";
    shell(validate + "navmesh.schema.json' -i a.json");
    shell(validate + "wwmap.schema.json' -i a.wwmap");
    json mesh = read("a.json");
    EXPECT_EQ(mesh["frame"], json::parse(R"({"origin": [-64, 32, 0], "scale": [16, 16, 16]})"));
    EXPECT_EQ(mesh["radius"], 4.8);
    EXPECT_EQ(mesh["markers"][0]["properties"], properties);
    EXPECT_EQ(mesh["markers"][1]["position"], json({80, 160, 48}));
    EXPECT_EQ(mesh["markers"][2]["area"][2], json({96, 144}));
    EXPECT_EQ(mesh["surfaces"][2]["elevation"], 48);
    EXPECT_EQ(mesh["portals"][0]["properties"]["key"], "brass");
    EXPECT_EQ(mesh["portals"][0]["from"]["span"][0], json({120, 80}));
    EXPECT_EQ(mesh["properties"]["music"], "harbour.ogg");
    expectAllThings(mesh["things"]);
}

TEST_F(ExportedData, AScaleGivesTheMapsOwnCoordinates) {
    for (const ExportTarget& target : {ExportTarget{"a.json", "", "", 1},
                                       {"a.tscn", "godot4-2d", "", 32},
                                       {"a.navmesh", "", "", 1},
                                       {"a.glb", "", "", 1},
                                       {"a.tmx", "", "", 16}}) {
        exportTo(withSource(map, {10, 10}, {7, 7}, isometricScreen), target);
        const std::string scaled = folder.read(target.file);
        exportTo(markedTown(), {target.file, target.format});
        EXPECT_TRUE(folder.read(target.file) == scaled) << target.file;
    }
}

TEST_F(ExportedData, ATurnedSurfaceLandsRightOnCellsThatAreNotSquare) {
    map = withSource(map, {16, 8}, {-4, 2});
    map.surfaces.edit(2).pose.rotation = 30;
    EXPECT_THAT(exportTo(map, {"a.json"}), HasSubstr("stretched, to at least 2.4"));
    const json loft = read("a.json")["surfaces"][2];
    const Vec2 xAxis{loft["xAxis"][0], loft["xAxis"][1]};
    const Affine toFile{{loft["origin"][0], loft["origin"][1]}, xAxis, perpendicular(xAxis)};
    const Polygon corners = bake(map).toWorld(2).apply(map.surfaces[2].border());
    ASSERT_EQ(loft["vertices"].size(), 4U);
    for (const json& vertex : loft["vertices"]) {
        const Vec2 at = toFile(Vec2{vertex[0], vertex[1]});
        EXPECT_TRUE(std::ranges::any_of(corners, [&](Vec2 corner) {
            return distance(at, {16 * corner.x - 64, 8 * corner.y + 16}) < 1e-9;
        }));
    }
}

TEST_F(ExportedData, DetourHasItInTheSidecarWithSizesInTheSourcesUnits) {
    exportTo(map, {"a.navmesh"});
    json sidecar = read("a.navmesh.json");
    EXPECT_EQ(sidecar["markers"][0]["properties"], properties);
    EXPECT_EQ(sidecar["markers"][1]["position"], json({80, 48, 160}));
    EXPECT_EQ(sidecar["portals"][0]["tags"], json({"a-portal"}));
    expectAllThings(sidecar["things"]);
    const DetourGame game(folder.read("a.navmesh"));
    EXPECT_FLOAT_EQ(game.mesh.getTile(0)->header->walkableRadius, 4.8F);
    EXPECT_NEAR(game.nearest({80, 160, 48}).at[1], 48, 1e-4);
}

TEST_F(ExportedData, GltfHasNodesWithExtrasAndObjSaysThatItHasNone) {
    EXPECT_THAT(exportTo(map, {"a.obj"}), HasSubstr("Markers, tags and properties are left out"));
    exportTo(map, {"a.glb"});
    Assimp::Importer importer;
    const aiScene* const scene = importer.ReadFile((folder / "a.glb").string(), 0);
    ASSERT_NE(scene, nullptr) << importer.GetErrorString();
    const aiNode* const trap = scene->mRootNode->FindNode("trap");
    ASSERT_NE(trap, nullptr);
    EXPECT_EQ(std::pair(trap->mTransformation.a4, trap->mTransformation.c4), std::pair(48.0F, 128.0F));
    json model;
    std::istringstream(folder.read("a.glb").substr(20)) >> model;
    EXPECT_EQ(itemWith(model["nodes"], "name", "chest")["extras"]["properties"], properties);
    EXPECT_EQ(model["materials"][0]["extras"]["properties"]["noise"], 0.5);
    EXPECT_EQ(model["scenes"][0]["extras"]["tags"], json({"a-map"}));
}

TEST_F(ExportedData, GodotMakesNodesGroupsMetadataAndAreasOfIt) {
    map = withSource(map, {16, 16}, {-4, 2}, isometricScreen);
    map.markers.push_back({.id = "Markers", .name = "..", .place = {"loft", {0, 6}}, .area = map.markers[2].area});
    map.markers.push_back({.id = std::string("nul\0", 4), .name = " ", .place = Place::inWorld({-5, -5})});
    for (const char* const script : {"things.gd", "things3.gd"})
        std::filesystem::copy(std::string(WAYWRIGHT_SOURCE_DIR "/tests/exchange/") + script, folder.path());
    for (const std::string format : {"godot4-2d", "godot4-3d", "godot3-2d", "godot3-3d"}) {
        SCOPED_TRACE(format);
        const bool isNew = format.starts_with("godot4");
        const bool isFlat = format.ends_with("2d");
        const auto placed = [&](double x, double y, double z) {
            const Vec2 at{16 * x - 64, 16 * y + 32};
            return isFlat ? json({at.x - at.y, (at.x + at.y) / 2, 0}) : json({at.x, at.y, 16 * z});
        };
        exportTo(map, {"a.tscn", format});
        folder.write("project.godot", isNew ? "config_version=5\n" : "");
        folder.write("points.json", json({placed(7.5, 7.7, 0), placed(9, 7.5, 0), placed(9.5, 6.3, 1),
                                          placed(7.5, 5.5, 0), placed(10.5, 6.3, 3.5), placed(19.2, 5.5, 0.5)})
                                        .dump());
        EXPECT_THAT(shell(isNew ? "timeout 60 '" WAYWRIGHT_GODOT4 "' --headless --path . --script things.gd"
                                : "LANG=en_US timeout 60 godot3-server -s things3.gd"),
                    testing::Not(testing::AnyOf(HasSubstr("ERROR"), HasSubstr("WARNING"))));
        json found = read("nodes.json");
        const json upstairs = isFlat ? json::array() : json({"Markers"});
        EXPECT_EQ(found["hits"], json({{"trap"}, json::array(), {"trap"}, json::array(), upstairs, {"deck"}}));
        json& nodes = found["nodes"];
        json& chest = nodes["Markers/chest"];
        EXPECT_EQ(chest["class"], (isNew ? "Marker" : "Position") + std::string(isFlat ? "2D" : "3D"));
        EXPECT_EQ(chest["at"], placed(2, 3, 0));
        EXPECT_THAT(chest["groups"], testing::IsSupersetOf({json("loot"), json(awkwardText), json("marker:chest")}));
        EXPECT_EQ(chest["types"], json({1, 2, 2, 3, 3, 4, isNew ? 28 : 19}));
        for (const std::string& name :
             std::array<std::string, 6>{"open", "gold", "seed", "weight", "drops", awkwardText})
            EXPECT_EQ(chest["properties"][name], properties[name]);
        EXPECT_EQ(itemWith(nodes, "id", "m2")["at"], placed(9, 8, 3));
        EXPECT_EQ(itemWith(nodes, "id", "deck")["name"], awkwardText);
        EXPECT_EQ(nodes["."]["properties"]["music"], "harbour.ogg");
        EXPECT_EQ(nodes["world-ground"]["properties"]["noise"], 0.5);
        EXPECT_THAT(nodes["Things/den"]["groups"], Contains("a-spawner"));
        EXPECT_EQ(nodes["Things/front"]["properties"]["key"], "brass");
        if (isNew) {
            EXPECT_THAT(nodes["front"]["groups"], testing::IsSupersetOf({json("a-portal"), json("portal:front")}));
        }
    }
}

TEST_F(ExportedData, GodotPricesATeleportInTheSourcesUnits) {
    map = withSource(Map::blank(8, 4), {16, 16}, {3, 3});
    map.portals.push_back(portalBetween("jump", "world", {1, 1}, "world", {5, 1}));
    map.portals.edit(0).cost = 10;
    exportTo(map, {"a.tscn", "godot4-2d"});
    EXPECT_THAT(folder.read("a.tscn"), HasSubstr("end_position = Vector2(128, 64)\nenter_cost = 96\n"));
}

TEST_F(ExportedData, TiledReadsMarkersAndTypedProperties) {
    for (const std::string name : {"a.tmx", "a.tmj"}) {
        // XML cannot hold this character, and Tiled would refuse the whole file.
        map.markers.edit(1).data = {{"a,b"}, {{"tags", true}, {"note", std::string(name == "a.tmx" ? "\1" : "")}}};
        SCOPED_TRACE(name);
        EXPECT_THAT(exportTo(map, {name}), testing::AllOf(HasSubstr("comma"), HasSubstr("tags_")));
        json file = throughTiled(name);
        json markers = itemWith(file["layers"], "name", "markers")["objects"];
        ASSERT_EQ(markers.size(), 4U);
        json& chest = markers[0];
        EXPECT_EQ(json({chest["name"], chest["type"], chest["x"], chest["y"], chest["point"]}),
                  json({"chest", "loot", -32, 80, true}));
        const auto typed = [&](const json& owner, const std::string& key) {
            json property = itemWith(owner["properties"], "name", key);
            return json({property["type"], property["value"]});
        };
        EXPECT_EQ(typed(chest, "tags"), json({"string", "loot," + awkwardText}));
        EXPECT_EQ(typed(chest, "open"), json({"bool", true}));
        EXPECT_EQ(typed(chest, "gold"), json({"int", -12}));
        EXPECT_EQ(typed(chest, "weight"), json({"float", 2}));
        EXPECT_EQ(typed(chest, "seed"), json({"string", "9007199254740993"}));
        EXPECT_EQ(typed(chest, awkwardText), json({"string", awkwardText}));
        EXPECT_EQ(typed(markers[1], "surface"), json({"string", "loft"}));
        EXPECT_EQ(typed(markers[1], "tags_"), json({"bool", true}));
        EXPECT_EQ(markers[2]["polygon"][2], json({{"x", 48}, {"y", 16}}));
        EXPECT_EQ(typed(file, "music"), json({"string", "harbour.ogg"}));
        EXPECT_EQ(typed(file["tilesets"][0]["tiles"][0], "noise"), json({"float", 0.5}));
        EXPECT_EQ(typed(itemWith(file["layers"], "name", "shapes")["objects"][0], "tags"), json({"string", "a-shape"}));
        EXPECT_EQ(itemWith(file["layers"], "name", "actors")["objects"].size(), 3U);
    }
}

TEST_F(ExportedData, TiledTakesTheSourcesTilesAndOrigin) {
    map = Map::blank(3, 2);
    map.editWorld().cells.set({2, 1}, 1);
    map.markers.push_back({.id = "a", .place = Place::inWorld({2, 1})});
    for (const std::string name : {"a.tmx", "a.tmj"}) {
        exportTo(withSource(map, {24, 12}, {-4.5, 2}), {name});
        json file = throughTiled(name);
        json& layer = file["layers"][0];
        EXPECT_EQ(json({file["tilewidth"], file["tileheight"], layer["offsetx"]}), json({24, 12, 12}));
        // Tiled saves chunks of 16 by 16, and the wall is at tile (-3, 3).
        EXPECT_EQ(json({layer["chunks"][0]["x"], layer["chunks"][0]["data"][3 * 16 + 13]}), json({-16, 2}));
        EXPECT_EQ(file["layers"][2]["objects"][0]["x"], -60);

        exportTo(withSource(map, {16, 16}, {}, isometricScreen), {name});
        file = throughTiled(name);
        EXPECT_EQ(json({file["orientation"], file["tilewidth"], file["tileheight"], file["infinite"]}),
                  json({"isometric", 32, 16, false}));
        EXPECT_EQ(file["layers"][2]["objects"][0]["x"], 32);
    }
    EXPECT_THAT(lossesOf(map, {"a.tmx", "", "", 1e6}), HasSubstr("limit"));
}

TEST_F(ExportedData, ATerrainsSpeedsComeBackFromTiled) {
    map = Map::blank(3, 2);
    map.terrains.push_back({.id = "mud", .symbol = "m", .costs = {{"walk", 2}}, .speeds = {{"walk", 0.25}}});
    map.terrains.back().data.properties = {{"speed.limit", 30.0}};
    map.editWorld().cells.set({2, 1}, static_cast<TerrainIndex>(map.terrains.size() - 1));
    EXPECT_THAT(exportTo(map, {"a.tmx"}), testing::Not(HasSubstr("speeds")));
    EXPECT_EQ(terrainAt(load(folder / "a.tmx"), {2.5, 1.5}), map.terrains.back());
}

} // namespace
} // namespace waywright
