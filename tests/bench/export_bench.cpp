#include "measure.h"
#include "oracles/town.h"
#include "suites.h"
#include "support/scratch_folder.h"

#include <waywright/bake/bake.h>
#include <waywright/exports/export.h>

namespace waywright::bench {
namespace {

void measureExport(const std::string& name, const Map& map) {
    const ScratchFolder folder;
    const ExportTarget detour{folder / "map.navmesh"};
    const ExportTarget godot{folder / "map.tscn"};
    const auto write = [&](const ExportTarget& target) { requireSuccess(exportMap(map, target)); };
    const std::vector<double> seconds =
        race({[&] { (void)bake(map); }, [&] { write(detour); }, [&] { write(godot); }}, 3);
    const auto polygons = [&](const ExportTarget& target) {
        return std::to_string(previewExport(map, target)->polygons.size());
    };
    printRow({name, rounded(1000 * seconds[0]), rounded(1000 * seconds[1]), times(seconds[1] / seconds[0]),
              polygons(detour), rounded(1000 * seconds[2]), times(seconds[2] / seconds[0]), polygons(godot)});
}

void runExports(const std::vector<BenchMap>& maps) {
    printHead(
        "A whole export, with its bake and its verification, beside a bake",
        {"Map", "Bake, ms", "Detour, ms", "Over a bake", "Polygons", "Godot 4 3D, ms", "Over a bake", "Polygons"});
    for (const BenchMap& subject : maps)
        measureExport(subject.name, subject.map);
    measureExport("town", oracle::Town(10).map);
}

const Suite exportSuite("export", "exporting to Detour and Godot, beside a bake", runExports);

} // namespace
} // namespace waywright::bench
