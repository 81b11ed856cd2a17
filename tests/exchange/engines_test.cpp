#include "exchange/detour_game.h"
#include "exchange/exchange_test.h"
#include "exchange/random_town.h"
#include "support/grids.h"
#include "support/marked_town.h"

#include <waywright/bake/bake.h>
#include <waywright/nav/navigator.h>

#include <nlohmann/json.hpp>

namespace waywright {
namespace {

struct Journey {
    Vec3 from;
    Vec3 to;
    bool arrives = false;
};

std::ostream& operator<<(std::ostream& out, const Journey& journey) {
    return out << "from " << journey.from.x << ", " << journey.from.y << ", " << journey.from.z << " to "
               << journey.to.x << ", " << journey.to.y << ", " << journey.to.z;
}

/// Whether an engine can tell from the world position alone that the point is on this surface.
bool isUnmistakable(const World& world, const Location& location, double radius, bool isFlat) {
    const Map& map = world.map();
    const Vec3 point = world.toWorld(location);
    const Surface& own = map.surfaces[location.surface];
    const auto leadsOn = [&](const Portal& portal) {
        return portal.to.surface == own.id && portal.width.value_or(infinity) >= 2 * radius;
    };
    if (isFlat && (own.kind == SurfaceKind::Floor ||
                   (own.kind == SurfaceKind::Object && std::ranges::none_of(map.portals, leadsOn))))
        return false;
    // At the very edge of a deck's mesh, the ground beside it is as near.
    if (own.kind == SurfaceKind::Object && !own.gridBounds().grown(-radius - 0.02).contains(location.at))
        return false;
    for (SurfaceIndex other = location.surface + 1; other < map.surfaces.size(); ++other) {
        const Surface& deck = map.surfaces[other];
        if (deck.kind == SurfaceKind::Object && deck.gridBounds().contains(world.toWorld(other).unapply(point.xy())) &&
            (isFlat || std::abs(deck.pose.elevation - point.z) < 0.3))
            return false;
    }
    return true;
}

/// Returns random trips between all surfaces, each with whether Waywright finds a path.
std::vector<Journey> journeysIn(const Map& map, const std::string& agent, bool isFlat, int count) {
    const World world = bake(map);
    Navigator navigator;
    Path path;
    PathQuery query{.who = {agent}, .mode = PathMode::Exists};
    for (const Portal& portal : map.portals)
        if (isFlat && portal.kind == PortalKind::Stairs)
            query.lock.push_back(portal.id);
    const auto connects = [&](const Location& from, const Location& to) {
        query.from = {map.surfaces[from.surface].id, from.at};
        query.to = {map.surfaces[to.surface].id, to.at};
        return navigator.findPath(world, query, path) && path.status == PathStatus::Found;
    };
    const double radius = map.agentTypes[world.findAgentType(agent).value_or(0)].radius;
    Random random(7);
    const auto anywhere = [&] {
        for (;;) {
            const auto surface = static_cast<SurfaceIndex>(
                random.unit() < 0.5 ? 0 : random.below(static_cast<int>(map.surfaces.size())));
            const Vec2 size = map.surfaces[surface].gridBounds().size();
            const Location location{surface, {size.x * random.unit(), size.y * random.unit()}};
            // An agent may stand astride a seam that an export has as a link.
            if (connects(location, location) && isUnmistakable(world, location, radius, isFlat) &&
                std::ranges::none_of(map.portals, [&](const Portal& portal) {
                    const Vec2 at =
                        world.toWorld(*world.findSurface(portal.from.surface)).unapply(world.toWorld(location).xy());
                    return !portal.from.isPoint() && distance(portal.from.span, at) < 0.5;
                }))
                return location;
        }
    };
    std::vector<Journey> journeys;
    while (std::ssize(journeys) < count) {
        const Location from = anywhere();
        const Location to = anywhere();
        journeys.push_back({world.toWorld(from), world.toWorld(to), connects(from, to)});
    }
    return journeys;
}

/// Drops the losses that no format can avoid: those of a deck level with the ground under it, and of floors in 2D.
std::string avoidable(const std::string& losses, bool isFlat) {
    std::istringstream lines(losses);
    std::string rest;
    for (std::string line; std::getline(lines, line);)
        if (line.find("in place of") == std::string::npos && !(isFlat && line.find("-loft") != std::string::npos))
            rest += line + "\n";
    return rest;
}

std::string agentFor(int seed) {
    return std::array{"pedestrian", "cyclist", "climber", "swimmer"}[seed % 4];
}

class Engines : public Exchange {
protected:
    /// Exports a scene for the next runGodot(), and returns its losses.
    std::string addScene(const Map& map, ExportTarget target, std::vector<Journey> journeys, const std::string& title,
                         const std::vector<std::string>& switchOn = {}) {
        target.file = "scene" + std::to_string(scenes_.size()) + ".tscn";
        const bool isFlat = target.format == "godot4-2d";
        const double scale = target.scale.value_or(isFlat ? 32 : 1);
        const Frame frame = frameOf(map).value_or(Frame{.scale = {scale, scale, scale}});
        const Affine screen = isFlat ? frame.toScreen : Affine{};
        nlohmann::json trips = nlohmann::json::array();
        for (const Journey& journey : journeys) {
            const Vec2 from = screen(frame(journey.from).xy());
            const Vec2 to = screen(frame(journey.to).xy());
            trips.push_back({from.x, from.y, frame(journey.from).z, to.x, to.y, frame(journey.to).z});
        }
        jobs_.push_back({{"scene", target.file}, {"trips", trips}, {"switchOn", switchOn}});
        scenes_.push_back({title + " in " + target.format, isFlat, frame, std::move(journeys)});
        return lossesOf(map, target);
    }

    /// Adds a 3D and a 2D scene, each with this many random trips. Neither may have an avoidable loss.
    void addRandomScenes(const Map& map, const std::string& agent, int trips, const std::string& title) {
        for (const bool isFlat : {false, true}) {
            const ExportTarget target{"", isFlat ? "godot4-2d" : "godot4-3d", agent};
            EXPECT_EQ(avoidable(addScene(map, target, journeysIn(map, agent, isFlat, trips), title), isFlat), "")
                << title;
        }
    }

    void runGodot() {
        ASSERT_TRUE(std::filesystem::exists(WAYWRIGHT_GODOT4)) << "Godot 4 is missing; ./dev test fetches it";
        // These only make the maps ready after a known number of frames.
        folder.write("project.godot", "config_version=5\n[navigation]\nworld/map_use_async_iterations=false\n"
                                      "world/region_use_async_iterations=false\n");
        folder.write("jobs.json", jobs_.dump());
        std::filesystem::copy(WAYWRIGHT_SOURCE_DIR "/tests/exchange/routes.gd", folder.path());
        EXPECT_THAT(shell("timeout 250 '" WAYWRIGHT_GODOT4 "' --headless --path . --script routes.gd"),
                    testing::Not(testing::AnyOf(HasSubstr("ERROR"), HasSubstr("WARNING"))));
        const nlohmann::json answers = nlohmann::json::parse(folder.read("paths.json"));
        for (std::size_t index = 0; index < scenes_.size(); ++index) {
            const auto& [title, isFlat, frame, journeys] = scenes_[index];
            for (std::size_t trip = 0; trip < journeys.size(); ++trip) {
                const nlohmann::json& path = answers.at(index).at(trip);
                ASSERT_FALSE(path.empty()) << title;
                const Vec2 end = (isFlat ? frame.toScreen.inverse() : Affine{})(Vec2{path.back()[0], path.back()[1]});
                const Vec3 last = frame.toMap({end.x, end.y, path.back()[2]});
                const Vec3 goal = journeys[trip].to;
                const double miss = distance(Vec3{last.x, last.y, isFlat ? goal.z : last.z}, goal);
                // A low deck is missed by no more than its height.
                const bool isOnDeck = isFlat || std::abs(last.z - goal.z) < 0.1;
                EXPECT_EQ(miss < 0.3 && (journeys[trip].arrives || isOnDeck), journeys[trip].arrives)
                    << title << ", " << journeys[trip] << ", missed by " << miss;
            }
        }
    }

    /// Checks the trips in Detour now, and in Godot 4's 2D and 3D navigation at the next runGodot().
    void expectEverywhere(const Map& map, const std::vector<Journey>& journeys, const std::string& title) {
        EXPECT_EQ(lossesOf(map, {"a.navmesh"}), "") << title;
        expectInDetour(journeys, title, frameOf(map).value_or(Frame{}));
        for (const char* const format : {"godot4-3d", "godot4-2d"})
            EXPECT_EQ(addScene(map, {.format = format}, journeys, title), "") << title << " in " << format;
    }

    void expectInDetour(const std::vector<Journey>& journeys, const std::string& title, const Frame& frame = {}) const {
        DetourGame game(folder.read("a.navmesh"), frame);
        for (const Journey& journey : journeys)
            EXPECT_EQ(!game.route(journey.from, journey.to).empty(), journey.arrives) << title << ", " << journey;
    }

private:
    struct AddedScene {
        std::string title;
        bool isFlat;
        Frame frame;
        std::vector<Journey> journeys;
    };

    nlohmann::json jobs_;
    std::vector<AddedScene> scenes_;
};

TEST_F(Engines, DetourArrivesOnTheSameTripsInRandomTowns) {
    std::array<int, 2> answers{};
    for (int seed = 0; seed < oracle::trials(16); ++seed) {
        const Map map = randomTown(seed);
        const std::string title = "town " + std::to_string(seed);
        EXPECT_EQ(avoidable(lossesOf(map, {"a.navmesh", "", agentFor(seed)}), false), "") << title;
        const std::vector<Journey> journeys = journeysIn(map, agentFor(seed), false, 60);
        expectInDetour(journeys, title);
        for (const Journey& journey : journeys)
            ++answers[journey.arrives ? 1 : 0];
    }
    EXPECT_GT(std::ranges::min(answers), oracle::trials(100));
}

TEST_F(Engines, GodotArrivesOnTheSameTripsInRandomTowns) {
    for (int seed = 0; seed < oracle::trials(8); ++seed)
        addRandomScenes(randomTown(seed), agentFor(seed), 60, "town " + std::to_string(seed));
    runGodot();
}

TEST_F(Engines, ArriveOnTheSameTripsInASourcesPixels) {
    for (int seed = 0; seed < oracle::trials(6); ++seed) {
        const Map map = withSource(randomTown(seed), {16, seed % 3 == 1 ? 8.0 : 16.0}, {-48, 130},
                                   seed % 3 == 2 ? isometricScreen : Affine{});
        const std::string title = "town " + std::to_string(seed);
        const std::string agent = agentFor(seed);
        EXPECT_EQ(avoidable(lossesOf(map, {"a.navmesh", "", agent}), false), "") << title;
        expectInDetour(journeysIn(map, agent, false, 40), title, frameOf(map).value_or(Frame{}));
        addRandomScenes(map, agent, 40, title);
    }
    for (const double gap : {0.6, 0.58}) {
        Map map = Map::blank(10, 4);
        oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{3, 0}, {6, 1.7}}));
        oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{3, 1.7 + gap}, {6, 4}}));
        expectEverywhere(withSource(map, {16, 16}, {500, -700}, isometricScreen), {{{1, 1}, {9, 3}, gap == 0.6}},
                         "gap");
    }
    runGodot();
}

TEST_F(Engines, ArriveOnTheSameTripsInTheHarbourTown) {
    const Map map = example("harbour-town");
    for (const std::string agent : {"pedestrian", "cyclist", "climber", "swimmer"}) {
        const std::vector<Journey> journeys = journeysIn(map, agent, false, 100);
        EXPECT_EQ(lossesOf(map, {"a.navmesh", "", agent}), "") << agent;
        expectInDetour(journeys, agent);
        EXPECT_EQ(addScene(map, {"", "godot4-3d", agent}, journeys, agent), "") << agent;
    }
    runGodot();
}

TEST_F(Engines, KeepExactFitsOpenAndAllElseShut) {
    for (const double gap : {0.6, 0.597, 0.58})
        for (const double length : {0.02, 40.0})
            for (const double rotation : {0, 31}) {
                Map map = Map::blank(1, 1);
                Surface hall = blankSurface("hall", SurfaceKind::Object, "world", {{5, 5}, rotation}, {46, 4});
                oracle::addShape(hall, oracle::Wall, cornersOf({{3, 0}, {3 + length, 1.7}}));
                oracle::addShape(hall, oracle::Wall, cornersOf({{3, 1.7 + gap}, {3 + length, 4}}));
                map.surfaces.push_back(hall);
                const auto at = [&](double x, double y) { return Transform(hall.pose).apply({x, y}, 0); };
                std::vector<Journey> journeys{{at(1, 1), at(45, 3), gap == 0.6}};
                if (gap == 0.6)
                    journeys.push_back({at(1, 1), at(3 + 0.7 * length, 2), true});
                expectEverywhere(map, journeys, testing::PrintToString(std::array{gap, length, rotation}));
            }
    for (const double radius : {0.0, 0.004, 0.05}) {
        Map map = Map::blank(10, 6);
        map.agentTypes[0].radius = radius;
        oracle::addShape(map.editWorld(), oracle::Footpath, cornersOf({{5, 0}, {8, 6}}));
        oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{5.01, 0}, {5.011, 6}}));
        expectEverywhere(map, {{{1, 1}, {9, 5}, false}, {{6, 1}, {9, 5}, true}}, "thin wall " + std::to_string(radius));
    }
    runGodot();
}

TEST_F(Engines, KeepThePathUnderADeckThatLiesAcrossIt) {
    Map map = oracle::mapOf({"...###......", "...###......", "............", "...###......", "...###......"});
    map.surfaces.push_back(blankSurface("deck", SurfaceKind::Object, "world", {{3, 0}}, {3, 5}));
    map.portals.push_back(portalBetween("up", "world", {1, 1}, "deck", {1.5, 2.5}));
    expectEverywhere(map, {{{1, 4}, {11, 1}, true}, {{11, 1}, {4.5, 4.5}, true}}, "underpass");

    // A gangway fills a lane from wall to wall, and leads nowhere. The lane goes on under it.
    for (const double elevation : {0.0, 0.2}) {
        map = Map::blank(12, 2);
        map.surfaces.push_back(blankSurface("deck", SurfaceKind::Object, "world", {{4, 0}, 0, elevation}, {3, 2}));
        map.portals.push_back({.id = "on", .from = {"world", {{4, 0}, {4, 2}}}, .to = {"deck", {{0, 0}, {0, 2}}}});
        expectEverywhere(map, {{{1, 1}, {11, 1}, true}, {{11, 1}, {6, 1, elevation}, true}}, "gangway");
    }
    runGodot();
}

/// Open ground with a platform of 5 by 4 that has a seam on each of its first `seams` sides.
Map platformOnOpenGround(const Pose& pose, std::size_t seams) {
    Map map = Map::blank(14, 12);
    map.surfaces.push_back(blankSurface("platform", SurfaceKind::Object, "world", pose, {5, 4}));
    const Polygon corners = cornersOf({{0, 0}, {5, 4}});
    const Transform toWorld(pose);
    for (std::size_t side = 0; side < seams; ++side) {
        const Segment span = edgeOf(corners, side);
        map.portals.push_back({.id = "side" + std::to_string(side),
                               .from = {"world", {toWorld.apply(span.a), toWorld.apply(span.b)}},
                               .to = {"platform", span}});
    }
    return map;
}

TEST_F(Engines, StepOnAndOffAPlatformWithSeamsAllRound) {
    for (const double elevation : {0.05, 0.2, 0.25, -0.2})
        for (const double rotation : {0, 17})
            for (const std::size_t seams : {3, 4}) {
                const Map map = platformOnOpenGround({{4, 3}, rotation, elevation}, seams);
                expectEverywhere(map, journeysIn(map, "pedestrian", false, 40),
                                 testing::PrintToString(std::tuple(elevation, rotation, seams)));
            }
    Map map = platformOnOpenGround({{4, 3}, 0, 0.2}, 4);
    oracle::addShape(map.surfaces.edit(1), oracle::Wall, cornersOf({{2, 1.5}, {3, 2.5}}));
    expectEverywhere(map, journeysIn(map, "pedestrian", false, 40), "pillar");
    runGodot();
}

TEST_F(Engines, TheLossesNameADeckThatTheGroundIsDrawnUpTo) {
    // The ground slopes from the map's edge up to the platform's, and is half way up at the middle of the mat.
    Map map = platformOnOpenGround({{4, 3}, 0, 0.2}, 4);
    map.surfaces.push_back(blankSurface("mat", SurfaceKind::Object, "world", {{1.15, 4}, 0, 0.1}, {2, 2}));
    for (const char* const file : {"a.navmesh", "a.tscn"})
        EXPECT_THAT(lossesOf(map, {file}), HasSubstr(R"(5, 0.1), the export has "mat" and "world" at one height)"))
            << file;
}

TEST_F(Engines, AGameCanSwitchOnLockedDoorsAndFarPiers) {
    Map map = smallTown();
    editPortal(map, "back").lockedFor = {"pedestrian"};
    const Journey throughTheDoor{{1, 1}, {15, 1}};
    const Journey overTheRiver{{15, 1}, {28, 8}};
    exportTo(map, {"a.navmesh"});
    const nlohmann::json sidecar = nlohmann::json::parse(folder.read("a.navmesh.json"));
    for (const std::string id : {"", "back", "east"}) {
        std::vector journeys{throughTheDoor, overTheRiver};
        journeys[0].arrives = id == "back";
        journeys[1].arrives = id == "east";
        DetourGame game(folder.read("a.navmesh"));
        for (const nlohmann::json& portal : sidecar["portals"])
            for (const dtPolyRef link : portal["id"] == id ? portal["polyRefs"] : nlohmann::json::array()) {
                EXPECT_EQ(portal["enabled"], false);
                game.mesh.setPolyFlags(link, 2);
            }
        for (const Journey& journey : journeys)
            EXPECT_EQ(!game.route(journey.from, journey.to).empty(), journey.arrives) << id << ", " << journey;
        for (const char* const format : {"godot4-3d", "godot4-2d"})
            addScene(map, {.format = format}, journeys, "with " + id, {id});
    }
    runGodot();
}

TEST_F(Engines, TakeTheCheaperRoad) {
    Map map = Map::blank(30, 12);
    oracle::addShape(map.editWorld(), oracle::Wall, cornersOf({{4, 3}, {26, 9}}));
    oracle::addShape(map.editWorld(), oracle::Street, cornersOf({{0, 9}, {30, 12}}));
    exportTo(map, {"a.navmesh", "", "cyclist"});
    DetourGame game(folder.read("a.navmesh"));
    EXPECT_LT(game.route({1, 4}, {29, 4}).at(1).y, 4);
    const nlohmann::json sidecar = nlohmann::json::parse(folder.read("a.navmesh.json"));
    for (const nlohmann::json& area : sidecar["areas"]) {
        EXPECT_EQ(area["cost"], area["name"] == "street" ? 1 : 2.5);
        game.filter.setAreaCost(area["area"], area["cost"]);
    }
    EXPECT_GT(game.route({1, 4}, {29, 4}).at(1).y, 8);
    exportTo(map, {"a.tscn", "", "cyclist"});
    EXPECT_THAT(folder.read("a.tscn"),
                testing::AllOf(HasSubstr("travel_cost = 2.5\n"), HasSubstr("travel_cost = 1\n")));
}

/// Two halves, each a lattice of pillars with gaps that the agent just fits, and a teleport between the far corners.
Map pillarHall() {
    Map map = paintedMap(
        181, 161, [](int x, int y) { return x == 89 || (x % 2 == 1 && y % 2 == 1) ? oracle::Wall : oracle::Ground; });
    map.agentTypes[0].radius = 0.5;
    map.portals.push_back(portalBetween("jump", "world", {0.5, 0.5}, "world", {180.5, 160.5}));
    return map;
}

TEST_F(Engines, DetourJoinsTilesThroughExactFitsAndLongLinks) {
    for (const Map& map : {pillarHall(), withSource(pillarHall(), {16, 8}, {-48, 130})}) {
        EXPECT_EQ(lossesOf(map, {"a.navmesh"}), "");
        EXPECT_GT(DetourGame(folder.read("a.navmesh")).mesh.getMaxTiles(), 9);
        expectInDetour({{{88.5, 160.5}, {90.5, 0.5}, true}, {{120.5, 6.5}, {30.5, 100.5}, true}}, "pillars",
                       frameOf(map).value_or(Frame{}));
    }
}

TEST_F(Engines, DetourHasTheHeightsOfHills) {
    const Map map = randomTown(1);
    const World world = bake(map);
    exportTo(map, {"a.navmesh"});
    const DetourGame game(folder.read("a.navmesh"));
    Navigator navigator;
    Random random(2);
    for (int count = 0; count < 1000; ++count) {
        const Location location{0, {16 * random.unit(), 32 * random.unit()}};
        if (navigator.nearestWall(world, {}, location)->distance < 0.45)
            continue;
        const Vec3 point = world.toWorld(location);
        EXPECT_NEAR(game.nearest(point).at[1], point.z, 0.15) << point.x << ", " << point.y;
    }
}

TEST_F(Engines, TheLossesPredictWhereGodotGivesUp) {
    const Map map = paintedMap(210, 210, [](int x, int y) {
        const bool isWall = y % 2 == 1 && (y % 4 == 1 ? x % 2 == 1 : x != (y % 8 == 3 ? 0 : 209));
        return isWall ? oracle::Wall : oracle::Ground;
    });
    EXPECT_THAT(addScene(map, {.format = "godot4-3d"}, {{{0.5, 0.5}, {0.5, 208.5}, false}}, "maze"), HasSubstr("4096"));
    runGodot();
}

} // namespace
} // namespace waywright
