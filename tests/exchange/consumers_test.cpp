#include "exchange/detour_game.h"
#include "exchange/exchange_test.h"
#include "oracles/random_maps.h"
#include "support/small_town.h"

#include <waywright/bake/bake.h>
#include <waywright/nav/navigator.h>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>
#include <nlohmann/json.hpp>

#include <numbers>

namespace waywright {
namespace {

using nlohmann::json;

struct Trip {
    Vec2 from;
    Vec2 to;
    double length = -1; ///< Negative if there is no path.
};

/// Returns trips between points where the default agent has room to spare, except those that depend on a tight fit.
std::vector<Trip> tripsOn(const Map& map, int count) {
    const World world = bake(map);
    const double radius = map.agentTypes[0].radius;
    const Vec2 size = map.world().gridBounds().size();
    Navigator navigator;
    Path path;
    Path slim;
    std::mt19937 random(3);
    std::vector<Vec2> points;
    std::vector<Trip> trips;
    while (std::ssize(trips) < count) {
        const Vec2 point{size.x * static_cast<double>(random() % 997) / 997,
                         size.y * static_cast<double>(random() % 997) / 997};
        if (navigator.nearestWall(world, {}, {0, point})->distance > radius + 0.1)
            points.push_back(point);
        if (points.size() < 2)
            continue;
        PathQuery query{.from = {"world", points[0]}, .to = {"world", points[1]}, .mode = PathMode::Shortest};
        EXPECT_TRUE(navigator.findPath(world, query, path));
        query.who.radius = 0.85 * radius;
        EXPECT_TRUE(navigator.findPath(world, query, slim));
        if (path.status == slim.status)
            trips.push_back({points[0], points[1], path.status == PathStatus::Found ? path.length : -1});
        points.clear();
    }
    return trips;
}

/// The route must exist when Waywright's does, keep the radius, and be about as long.
void expectRoute(const World& world, const Trip& trip, const Polygon& route, double minClearance) {
    ASSERT_EQ(route.empty(), trip.length < 0)
        << trip.from.x << "," << trip.from.y << " to " << trip.to.x << "," << trip.to.y;
    Navigator navigator;
    for (std::size_t index = 1; index < route.size(); ++index)
        EXPECT_FALSE(navigator.raycast(world, {.radius = minClearance}, {0, route[index - 1]}, route[index])->blocked);
    if (!route.empty()) {
        EXPECT_LT(polylineLength(route), 1.6 * trip.length + 2);
    }
}

TEST_F(Exchange, DetourFindsTheRoutesThatWaywrightDoes) {
    for (int seed = 0; seed < 6; ++seed) {
        const Map map = seed == 0 ? example("dungeon") : oracle::randomObstacles(seed, 14 * seed);
        exportTo(map, {"a.navmesh"});
        DetourGame game(folder.read("a.navmesh"));
        const World world = bake(map);
        for (const Trip& trip : tripsOn(map, 40)) {
            Polygon route;
            for (const Vec3 point : game.route({trip.from.x, trip.from.y}, {trip.to.x, trip.to.y}))
                route.push_back({point.x, point.y});
            expectRoute(world, trip, route, 0.98 * map.agentTypes[0].radius);
        }
    }
}

TEST_F(Exchange, DetourTakesPortalsAndAreas) {
    Map map = Map::blank(200, 6);
    for (int y = 0; y < 6; ++y) {
        map.editWorld().cells.set({100, y}, 1);
        map.editWorld().cells.set({20, y}, 3);
    }
    map.surfaces.push_back(blankSurface("attic", SurfaceKind::Floor, "world", {{30, 1}, 20, 3}, {4, 4}));
    map.portals.push_back(portalBetween("stairs", "world", {28, 2}, "attic", {0, 2}));
    map.portals.push_back(portalBetween("jump", "world", {5, 3}, "world", {190, 3}));
    editPortal(map, "jump").oneWay = true;
    map.portals.push_back(portalBetween("flap", "world", {99, 3}, "world", {102, 3}));
    editPortal(map, "flap").width = 0.2;
    EXPECT_THAT(exportTo(map, {"a.navmesh"}),
                testing::AllOf(HasSubstr("flap"), HasSubstr("0 (ground) 1.25, 3 (street) 1,")));
    DetourGame game(folder.read("a.navmesh"));
    EXPECT_NEAR(game.route({1, 1}, {31, 3.5, 3}).back().z, 3, 1e-3);
    EXPECT_FALSE(game.route({1, 1}, {150, 3}).empty());
    EXPECT_TRUE(game.route({150, 3}, {1, 1}).empty());
    dtPolyRef street = 0;
    dtNavMeshQuery query;
    query.init(&game.mesh, 64);
    query.findNearestPoly(std::array{20.5F, 0.0F, 3.0F}.data(), std::array{0.1F, 0.1F, 0.1F}.data(), &game.filter,
                          &street, nullptr);
    unsigned char area = 0;
    game.mesh.getPolyArea(street, &area);
    EXPECT_EQ(area, 3);
}

TEST_F(Exchange, Godot3FindsTheRoutesThatWaywrightDoes) {
    folder.write("route.gd", R"(extends SceneTree
func _init():
    var scene = load("res://a.tscn").instance()
    root.add_child(scene)
func _idle(_delta):
    var scene = root.get_child(0)
    var file = File.new()
    file.open("res://trips.json", File.READ)
    var routes = []
    for trip in parse_json(file.get_as_text()):
        var route = []
        if scene is Navigation2D:
            for point in scene.get_simple_path(Vector2(trip[0], trip[1]) * 32, Vector2(trip[2], trip[3]) * 32):
                route.append([point.x / 32, point.y / 32])
        else:
            for point in scene.get_simple_path(Vector3(trip[0], 0, trip[1]), Vector3(trip[2], 0, trip[3])):
                route.append([point.x, point.z])
        routes.append(route)
    file.open("res://routes.json", File.WRITE)
    file.store_string(to_json(routes))
    file.close()
    quit()
)");
    folder.write("project.godot", "");
    for (const Map& map : {example("dungeon"), oracle::randomObstacles(2, 24)})
        for (const char* const format : {"godot3-2d", "godot3-3d"}) {
            exportTo(map, {"a.tscn", format});
            const std::vector<Trip> trips = tripsOn(map, 30);
            json asked;
            for (const Trip& trip : trips)
                asked.push_back({trip.from.x, trip.from.y, trip.to.x, trip.to.y});
            folder.write("trips.json", asked.dump());
            EXPECT_THAT(shell("LANG=en_US timeout 60 godot3-server -s route.gd"), testing::Not(HasSubstr("ERROR")));
            const json routes = json::parse(folder.read("routes.json"));
            const World world = bake(map);
            for (std::size_t index = 0; index < trips.size(); ++index) {
                Polygon route;
                for (const json& point : routes.at(index))
                    route.push_back({point[0], point[1]});
                SCOPED_TRACE(format);
                expectRoute(world, trips[index], route, 0.8 * map.agentTypes[0].radius);
            }
        }
}

TEST_F(Exchange, Godot4ScenesHaveRegionsAndLinks) {
    Map map = Map::blank(8, 4);
    map.portals.push_back(portalBetween("a\"b]/c", "world", {1, 1}, "world", {7, 3}));
    map.portals.edit(0).oneWay = true;
    exportTo(map, {"a.tscn"});
    for (const char* const part :
         {"format=3]", R"([sub_resource type="NavigationMesh" id="NavigationMesh_1"])", "polygons = [PackedInt32Array(",
          R"(navigation_mesh = SubResource("NavigationMesh_1"))",
          R"([node name="a_b]_c" type="NavigationLink3D" parent="." groups=["portal:a\"b]/c"]])",
          "bidirectional = false\nstart_position = Vector3(1, 0, 1)\nend_position = Vector3(7, 0, 3)",
          R"(metadata/portal = "a\"b]/c")"})
        EXPECT_THAT(folder.read("a.tscn"), HasSubstr(part));
    exportTo(map, {.file = "a.tscn", .format = "godot4-2d", .scale = 10});
    EXPECT_THAT(folder.read("a.tscn"),
                testing::AllOf(HasSubstr("navigation_polygon = "), HasSubstr("end_position = Vector2(70, 30)")));
}

TEST_F(Exchange, AssimpReadsTheModelsFacingUp) {
    Map map = oracle::mapOf({"......", "......", "..#...", "......", "......"});
    map.agentTypes[0].radius = 0.5;
    constexpr double kept = 0.495;
    // The tangents at the pillar's corners make an octagon.
    const double area =
        (6 - 2 * kept) * (5 - 2 * kept) - 1 - 4 * kept - 8 * std::tan(std::numbers::pi / 8) * kept * kept;
    for (const char* const name : {"a.glb", "a.obj"}) {
        exportTo(map, {.file = name, .scale = 2});
        Assimp::Importer importer;
        const aiScene* const scene = importer.ReadFile((folder / name).string(), 0);
        ASSERT_NE(scene, nullptr) << importer.GetErrorString();
        double upward = 0;
        for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes))
            for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
                const auto corner = [&](int index) { return mesh->mVertices[face.mIndices[index]]; };
                upward += ((corner(1) - corner(0)) ^ (corner(2) - corner(0))).y / 2;
            }
        EXPECT_NEAR(upward, 4 * area, 1e-3) << name;
    }
}

TEST_F(Exchange, TiledAndPngKeepTheWorld) {
    Map map = oracle::randomTerrain(4);
    map.portals.push_back(portalBetween("jump", "world", {1, 1}, "world", {7, 3}));
    const auto idsOf = [](const Map& each) {
        std::vector<std::string> ids;
        ids.reserve(144);
        for (int cell = 0; cell < 144; ++cell)
            ids.push_back(each.terrains[each.world().cells.at({cell % 12, cell / 12})].id);
        for (const Shape& shape : each.world().shapes)
            ids.push_back(each.terrains[shape.terrain].id +
                          std::to_string(std::lround(10 * signedArea(shape.polygon))));
        return ids;
    };
    for (const std::string name : {"a.tmx", "a.tmj"}) {
        exportTo(map, {name});
        shell("tiled --export-map tmx " + name + " resaved.tmx");
        const Map back = load(folder / "resaved.tmx");
        EXPECT_EQ(idsOf(back), idsOf(map)) << name;
        ASSERT_EQ(back.portals.size(), 1U);
        EXPECT_EQ(std::pair(back.portals[0].to.span, back.portals[0].oneWay), std::pair(map.portals[0].to.span, false));
    }
    map.editWorld().shapes.clear();
    exportTo(map, {"a.png"});
    const Source picture{folder / "a.png"};
    EXPECT_EQ(idsOf(ImportedFile::read(picture, map.terrains)->into(map, picture)->map), idsOf(map));
}

TEST_F(Exchange, FilesMeetTheirSchemas) {
    const std::string validate = "/usr/bin/python3 -W ignore -m jsonschema '" WAYWRIGHT_SOURCE_DIR "/docs/schemas/";
    Map map = example("harbour-town");
    exportTo(map, {"mesh.json"});
    shell(validate + "navmesh.schema.json' -i mesh.json");
    const json mesh = json::parse(folder.read("mesh.json"));
    const json& triangles = mesh["surfaces"][0]["triangles"];
    EXPECT_EQ(triangles.size(), bake(map).mesh(0).stats().triangles);
    EXPECT_EQ(mesh["portals"].size(), map.portals.size());
    for (std::size_t index = 0; index < triangles.size(); ++index)
        for (const int other : triangles[index]["neighbours"])
            EXPECT_TRUE(other < 0 ||
                        std::ranges::count(triangles[other]["neighbours"].get<std::vector<int>>(), index) == 1);
    map.sources.push_back({.file = "a.tmx", .rules = {{"a", "b", "wall"}}});
    map.exports.push_back({"a.obj", "obj", "car", 2, true});
    ASSERT_TRUE(saveMap(map, folder / "a.wwmap"));
    shell(validate + "wwmap.schema.json' -i a.wwmap -i '" WAYWRIGHT_SOURCE_DIR
                     "/maps/market-day.wwmap' -i '" WAYWRIGHT_SOURCE_DIR "/tests/formats/samples/version-1.wwmap'");
    folder.write(
        "bad.wwmap",
        R"({"format": "waywright-map", "version": 1, "surfaces": [{"id": "w", "kind": "moon", "size": [1, 1]}]})");
    EXPECT_THAT(shell(validate + "wwmap.schema.json' -i bad.wwmap >said 2>&1; test $? = 1 && cat said"),
                HasSubstr("moon"));
}

TEST(FormatTable, EachExportHasItsOwnIdAndAWriter) {
    for (const FileFormat& format : exportFormats()) {
        EXPECT_EQ(std::ranges::count(exportFormats(), format.id, &FileFormat::id), 1) << format.id;
        const FileFormat* saved = formatOf("a" + format.extensions.front());
        EXPECT_TRUE(format.exporter || (saved && saved->write && !format.hasPolygons)) << format.id;
    }
}

TEST_F(Exchange, RefusesExportsThatMakeNoSense) {
    const auto refusal = [&](const Map& map, ExportTarget target) {
        target.file = folder / target.file;
        return exportMap(map, target).error().message();
    };
    const Map map = Map::blank(4, 4);
    EXPECT_THAT(refusal(map, {"a.obj", "detour"}), HasSubstr("must be one of .navmesh"));
    EXPECT_THAT(refusal(map, {"a.obj", "", "boat"}), HasSubstr("fits nowhere"));
    EXPECT_THAT(refusal(map, {"a.obj", "", "ghost"}), HasSubstr("no agent type"));
    EXPECT_THAT(
        refusal(load(folder.write("a.tmx", R"(<map width="1" height="1" tilewidth="1" tileheight="1"/>)")), {"a.tmx"}),
        HasSubstr("overwrite"));
}

} // namespace
} // namespace waywright
