#include "detour_peer.h"
#include "first_query_bench.h"
#include "measure.h"
#include "oracles/town.h"
#include "suites.h"

#include <waywright/bake/bake.h>
#include <waywright/bake/live_world.h>
#include <waywright/nav/navigator.h>
#include <waywright/navmesh/nav_file.h>
#include <waywright/runtime/game_world.h>

#include <DetourNavMeshBuilder.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>
#include <malloc.h>

namespace waywright::bench {
namespace {

using oracle::Town;

constexpr int movesPerRound = 200;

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
            requireSuccess(live.moveShape("", crate.id, moved));
            const Vec2 centre = Box::around(moved).centre();
            requireSuccess(navigator_.findPath(live.snapshot(),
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
            requireSuccess(mover.live.edit(map));
        }
    };
    const auto repeated = [](auto job) {
        return [=] {
            for (int count = 0; count < 10; ++count)
                job();
        };
    };
    const std::vector<double> seconds =
        race({[&] { bake(town.map); }, [&] { mover.move(movesPerRound); }, repeated(rebuildLot)}, 3);
    printRow({std::to_string(town.map.surfaces.size() / 2), rounded(1e3 * seconds[0]),
              microseconds(seconds[1] / movesPerRound), times(seconds[0] * movesPerRound / seconds[1]),
              microseconds(seconds[2] / 20)});
}

/// Places and deletes lots in one town, and keeps the time of each edit.
class Developer {
public:
    explicit Developer(int blocks) : town_(blocks), live_(town_.map) {}

    /// The house comes from anywhere in the map's lists, and goes back at their end.
    void work() {
        const Surface kiosk{.id = "kiosk", .kind = SurfaceKind::Lot, .pose = {{17, 8}}, .cells = {1, 2}};
        time(0, [&] { return live_.addSurface(kiosk); });
        time(1, [&] { return live_.removeSurface(kiosk.id); });
        const Town::House house = town_.house(random_.below(town_.map.surfaces.size() / 2));
        time(3, [&] { return live_.removeSurface(house.storeys[0].id); });
        time(2, [&] { return live_.edit(house.addedTo(live_.snapshot().map())); });
    }

    double medianOf(std::size_t edit) const { return quantileOf(seconds_[edit], 0.5); }

    static constexpr std::array edits{"Place an empty lot", "Delete it", "Place a house", "Delete an old house"};

private:
    template <class Edit>
    void time(std::size_t edit, Edit apply) {
        const double start = threadSeconds();
        requireSuccess(apply());
        seconds_[edit].push_back(threadSeconds() - start);
    }

    Town town_;
    LiveWorld live_;
    Random random_{1};
    std::array<std::vector<double>, edits.size()> seconds_;
};

void measureLots() {
    printHead("Placing and deleting lots", {"Edit", "200 lots, µs", "2,048 lots, µs", "Ratio"});
    std::array towns{Developer(10), Developer(32)};
    for (int round = 0; round < 10; ++round)
        for (Developer& developer : towns)
            for (int count = 0; count < 20; ++count)
                developer.work();
    for (std::size_t edit = 0; edit < Developer::edits.size(); ++edit)
        printRow({Developer::edits[edit], microseconds(towns[0].medianOf(edit)), microseconds(towns[1].medianOf(edit)),
                  times(towns[1].medianOf(edit) / towns[0].medianOf(edit))});
}

/// A cart one cell wide drives across the middle of the map.
void measureGameWorld(const std::string& name, const Map& map) {
    const std::string file = detail::encodeNavFile(bake(map).data());
    const auto secondsFor = [](auto job) {
        const double start = threadSeconds();
        job();
        return threadSeconds() - start;
    };
    std::optional<GameWorld> game;
    const double loading = secondsFor([&] { game = valueOf(GameWorld::fromBytes(file)); });
    const Vec2 size = map.world().gridBounds().size();
    const auto cartAt = [&](int step) {
        const Vec2 at = size * (0.3 + 0.4 * step / movesPerRound);
        return cornersOf(Box{at, at}.grown(0.5));
    };
    std::vector<double> moves{secondsFor([&] { requireSuccess(game->addShape("", "cart", "wall", cartAt(0))); })};
    for (int step = 1; step <= movesPerRound; ++step)
        moves.push_back(secondsFor([&] { requireSuccess(game->moveShape("", "cart", cartAt(step))); }));
    std::string saved;
    const double saving = secondsFor([&] { saved = game->saveEdits(); });
    const double restoring = secondsFor([&] { requireSuccess(game->loadEdits(saved)); });
    printRow({name, rounded(1e3 * loading), rounded(1e3 * quantileOf(moves, 1)), microseconds(quantileOf(moves, 0.5)),
              rounded(1e-3 * static_cast<double>(saved.size())), rounded(1e3 * saving), rounded(1e3 * restoring)});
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

/// DetourTileCache with one box obstacle. Its layers are kept uncompressed, which is its quickest setting.
class TileCachePeer {
public:
    explicit TileCachePeer(const CostGrid& grid)
        : mesh_(recast::emptyNavMesh(grid, layersPerTile)), cache_(dtAllocTileCache()) {
        const Cell tiles{recast::tilesFor(grid.width()), recast::tilesFor(grid.height())};
        dtTileCacheParams params{};
        params.cs = params.ch = params.walkableClimb = recast::voxelSize;
        params.width = params.height = recast::tileVoxels;
        params.walkableHeight = 1;
        params.maxSimplificationError = recast::simplificationError;
        params.maxTiles = tiles.x * tiles.y * layersPerTile;
        params.maxObstacles = 16;
        recast::require(dtStatusSucceed(cache_->init(&params, &allocator_, &copier_, &flagger_)), "dtTileCache::init");
        for (int y = 0; y < tiles.y; ++y)
            for (int x = 0; x < tiles.x; ++x) {
                addLayers(grid, {x, y});
                recast::require(dtStatusSucceed(cache_->buildNavMeshTilesAt(x, y, mesh_.get())), "buildNavMeshTilesAt");
            }
    }

    /// Returns once the navigation mesh shows it.
    void moveObstacle(const Box& box) {
        const std::array low{static_cast<float>(box.min.x), -1.0F, static_cast<float>(box.min.y)};
        const std::array high{static_cast<float>(box.max.x), 2.0F, static_cast<float>(box.max.y)};
        cache_->removeObstacle(obstacle_);
        recast::require(dtStatusSucceed(cache_->addBoxObstacle(low.data(), high.data(), &obstacle_)), "addBoxObstacle");
        for (bool isDone = false; !isDone;)
            recast::require(dtStatusSucceed(cache_->update(0, mesh_.get(), &isDone)), "dtTileCache::update");
    }

private:
    static constexpr int layersPerTile = 4;

    struct Copier : dtTileCacheCompressor {
        int maxCompressedSize(int size) override { return size; }
        dtStatus compress(const unsigned char* from, int size, unsigned char* to, int, int* written) override {
            std::copy_n(from, size, to);
            *written = size;
            return DT_SUCCESS;
        }

        dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room, int* written) override {
            return compress(from, std::min(size, room), to, room, written);
        }
    };
    struct Flagger : dtTileCacheMeshProcess {
        void process(dtNavMeshCreateParams* params, unsigned char*, unsigned short* flags) override {
            std::fill_n(flags, params->polyCount, 1);
        }
    };

    void addLayers(const CostGrid& grid, Cell tile) {
        rcContext context(false);
        const recast::CompactField field = recast::voxelise(context, grid, tile);
        const std::unique_ptr<rcHeightfieldLayerSet, recast::Freer<rcFreeHeightfieldLayerSet>> layers(
            rcAllocHeightfieldLayerSet());
        recast::require(rcBuildHeightfieldLayers(&context, *field, recast::borderVoxels, 2, *layers),
                        "rcBuildHeightfieldLayers");
        for (int index = 0; index < layers->nlayers; ++index) {
            const rcHeightfieldLayer& layer = layers->layers[index];
            const auto byte = [](int value) { return static_cast<unsigned char>(value); };
            dtTileCacheLayerHeader header{DT_TILECACHE_MAGIC,
                                          DT_TILECACHE_VERSION,
                                          tile.x,
                                          tile.y,
                                          index,
                                          {layer.bmin[0], layer.bmin[1], layer.bmin[2]},
                                          {layer.bmax[0], layer.bmax[1], layer.bmax[2]},
                                          static_cast<unsigned short>(layer.hmin),
                                          static_cast<unsigned short>(layer.hmax),
                                          byte(layer.width),
                                          byte(layer.height),
                                          byte(layer.minx),
                                          byte(layer.maxx),
                                          byte(layer.miny),
                                          byte(layer.maxy)};
            unsigned char* data = nullptr;
            int size = 0;
            recast::require(dtStatusSucceed(dtBuildTileCacheLayer(&copier_, &header, layer.heights, layer.areas,
                                                                  layer.cons, &data, &size)),
                            "dtBuildTileCacheLayer");
            recast::require(dtStatusSucceed(cache_->addTile(data, size, DT_COMPRESSEDTILE_FREE_DATA, nullptr)),
                            "dtTileCache::addTile");
        }
    }

    Copier copier_;
    Flagger flagger_;
    dtTileCacheAlloc allocator_;
    recast::NavMesh mesh_;
    std::unique_ptr<dtTileCache, recast::Freer<dtFreeTileCache>> cache_;
    dtObstacleRef obstacle_ = 0;
};

/// A box two cells wide takes ten steps from the start of each of the map's first trips.
void raceTileCache(const BenchMap& subject) {
    std::vector<Box> stops;
    for (std::size_t index = 0; index < movesPerRound; ++index) {
        const Vec2 centre =
            subject.trips[index / 10 % subject.trips.size()].a + Vec2{0.13, 0.07} * static_cast<double>(index % 10);
        stops.push_back(Box{centre, centre}.grown(1));
    }
    LiveWorld live(subject.map);
    requireSuccess(live.addShape("", "cart", "wall", cornersOf(stops.back())));
    TileCachePeer peer(bake(subject.map).costGrid(0));
    const auto moveOurs = [&] {
        for (const Box& stop : stops)
            requireSuccess(live.moveShape("", "cart", cornersOf(stop)));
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
    printHead("Edits in the towns",
              {"Lots", "Full bake, ms", "Move an obstacle, µs", "Speed over a bake", "Rebuild a lot, µs"});
    for (const int blocks : {10, 32})
        measureTownEdits(blocks);
    measureLots();
    measureFirstQueries(namedOrLargest(maps, "brc202d"));
    printHead("In a GameWorld", {"Map", "Load, ms", "Slowest edit, ms", "Move an obstacle, µs", "Saved edits, kB",
                                 "Save them, ms", "Load them, ms"});
    measureGameWorld("town", Town(10).map);
    measureGameWorld("tenfold town", Town(32).map);
    measureWear();
    printHead("Moving an obstacle, beside DetourTileCache",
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
