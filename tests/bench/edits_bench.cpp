#include "measure.h"
#include "oracles/town.h"
#include "suites.h"
#include "tile_cache_peer.h"

#include <waywright/bake/bake.h>
#include <waywright/bake/live_world.h>
#include <waywright/nav/navigator.h>

#include <malloc.h>

namespace waywright::bench {
namespace {

using oracle::Town;

constexpr int movesPerRound = 200;

void insist(const Result<>& edit) {
    if (!edit)
        throw std::runtime_error(edit.error().message());
}

std::string microseconds(double seconds) {
    return rounded(1e6 * seconds);
}

/// Moves crates all over a town by up to half a cell from where they began. A short query follows each move.
class CrateMover {
public:
    explicit CrateMover(const Town& town) : live(town.map), crates_(town.map.world().shapes) {}

    void move(int count) {
        for (int done = 0; done < count; ++done) {
            const Shape& crate = crates_[random_.below(crates_.size())];
            const Polygon moved =
                Transform(Pose{{random_.between(-0.5, 0.5), random_.between(-0.5, 0.5)}}).apply(crate.polygon);
            insist(live.moveShape("", crate.id, moved));
            const Vec2 centre = Box::around(moved).centre();
            insist(navigator_.findPath(live.snapshot(),
                                       {.from = Place::inWorld(centre - Vec2{1.3, 0}),
                                        .to = Place::inWorld(centre - Vec2{1.3, 0.1}),
                                        .who = {.radius = 0},
                                        .corridorWidth = 0},
                                       path_));
        }
    }

    LiveWorld live;

private:
    SharedList<Shape> crates_;
    Random random_{3};
    Navigator navigator_;
    Path path_;
};

void measureTownEdits(int blocks) {
    const Town town(blocks);
    CrateMover mover(town);
    const Surface house = town.map.surfaces[1];
    Surface refitted = house;
    refitted.cells = {house.cells.width(), house.cells.height()};
    refitted.shapes = town.map.surfaces[2].shapes;
    const auto rebuildLot = [&] {
        for (const Surface* state : {&std::as_const(refitted), &house}) {
            Map map = mover.live.snapshot().map();
            map.surfaces.edit(1) = *state;
            insist(mover.live.edit(map));
        }
    };
    const auto placeLot = [&] {
        insist(mover.live.addSurface({.id = "kiosk", .kind = SurfaceKind::Lot, .pose = {{17, 8}}, .cells = {1, 2}}));
        insist(mover.live.removeSurface("kiosk"));
    };
    const auto repeated = [](auto job) {
        return [=] {
            for (int count = 0; count < 10; ++count)
                job();
        };
    };
    const std::vector<double> seconds = race(
        {[&] { bake(town.map); }, [&] { mover.move(movesPerRound); }, repeated(rebuildLot), repeated(placeLot)}, 3);
    printRow({std::to_string(town.map.surfaces.size() / 2), rounded(1e3 * seconds[0]),
              microseconds(seconds[1] / movesPerRound), times(seconds[0] * movesPerRound / seconds[1]),
              microseconds(seconds[2] / 20), microseconds(seconds[3] / 20)});
}

void measureWear() {
    printHead("Wear, in the smaller town", {"Moves", "Triangles of the world", "Heap in use, MB"});
    CrateMover mover((Town(10)));
    for (int moves = 0; moves <= 100'000; moves += 25'000) {
        mover.move(moves == 0 ? 0 : 25'000);
        const struct mallinfo2 heap = mallinfo2();
        printRow({std::to_string(moves), std::to_string(mover.live.snapshot().mesh(0).stats().triangles),
                  fixed(static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6, 1)});
    }
}

/// A box two cells wide takes ten steps from the start of each of the map's first trips.
void raceTileCache(const BenchMap& subject) {
    std::vector<Box> stops;
    for (std::size_t index = 0; index < movesPerRound; ++index) {
        const Vec2 centre =
            subject.trips[index / 10 % subject.trips.size()].a + Vec2{0.13, 0.07} * static_cast<double>(index % 10);
        stops.push_back(Box{centre, centre}.grown(1));
    }
    LiveWorld live(subject.map);
    insist(live.addShape("", "cart", "wall", cornersOf(stops.back())));
    TileCachePeer peer(bake(subject.map).costGrid(0));
    const auto moveOurs = [&] {
        for (const Box& stop : stops)
            insist(live.moveShape("", "cart", cornersOf(stop)));
    };
    const auto moveTheirs = [&] {
        for (const Box& stop : stops)
            peer.moveObstacle(stop);
    };
    const std::vector<double> seconds = race({moveOurs, moveTheirs});
    printRow({subject.name, microseconds(seconds[0] / movesPerRound), microseconds(seconds[1] / movesPerRound),
              times(seconds[1] / seconds[0])});
}

void runEdits(const std::vector<BenchMap>& maps) {
    printHead("Edits in the towns", {"Lots", "Full bake, ms", "Move a footprint, µs", "Speed over a bake",
                                     "Rebuild a lot, µs", "Place or delete a lot, µs"});
    for (const int blocks : {10, 32})
        measureTownEdits(blocks);
    measureWear();
    printHead("Moving a footprint, beside DetourTileCache",
              {"Map", "Waywright, µs", "DetourTileCache, µs", "Speed over it"});
    for (const BenchMap& subject : maps)
        try {
            raceTileCache(subject);
        } catch (const std::runtime_error& failure) {
            printRow({subject.name, "", failure.what(), ""});
        }
}

const Suite editsSuite("edits", "local repair, beside a full bake and DetourTileCache", runEdits);

} // namespace
} // namespace waywright::bench
