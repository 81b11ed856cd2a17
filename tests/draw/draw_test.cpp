#include <waywright/bake/bake.h>
#include <waywright/draw/agents.h>
#include <waywright/draw/crowd_setup.h>
#include <waywright/draw/fixtures.h>
#include <waywright/draw/legend.h>
#include <waywright/draw/markers.h>
#include <waywright/draw/paths.h>

#include <gmock/gmock.h>

namespace waywright::draw {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;

constexpr TerrainIndex wall = 1;
const Viewport everything{{{-5, -5}, {50, 50}}, 0.05};

template <class Kind>
std::vector<Kind> itemsOf(const DrawList& list) {
    std::vector<Kind> found;
    for (const Layer& layer : list)
        for (const Item& item : layer.items)
            if (const auto* wanted = std::get_if<Kind>(&item))
                found.push_back(*wanted);
    return found;
}

DrawList groundOf(const Map& map, const Overlays& overlays, const Viewport& viewport = everything, int storey = 0) {
    DrawList list;
    const GroundLayer ground{std::make_shared<PosedMap>(map, 0, storey), bake(map), 0, overlays};
    drawGround(list, ground, Surfaces::Still, viewport);
    return list;
}

double filledArea(const DrawList& list) {
    double area = 0;
    for (const Triangles& batch : itemsOf<Triangles>(list))
        for (const auto& corners : batch.corners)
            area += std::abs(signedArea(corners));
    return area;
}

TEST(Markers, ThousandsAreDotsUntilFewAreInView) {
    Map map = Map::blank(100, 100);
    for (int y = 0; y < 100; ++y)
        for (int x = 0; x < 100; ++x)
            map.markers.push_back(
                {"m" + std::to_string(100 * y + x), x == 0 ? "coin" : "", Place::inWorld(centreOf({x, y}, 1))});
    const PosedMap posedMap(map);
    DrawList far;
    drawMarkers(far, posedMap, {{{0, 0}, {100, 100}}, 0.5});
    EXPECT_TRUE(itemsOf<Label>(far).empty());
    ASSERT_EQ(itemsOf<Discs>(far).size(), 1U);
    EXPECT_LT(itemsOf<Discs>(far)[0].centres.size(), 1300U);
    DrawList near;
    drawMarkers(near, posedMap, {{{0, 0}, {2, 1}}, 0.005});
    EXPECT_THAT(itemsOf<Label>(near), ElementsAre(Field(&Label::text, "coin"), Field(&Label::text, "m1")));
}

TEST(Cliffs, AreDrawnOnTheirEdgeWithTicksDownTheDrop) {
    Map map = Map::blank(4, 1);
    map.editWorld().heights = CellGrid<float>(4, 1);
    map.editWorld().heights.writeRow({0, 0}, std::array{0.0F, 1.0F, 5.0F, 5.0F});
    const std::vector<Lines> lines = itemsOf<Lines>(groundOf(map, {}));
    ASSERT_EQ(lines.size(), 2U);
    ASSERT_EQ(lines[1].segments.size(), 1U);
    EXPECT_EQ(lines[1].segments[0].a, (Vec2{2, 0}));
    EXPECT_EQ(lines[1].segments[0].b, (Vec2{2, 1}));
    EXPECT_LT(lines[0].segments.at(0).b.x, 2);
    map.maxSlope = 80;
    EXPECT_TRUE(itemsOf<Lines>(groundOf(map, {})).empty());
}

/// A 20 by 10 world with a house at (10, 2) that has a cellar and two upper floors, and a raft that drifts right.
Map town() {
    Map map = Map::blank(20, 10);
    map.surfaces.push_back({"house", SurfaceKind::Lot, "world", {{10, 2}}, 1, {4, 4}});
    for (const auto& [id, elevation] : {std::pair("attic", 6.0), {"cellar", -3.0}, {"upstairs", 3.0}})
        map.surfaces.push_back({id, SurfaceKind::Floor, "house", {{}, 0, elevation}, 1, {4, 4}});
    Surface raft{"raft", SurfaceKind::Object, "world", {{0, 7}}, 1, {2, 2}};
    raft.motion.keys = {{0}, {10, Vec2{10, 7}}};
    map.surfaces.push_back(raft);
    return map;
}

Map withPillars() {
    Map map = Map::blank(12, 8);
    for (const Cell cell : {Cell{3, 3}, Cell{8, 4}})
        map.editWorld().cells.set(cell, wall);
    return map;
}

TEST(PosedMap, PicksTheSurfaceOfTheChosenStorey) {
    for (const auto& [storey, id] : {std::pair(-1, "cellar"), {0, "house"}, {1, "upstairs"}, {2, "attic"}}) {
        const PosedMap posedMap(town(), 0, storey);
        EXPECT_EQ(posedMap.placeAt({11, 3}), (Place{id, {1, 1}}));
        EXPECT_EQ(posedMap.placeAt({5, 3}), Place::inWorld({5, 3}));
        for (const char* other : {"cellar", "house", "upstairs", "attic"})
            EXPECT_EQ(posedMap.isExposed({other, {1, 1}}), other == std::string(id)) << other << " at " << storey;
    }
}

TEST(PosedMap, PosesObjectsAtItsTime) {
    EXPECT_EQ(PosedMap(town(), 5).toWorld({"raft", {1, 1}}), (Vec2{6, 8}));
    EXPECT_EQ(PosedMap(town(), 5).placeAt({1, 8}).surface, "");
}

TEST(GroundLayer, ColoursCellsByTerrainAndHillsidesAsSlope) {
    Map map = Map::blank(5, 1);
    map.editWorld().cells.set({0, 0}, wall);
    map.editWorld().heights = {5, 1};
    map.editWorld().heights.writeRow({0, 0}, std::array{0.0F, 2.0F, 4.0F, 6.0F, 8.0F});
    const auto color = [&](const char* id) {
        return terrainColor(map.terrains[indexOfId(map.terrains, id).value_or(0)]);
    };
    EXPECT_THAT(itemsOf<Raster>(groundOf(map, {})).at(0).pixels,
                ElementsAre(color("wall"), color("slope"), color("slope"), color("slope"), color("ground")));
}

TEST(GroundLayer, RasterFollowsThePixelsAndNotTheMap) {
    const Map map = Map::blank(1024, 1024);
    EXPECT_LE(itemsOf<Raster>(groundOf(map, {}, {{{500, 500}, {510, 510}}, 0.02})).at(0).width, 14);
    EXPECT_EQ(itemsOf<Raster>(groundOf(map, {}, {{{0, 0}, {1024, 1024}}, 8})).at(0).width, 128);
    EXPECT_TRUE(groundOf(map, {}, {{{-50, -50}, {-40, -40}}, 0.02}).empty());
}

TEST(GroundLayer, LevelsAndGroupsCoverTheOpenGroundOnce) {
    EXPECT_DOUBLE_EQ(filledArea(groundOf(withPillars(), {.levels = true})), 12 * 8 - 2);
    EXPECT_DOUBLE_EQ(filledArea(groundOf(withPillars(), {.groups = true})), 12 * 8 - 2);
}

TEST(GroundLayer, OverlaysCoverEveryDrawnSurface) {
    EXPECT_DOUBLE_EQ(filledArea(groundOf(town(), {.levels = true})), 200);
    EXPECT_DOUBLE_EQ(filledArea(groundOf(town(), {.levels = true}, everything, 1)), 200 + 16);
}

TEST(GroundLayer, DrawsEachEdgeOnce) {
    const auto lines = itemsOf<Lines>(groundOf(withPillars(), {.triangles = true}));
    ASSERT_EQ(lines.size(), 2U);
    double wallLength = 0;
    for (const Segment& edge : lines[1].segments)
        wallLength += distance(edge.a, edge.b);
    EXPECT_DOUBLE_EQ(wallLength, 2 * (12 + 8) + 2 * 4);
    EXPECT_EQ(2 * lines[0].segments.size() + lines[1].segments.size(),
              3 * bake(withPillars()).mesh(0).stats().triangles);
}

TEST(GroundLayer, TwoPillarsMakeThreeCorridorsEachWithAChoke) {
    const DrawList list = groundOf(withPillars(), {.graph = true});
    EXPECT_EQ(itemsOf<Polyline>(list).size(), 3U);
    EXPECT_EQ(itemsOf<Lines>(list).at(0).segments.size(), 3U);
    EXPECT_THAT(legendOf({.graph = true}, bake(withPillars()).mesh(0).stats()),
                Contains(Field(&LegendEntry::text, "Junctions (2)")));
}

TEST(GroundLayer, AChangeIsLocalToWhatWasPainted) {
    const Map before = town();
    Map after = before;
    EXPECT_TRUE(changedGround(PosedMap(before), PosedMap(after, 5)).empty());
    after.surfaces.edit(1).cells.set({1, 1}, wall);
    EXPECT_THAT(changedGround(PosedMap(before), PosedMap(after)), ElementsAre(Box{{9.5, 1.5}, {13.5, 5.5}}));
    EXPECT_THAT(changedGround(PosedMap(before), PosedMap(before, 0, 1)), Contains(Box{{0, 0}, {20, 10}}));
}

TEST(Fixtures, ATrackJoinsTheObjectsCentreAtEachKey) {
    DrawList list;
    drawTracks(list, PosedMap(town()), everything);
    const auto keys = itemsOf<Discs>(list).at(0).centres;
    ASSERT_EQ(keys.size(), 2U);
    EXPECT_LT(distance(keys[0], {1, 8}) + distance(keys[1], {11, 8}), 1e-6);
}

TEST(Fixtures, APortalShowsWhetherItIsOpenAndWhetherItIsLocked) {
    Map map = town();
    map.portals.push_back({.id = "ramp",
                           .from = {"world", {{0, 8}, {0, 8}}},
                           .to = {"raft", {{0, 1}, {0, 1}}},
                           .lockedFor = {"car"},
                           .maxGap = 0.5});
    const World world = bake(map);
    const auto plateAt = [&](double time, const LockContext& access) {
        DrawList list;
        drawPortals(list, PosedMap(map, time), &world, access, everything);
        return itemsOf<Discs>(list).at(0).fill;
    };
    EXPECT_EQ(plateAt(0, {"pedestrian"}), colors::green);
    EXPECT_EQ(plateAt(5, {"pedestrian"}), colors::grey);
    EXPECT_EQ(plateAt(0, {"car"}), colors::vermilion);
    EXPECT_EQ(plateAt(0, {"pedestrian", {"ramp"}}), colors::vermilion);
}

TEST(Paths, LegsLieOnTheirSurfacesAndFadeWhenOutOfSight) {
    Path path{.status = PathStatus::Found};
    path.legs.grow() = {.surface = "house", .points = {{0, 1}, {3, 1}}, .mode = "bike", .portal = "stairs"};
    path.legs.grow() = {.surface = "upstairs", .points = {{3, 2}, {1, 2}}, .mode = "walk"};
    DrawList list;
    drawPath(list, PosedMap(town()), path, strokeOf(PathMode::Fast));
    EXPECT_EQ(list.at(0).opacity, 1);
    EXPECT_EQ(list.at(1).opacity, hiddenOpacity);
    EXPECT_THAT(itemsOf<Lines>(list).at(0).segments, ElementsAre(Segment{{13, 3}, {13, 4}}));
    drawPathNotes(list, PosedMap(town()), path, 0.3, everything);
    EXPECT_THAT(itemsOf<Label>(list), ElementsAre(Field(&Label::text, "stairs"), Field(&Label::text, "walk")));
}

TEST(Paths, AGapIsMarkedWithTheRadiusThatFits) {
    Path path{.status = PathStatus::Partial};
    path.reason = {ReasonKind::TooNarrow, "", {"house", {1, 1.5}}, "", 0.5, Segment{{1, 1}, {1, 2}}};
    DrawList list;
    drawPathNotes(list, PosedMap(town()), path, 0.8, everything);
    EXPECT_THAT(itemsOf<Lines>(list).at(0).segments, ElementsAre(Segment{{11, 3}, {11, 4}}));
    EXPECT_THAT(itemsOf<Discs>(list), Contains(Field(&Discs::radius, 0.5)));
    EXPECT_EQ(itemsOf<Label>(list).at(0).text, "Too narrow: radius 0.5 fits");
}

TEST(Agents, AFrameHoldsTheCrowdsDensityInEveryCell) {
    Map map = Map::blank(20, 12);
    map.agents.push_back({"a", "", Place::inWorld({1.5, 1.5}), Place::inWorld({18.5, 9.5})});
    map.agents.push_back({"b", "", Place::inWorld({9.5, 6.5}), Place::inWorld({0.5, 6.5})});
    auto crowd = Crowd::create(bake(map));
    ASSERT_TRUE(crowd);
    crowd->advanceSteps(2.3);
    const CrowdFrame frame = CrowdFrame::capture(*crowd, "", true);
    for (int y = 0; y < 12; ++y)
        for (int x = 0; x < 20; ++x)
            EXPECT_NEAR(frame.density.at(0).at({x, y}), crowd->density(0, {x, y}), 1e-6);
}

TEST(Agents, OnlyThoseInViewAreDrawnAndInFewBatches) {
    Map map = Map::blank(100, 100);
    for (int index = 0; index < 10000; ++index)
        map.agents.push_back({std::to_string(index), "", Place::inWorld(centreOf({index % 100, index / 100}, 1))});
    DrawList list;
    drawPlacedAgents(list, PosedMap(map), "", {{{0, 0}, {10, 10}}, 0.01});
    std::size_t drawn = 0;
    for (const Discs& batch : itemsOf<Discs>(list))
        drawn += batch.centres.size();
    EXPECT_EQ(drawn, 100U);
    EXPECT_LE(list.at(0).items.size(), categoryCount);
}

TEST(Agents, AGoalAreaIsOutlinedInPlaceOfTheGoalPoint) {
    Map map = Map::blank(20, 12);
    const Polygon area = cornersOf({{0, 0}, {4, 4}});
    map.markers = {{.id = "shop", .place = Place::inWorld({0, 6}), .area = area},
                   {.id = "exit", .place = Place::inWorld({10, 0}), .area = area}};
    map.agents = {{.id = "a", .start = Place::inWorld({1, 1}), .goal = Place::inWorld({5, 9}), .goalArea = "exit"}};
    DrawList list;
    drawCrowdSetup(list, PosedMap(map), "a", everything);
    drawPlacedAgents(list, PosedMap(map), "a", everything);
    EXPECT_EQ(itemsOf<Area>(list).size(), 1U);
    EXPECT_THAT(itemsOf<Polyline>(list), ElementsAre(Field(&Polyline::points, ElementsAre(Vec2{1, 1}, Vec2{10, 1}))));
    EXPECT_THAT(itemsOf<Discs>(list), testing::Each(Field(&Discs::centres, ElementsAre(Vec2{1, 1}))));
}

} // namespace
} // namespace waywright::draw
