#include "measure.h"
#include "oracles/random_maps.h"
#include "oracles/town.h"
#include "suites.h"
#include "support/scratch_folder.h"

#include <waywright/bake/bake.h>
#include <waywright/base/random.h>
#include <waywright/check/validate.h>
#include <waywright/exports/export.h>
#include <waywright/formats/map_file.h>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <numbers>
#include <stdexcept>

namespace waywright::bench {
namespace {

/// Each makes a map of `scale` times the usual size.
Map roomsOf(int scale) {
    const auto side = static_cast<int>(std::lround(4096 * std::sqrt(scale / 10.0)));
    Map map = Map::blank(side, side);
    std::vector<TerrainIndex> row(side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            row[x] =
                (x % 32 == 0 && y % 32 / 4 != 3) || (y % 32 == 0 && x % 32 / 4 != 3) ? oracle::Wall : oracle::Ground;
        map.editWorld().cells.writeRow({0, y}, row);
    }
    return map;
}

Map rocksOf(int scale) {
    const auto side = static_cast<int>(400 * std::sqrt(scale));
    Map map = Map::blank(side, side);
    Random random(1);
    for (int rock = 0; rock < 5000 * scale; ++rock)
        oracle::addShape(
            map.editWorld(), oracle::Wall,
            oracle::randomPolygon(random, {1.0 * random.below(side), 1.0 * random.below(side)}, 1.5, false));
    return map;
}

Map coastOf(int scale) {
    const int points = 10000 * scale;
    Polygon coast(points);
    for (int point = 0; point < points; ++point) {
        const double angle = 2 * std::numbers::pi * point / points;
        const double radius = 400 + 60 * std::sin(17 * angle) + std::sin(1.1 * point) / scale;
        coast[point] = Vec2{500, 500} + Vec2{std::cos(angle), std::sin(angle)} * radius;
    }
    Map map = Map::blank(1000, 1000);
    oracle::addShape(map.editWorld(), oracle::Wall, coast);
    return map;
}

Map townOf(int scale) {
    return oracle::Town(static_cast<int>(std::lround(12 * std::sqrt(scale)))).map;
}

struct Usage {
    double seconds = 0;
    double megabytes = 0;
};

/// Of a process that does only this.
Usage usageOf(const std::function<bool()>& job) {
    const pid_t child = fork();
    if (child == 0)
        std::_Exit(job() ? 0 : 1);
    int status = 0;
    rusage used{};
    if (wait4(child, &status, 0, &used) != child || status != 0)
        throw std::runtime_error("a job failed");
    const auto secondsIn = [](timeval time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return {secondsIn(used.ru_utime) + secondsIn(used.ru_stime), static_cast<double>(used.ru_maxrss) * 1024 / 1e6};
}

using Job = bool (*)(const Map&);

void measureScaling(const std::string& name, Map (*make)(int), const std::string& extension, Job job) {
    const ScratchFolder folder;
    const std::string file = folder / ("map" + extension);
    std::vector<Usage> usages;
    for (const int scale : {1, 10}) {
        usageOf(
            [&] { return extension == ".wwmap" ? !!saveMap(make(scale), file) : !!exportMap(make(scale), {file}); });
        usages.push_back(usageOf([&] {
            const Result<LoadedMap> loaded = loadMap(file);
            return loaded && job(loaded->map);
        }));
    }
    const auto figures = [&](double Usage::*figure) {
        return rounded(usages[0].*figure) + " to " + rounded(usages[1].*figure) + ", " +
               times(usages[1].*figure / usages[0].*figure);
    };
    printRow({name, figures(&Usage::seconds), figures(&Usage::megabytes)});
}

void runScaling(const std::vector<BenchMap>&) {
    printHead("At the usual size, and at ten times that", {"Job", "Processor time, s", "Peak memory, MB"});
    for (const std::string extension : {".wwmap", ".txt", ".map", ".csv", ".png", ".tmx", ".tmj"})
        measureScaling("Rooms: open " + extension, roomsOf, extension, [](const Map&) { return true; });
    const std::vector<std::pair<std::string, Map (*)(int)>> kinds{
        {"Rooms", roomsOf}, {"Rocks", rocksOf}, {"Coast", coastOf}, {"Town", townOf}};
    for (const auto& [label, make] : kinds) {
        measureScaling(label + ": open and save", make, ".wwmap", [](const Map& map) { return !mapText(map).empty(); });
        measureScaling(label + ": open and bake", make, ".wwmap",
                       [](const Map& map) { return bake(map).mesh(0).stats().triangles > 0; });
        measureScaling(label + ": open, bake and validate", make, ".wwmap", [](const Map& map) {
            validate(bake(map));
            return true;
        });
    }
}

const Suite scalingSuite("scaling", "time and memory at ten times the usual size", runScaling);

} // namespace
} // namespace waywright::bench
