#include "nav/asking.h"
#include "oracles/town.h"
#include "support/small_town.h"

#include <waywright/bake/live_world.h>
#include <waywright/map/structure.h>
#include <waywright/navmesh/seams.h>
#include <waywright/navmesh/surface_changes.h>

#include <set>

namespace waywright {
namespace {

using detail::EndpointId;
using detail::WorldLayout;

/// Changes the surfaces and portals of a map at random. Many of the changes are unsound.
class TownPlanner {
public:
    explicit TownPlanner(int seed) : random_(seed) {}

    void change(Map& map) {
        const std::size_t surface = random_.below(map.surfaces.size());
        const std::size_t portal = random_.below(map.portals.size());
        switch (random_.below(map.portals.empty() ? 2 : 14)) {
        case 0:
        case 1:
        case 2:
            return build(map);
        case 3:
            return map.portals.insert(portal, link(map, map.surfaces[surface].id));
        case 4:
            return map.portals.erase(portal);
        case 5:
            return map.surfaces.erase(map.surfaces.size() > 1 ? surface : (build(map), 1));
        case 6:
            map.surfaces.edit(surface).pose.position += Vec2{random_.between(-3, 3), random_.between(-3, 3)};
            return;
        case 7:
            map.surfaces.edit(surface).parent = anySurface(map);
            return;
        case 8:
            map.portals.edit(portal).to.surface = anySurface(map);
            return;
        case 9:
            map.portals.edit(portal).cost = random_.between(0, 30);
            return;
        case 10:
            map.portals.edit(portal).lockedFor = {random_.chance(0.8) ? "cyclist" : anySurface(map)};
            return;
        case 11:
            map.portals.edit(portal).id = anyId(map);
            return;
        case 12:
            return map.markers.push_back({.id = anyId(map), .place = {anySurface(map), {0.5, 0.5}}});
        default:
            const Surface moved = map.surfaces[surface];
            map.surfaces.erase(surface);
            map.surfaces.insert(random_.below(map.surfaces.size() + 1), moved);
        }
    }

private:
    std::string anySurface(const Map& map) { return map.surfaces[random_.below(map.surfaces.size())].id; }
    std::string anyId(const Map& map) {
        return random_.chance(0.1) ? anySurface(map) : "n" + std::to_string(random_.below(400));
    }

    /// Its ends fit on the smallest surface.
    Portal link(const Map& map, const std::string& to) {
        const auto span = [&] {
            const Vec2 start{random_.between(0, 1), random_.between(0, 2)};
            return Segment{start, start + Vec2{random_.chance(0.6) ? 0 : random_.between(0, 1), 0}};
        };
        return {anyId(map),
                random_.chance(0.2) ? PortalKind::Teleport : PortalKind::Door,
                {random_.chance(0.5) ? "world" : anySurface(map), span()},
                {to, span()}};
    }

    void build(Map& map) {
        const SurfaceKind kind =
            std::array{SurfaceKind::Lot, SurfaceKind::Lot, SurfaceKind::Floor, SurfaceKind::Object}[random_.below(4)];
        const bool isOutdoors = random_.chance(0.7);
        const double range = isOutdoors ? 120 : 6;
        Surface surface =
            blankSurface(anyId(map), kind, isOutdoors ? "world" : anySurface(map),
                         {{random_.between(0, range), random_.between(0, range)}, random_.between(0, 90)}, {2, 3});
        surface.solid = kind == SurfaceKind::Object && random_.chance(0.5);
        if (kind == SurfaceKind::Object && random_.chance(0.5))
            surface.motion.keys = {{0}, {5, Vec2{3, 3}}};
        for (int count = random_.below(3); count > 0; --count)
            map.portals.push_back(link(map, surface.id));
        map.surfaces.insert(random_.chance(0.7) ? map.surfaces.size() : random_.below(map.surfaces.size()), surface);
    }

    Random random_;
};

bool hasOverlappingLots(const Map& map) {
    std::vector<std::pair<std::string, Polygon>> lots;
    for (const Surface& surface : map.surfaces) {
        if (surface.kind != SurfaceKind::Lot)
            continue;
        const Polygon border = detail::cutOf(surface);
        for (const auto& [parent, other] : lots)
            if (parent == surface.parent && convexOverlap(border, other, 1e-6))
                return true;
        lots.emplace_back(surface.parent, border);
    }
    return false;
}

/// Everything that can be read from a layout by index.
std::vector<double> contentsOf(const WorldLayout& layout) {
    std::vector<double> values;
    const auto add = [&](auto... numbers) { (values.push_back(static_cast<double>(numbers)), ...); };
    const auto addAll = [&](const auto& list) {
        values.insert(values.end(), list.begin(), list.end());
        add(-1);
    };
    add(layout.world, layout.cells);
    for (const WorldLayout::Node& node : layout.surfaces) {
        const Vec3 probe = node.isFixed ? node.toWorld.apply({1, 2}, 3) : Vec3{};
        add(node.parent, node.depth, node.atGroundLevel, node.isMovable, node.isFixed, probe.x, probe.y, probe.z);
        for (const auto list : {node.children, node.cutters, node.endpoints})
            addAll(list);
    }
    for (const detail::LinkEndpoint& end : layout.endpoints)
        add(end.at.x, end.at.y, end.fraction, end.portal, end.surface, end.slot, end.drawn.surface, end.drawn.at.x);
    for (const auto* list : {&layout.firstEndpointOf, &layout.shortcuts, &layout.possibleSeams, &layout.movingSurfaces})
        addAll(*list);
    return values;
}

/// Compares the layout's searches with scans of the map.
void expectSearchesToMatch(const World& world, Random& random) {
    const Map& map = world.map();
    const WorldLayout& layout = *world.data().layout;
    const Vec2 corner{random.between(-10, 120), random.between(-10, 120)};
    const Box box = Box{corner, corner}.grown(random.between(1, 30));
    std::set<SurfaceIndex> surfaces;
    for (SurfaceIndex index = 0; index < map.surfaces.size(); ++index) {
        EXPECT_EQ(layout.surfaceIds.find(map.surfaces[index].id), index);
        if (layout.surfaces[index].isFixed &&
            Box::around(world.toWorld(index).apply(map.surfaces[index].border())).overlaps(box))
            surfaces.insert(index);
    }
    for (std::uint32_t index = 0; index < map.portals.size(); ++index)
        EXPECT_EQ(layout.portalIds.find(map.portals[index].id), index);
    std::set<EndpointId> endpoints;
    for (EndpointId id = 0; id < layout.endpoints.size(); ++id) {
        const Portal& portal = map.portals[layout.endpoints[id].portal];
        const PortalEnd& end = id % 2 == 0 ? portal.from : portal.to;
        if (end.surface == "world" && box.contains(end.span.at(layout.endpoints[id].fraction)))
            endpoints.insert(id);
    }
    std::set<std::uint32_t> found;
    layout.fixedSurfaces.forEachIn(box, [&](SurfaceIndex index) { found.insert(index); });
    EXPECT_EQ(found, surfaces);
    found.clear();
    layout.forEachEndpointIn(layout.world, box, [&](EndpointId id) { found.insert(id); });
    EXPECT_EQ(found, endpoints);
}

TEST(LayoutProperties, AnUpdatedLayoutAnswersLikeAFreshOne) {
    int accepted = 0;
    int refused = 0;
    for (int seed = 0; seed < oracle::trials(4); ++seed) {
        Random random(seed);
        TownPlanner planner(seed);
        Map start = seed % 2 == 0 ? oracle::Town(4).map : Map::blank(128, 128);
        start.editWorld().shapes.clear();
        LiveWorld live(start);
        for (int step = 0; step < 250 && !HasFailure(); ++step) {
            SCOPED_TRACE("seed " + std::to_string(seed) + " step " + std::to_string(step));
            const World before = live.snapshot();
            const std::vector<double> earlier = contentsOf(*before.data().layout);
            if (random.chance(0.12)) {
                (void)live.removeSurface(before.map().surfaces[random.below(before.map().surfaces.size())].id);
            } else {
                Map map = before.map();
                for (int count = random.below(2); count >= 0; --count)
                    planner.change(map);
                const Result<> structure = checkStructure(map);
                const Result<> verdict = live.edit(map);
                ++(verdict ? accepted : refused);
                if (!structure)
                    EXPECT_EQ(verdict ? "passed" : verdict.error().message(), structure.error().message());
                else if (verdict || verdict.error().cause.starts_with("it overlaps"))
                    EXPECT_EQ(!verdict, hasOverlappingLots(map));
                else
                    EXPECT_THAT(verdict.error().cause, testing::StartsWith("an end is off"));
            }
            const World after = live.snapshot();
            ASSERT_TRUE(checkStructure(after.map()));
            EXPECT_EQ(contentsOf(*after.data().layout), contentsOf(*WorldLayout::of(after.map())));
            EXPECT_EQ(contentsOf(*before.data().layout), earlier);
            expectSearchesToMatch(after, random);
        }
    }
    EXPECT_GT(accepted, 300);
    EXPECT_GT(refused, 100);
}

TEST(LayoutProperties, PathsMatchAFreshBakeAsHousesComeAndGo) {
    const oracle::Town town(2);
    for (int seed = 0; seed < oracle::trials(2); ++seed) {
        Random random(seed);
        LiveWorld live(town.map);
        for (int step = 0; step < 12 && !HasFailure(); ++step) {
            const oracle::Town::House house = town.house(random.below(8));
            if (!live.removeSurface(house.storeys[0].id)) {
                ASSERT_TRUE(live.edit(house.addedTo(live.snapshot().map())));
            }
            const World edited = live.snapshot();
            const World fresh = bake(edited.map());
            // The same trips each time, so that a cache entry that should have been dropped is read again.
            Random trips(seed);
            for (int count = 0; count < 20; ++count) {
                PathQuery query = town.randomQuery(trips);
                query.lock.clear();
                if (!query.to.surface.empty() && !edited.findSurface(query.to.surface))
                    continue;
                query.mode = PathMode::Shortest;
                SCOPED_TRACE(describe(seed, query) + " step " + std::to_string(step));
                const Path path = ask(edited, query);
                const Path expected = ask(fresh, query);
                EXPECT_EQ(path.status, expected.status);
                if (expected.status == PathStatus::Found) {
                    EXPECT_NEAR(path.cost, expected.cost, 0.03 * expected.cost);
                }
            }
        }
    }
}

TEST(Layout, RemovingALotKeepsTheOrderAndTheCachesOfTheOthers) {
    const oracle::Town town(2);
    LiveWorld live(town.map);
    const auto serialOf = [&](const std::string& id) {
        const World world = live.snapshot();
        return world.data().layout->surfaces[*world.findSurface(id)].serial;
    };
    const std::uint64_t house = serialOf("house5");
    const std::uint64_t world = serialOf("world");
    ASSERT_TRUE(live.removeSurface("house1"));
    EXPECT_EQ(serialOf("house5"), house);
    EXPECT_NE(serialOf("world"), world);

    std::vector surfaces(town.map.surfaces.begin(), town.map.surfaces.end());
    std::vector portals(town.map.portals.begin(), town.map.portals.end());
    surfaces.erase(surfaces.begin() + 3, surfaces.begin() + 5);
    portals.erase(portals.begin() + 5, portals.begin() + 10);
    const Map map = live.snapshot().map();
    EXPECT_TRUE(std::ranges::equal(map.surfaces, surfaces));
    EXPECT_TRUE(std::ranges::equal(map.portals, portals));
}

TEST(Layout, AWeldedMeshOutlastsEditsToOtherSurfaces) {
    Map map = Map::blank(30, 10);
    map.surfaces.push_back(blankSurface("hall", SurfaceKind::Lot, "world", {{2, 2}}, {4, 4}));
    map.surfaces.push_back(blankSurface("wing", SurfaceKind::Lot, "world", {{6, 2}}, {4, 4}));
    map.portals.push_back({"arch", PortalKind::Walk, {"hall", {{4, 0}, {4, 4}}}, {"wing", {{0, 0}, {0, 4}}}});
    LiveWorld live(map);
    const auto weld = [](const World& world) {
        const detail::WorldData& data = world.data();
        return data.seams().weld(data, data.costTable->byType[0], std::array{0U}, 0);
    };
    const auto first = weld(live.snapshot());
    ASSERT_TRUE(live.addSurface(blankSurface("shed", SurfaceKind::Lot, "", {{20, 2}}, {2, 2})));
    EXPECT_EQ(weld(live.snapshot())->weldedMeshOf(1), first->weldedMeshOf(1));
    const PathQuery query = between({3, 4}, {9, 4}, 0.3);
    EXPECT_NEAR(ask(live.snapshot(), query).cost, 6, 1e-6);
    ASSERT_TRUE(live.paint("wing", {1, 0, 2, 4}, "wall"));
    EXPECT_EQ(ask(live.snapshot(), query).status, PathStatus::Partial);
}

} // namespace
} // namespace waywright
