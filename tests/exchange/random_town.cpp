#include "exchange/random_town.h"

#include "support/small_town.h"

namespace waywright {
namespace {

constexpr int townWidth = 56;
constexpr int townHeight = 32;
constexpr double westBank = 27;
constexpr double eastBank = 31;

class TownPlanner {
public:
    explicit TownPlanner(int seed) : random_(seed) {}

    Map plan() {
        raiseHills();
        for (int count = 0; count < 16; ++count) {
            const Vec2 centre{random_.between(0, townWidth), random_.between(0, townHeight)};
            const Polygon shape = oracle::randomPolygon(random_, centre, random_.between(1, 4), count % 2 == 0);
            oracle::addShape(map_.editWorld(), std::array{oracle::Wall, oracle::Street, oracle::Footpath}[count % 3],
                             shape);
        }
        oracle::addShape(map_.editWorld(), oracle::DeepWater, cornersOf({{westBank, 0}, {eastBank, townHeight}}));
        addBridge("north", 2);
        addBridge("south", 12);
        addFerry();
        for (int index = 0; index < 6; ++index)
            addHouse("house" + std::to_string(index), {38.0 + 9 * (index % 2), 2 + 10 * std::floor(index / 2.0)});
        map_.surfaces.push_back(
            blankSurface("stage", SurfaceKind::Object, "world", {{18, 27}, 0, random_.between(0.2, 2)}, {3, 3}));
        for (const char* const id : {"zip", "wire"}) {
            Portal jump = portalBetween(id, "world", {random_.between(1, 16), random_.between(1, 31)}, "world",
                                        {random_.between(1, 55), random_.between(1, 31)});
            jump.kind = PortalKind::Teleport;
            add(jump);
        }
        return map_;
    }

private:
    void add(Portal portal) {
        portal.oneWay = random_.chance(0.15);
        if (random_.chance(0.15))
            portal.lockedFor = {"pedestrian", "cyclist", "climber"};
        if (random_.chance(0.15))
            portal.width = 0.7;
        map_.portals.push_back(portal);
    }

    /// Adds a seam between part of a surface's border and the same place in the world.
    void addSeam(const std::string& id, const Surface& surface, Segment span, bool isPoint) {
        if (isPoint)
            span.a = span.b = span.at(0.5);
        Pose drawn = surface.pose;
        // Spans that are drawn by hand only nearly coincide.
        if (random_.chance(0.3))
            drawn.position += Vec2{random_.between(-0.15, 0.15), random_.between(-0.15, 0.15)};
        const Transform toWorld(drawn);
        add({.id = id, .from = {"world", {toWorld.apply(span.a), toWorld.apply(span.b)}}, .to = {surface.id, span}});
    }

    void raiseHills() {
        CellGrid<float> heights(townWidth, townHeight);
        const Vec2 summit{random_.between(5, 10), random_.between(5, 10)};
        const double peak = random_.between(1, 7);
        const int ramp = 21 + random_.below(5);
        for (int y = 0; y < townHeight; ++y)
            for (int x = 0; x < 18; ++x) {
                double height =
                    peak * std::max(0.0, std::exp(-squaredDistance(centreOf({x, y}, 1), summit) / 16) - 0.02);
                if (x >= 2 && x < 9 && y >= 20 && y < 29)
                    height = 2.5;
                else if (x >= 9 && x < 14 && y >= ramp && y < ramp + 2)
                    height = 0.5 * (13 - x);
                heights.set({x, y}, static_cast<float>(height));
            }
        map_.editWorld().heights = heights;
    }

    void addBridge(const std::string& id, double y) {
        const int overlap = random_.below(4);
        const int length = static_cast<int>(eastBank - westBank) + 2 * overlap;
        const double rotation = overlap > 0 && random_.chance(0.5) ? random_.between(-20, 20) : 0;
        const double elevation = random_.chance(0.5) ? 0 : random_.between(0, 0.6);
        const Surface deck =
            blankSurface(id, SurfaceKind::Object, "world",
                         {{westBank - overlap, y + random_.between(0, 3)}, rotation, elevation}, {length, 3});
        map_.surfaces.push_back(deck);
        const double inset = random_.chance(0.5) ? 0 : random_.between(0, 1);
        for (const double x : {0, length})
            addSeam(id + (x == 0 ? "-west" : "-east"), deck, {{x, inset}, {x, 3 - inset}}, random_.chance(0.3));
    }

    void addFerry() {
        Surface ferry = blankSurface("ferry", SurfaceKind::Object, "world", {{westBank, 25}}, {2, 3});
        ferry.motion = {{{0, Vec2{westBank, 25}}, {10, Vec2{eastBank - 2, 25}}}};
        map_.surfaces.push_back(ferry);
        for (const auto& [bank, side] : {std::pair(westBank, 0.0), std::pair(eastBank, 2.0)})
            map_.portals.push_back({.id = side == 0 ? "near-pier" : "far-pier",
                                    .from = {"world", {{bank, 25.5}, {bank, 27.5}}},
                                    .to = {"ferry", {{side, 0.5}, {side, 2.5}}},
                                    .maxGap = 0.2});
    }

    void addHouse(const std::string& id, Vec2 place) {
        Surface house = blankSurface(id, SurfaceKind::Lot, "world",
                                     {place, random_.chance(0.5) ? 0 : random_.between(-12, 12)}, {6, 6});
        // The gap in the inner wall is too narrow for some, and an exact fit for others.
        const double gap = std::array{0.55, 0.6, 0.8, 1.5}[random_.below(4)];
        const double thickness = random_.chance(0.5) ? 0.01 : 1;
        oracle::addShape(house, oracle::Wall, cornersOf({{0, 3}, {2, 3 + thickness}}));
        oracle::addShape(house, oracle::Wall, cornersOf({{2 + gap, 3}, {6, 3 + thickness}}));
        map_.surfaces.push_back(house);
        addSeam(id + "-front", house, {{1, 0}, {random_.between(1.5, 4), 0}}, random_.chance(0.4));
        if (random_.chance(0.5))
            addSeam(id + "-back", house, {{3, 6}, {random_.between(3.5, 6), 6}}, random_.chance(0.4));
        if (random_.chance(0.5)) {
            map_.surfaces.push_back(blankSurface(id + "-loft", SurfaceKind::Floor, id, {{}, 0, 2.5}, {6, 6}));
            Portal stairs = portalBetween(id + "-stairs", id, {5, 5}, id + "-loft", {random_.between(4, 6), 5});
            stairs.kind = PortalKind::Stairs;
            add(stairs);
        }
    }

    Random random_;
    Map map_ = Map::blank(townWidth, townHeight);
};

} // namespace

Map randomTown(int seed) {
    return TownPlanner(seed).plan();
}

} // namespace waywright
