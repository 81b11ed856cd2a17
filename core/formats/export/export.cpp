#include "export/grid_proof.h"
#include "export/job.h"
#include "guard/seal.h"
#include "plain/plain_formats.h"
#include "tiled/tiled_writer.h"

#include <waywright/bake/bake.h>
#include <waywright/base/text.h>
#include <waywright/exports/export.h>
#include <waywright/formats/files.h>
#include <waywright/formats/map_file.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>
#include <waywright/navmesh/nav_file.h>

namespace waywright {
namespace {

using exports::Job;
using exports::Pace;

struct Exporter {
    ExportFormat format;
    std::string (*write)(Job&) = nullptr;   ///< Null for a format that saveMap() writes.
    OutputKind kind = OutputKind::Document; ///< Of what `write` gives.
};

std::string writeRuntimeFile(Job& job) {
    // Baking the meshes one by one lets the export be cancelled between them.
    const detail::WorldData& world = job.world.data();
    const std::size_t types = job.map().agentTypes.size();
    const std::size_t count = job.map().surfaces.size() * types;
    for (std::size_t done = 0; done < count; ++done) {
        job.pace.reach(0.8 * static_cast<double>(done) / static_cast<double>(count));
        world.baked(static_cast<SurfaceIndex>(done / types), world.costTable->byType[done % types]);
    }
    return detail::encodeNavFile(world);
}

std::string writeTiledFiles(Job& job) {
    job.sidecar = formats::writeTilesetPicture(job.map(), job.placement.frame());
    return formats::writeTiled(job.map(), job.placement.frame(), job.file, job.report.notes);
}

template <int Version, int Dimensions>
Exporter godot() {
    const std::string version = std::to_string(Version);
    const std::string dimensions = std::to_string(Dimensions);
    return {{"godot" + version + "-" + dimensions + "d",
             "Godot " + version + " scene, " + dimensions + "D",
             {".tscn"},
             true,
             Dimensions == 2 ? 32 : 1,
             true},
            [](Job& job) { return exports::writeGodot(job, Version, Dimensions); },
            OutputKind::Godot};
}

const std::vector<Exporter>& exporters() {
    static const std::vector<Exporter> all{
        {{"wwnav", "Waywright runtime", {".wwnav"}}, writeRuntimeFile, OutputKind::Runtime},
        {{"detour", "Detour tiled navmesh", {".navmesh", ".bin"}, true, 1, true},
         exports::writeDetour,
         OutputKind::Detour},
        godot<4, 3>(),
        godot<4, 2>(),
        godot<3, 3>(),
        godot<3, 2>(),
        {{"gltf", "glTF binary navmesh", {".glb"}, true, 1, true}, exports::writeGlb, OutputKind::Model},
        {{"obj", "OBJ navmesh", {".obj"}, true, 1, true}, exports::writeObj, OutputKind::Model},
        {{"json", "JSON navmesh", {".json"}, true, 1}, exports::writeNavmeshJson, OutputKind::Navmesh},
        {{"tmx", "Tiled map (TMX)", {".tmx"}, false, formats::usualTileSide}, writeTiledFiles, OutputKind::Tiled},
        {{"tmj", "Tiled map (TMJ)", {".tmj"}, false, formats::usualTileSide}, writeTiledFiles, OutputKind::Tiled},
        {{"png", "PNG picture", {".png"}}},
        {{"text", "Text grid", {".txt", ".csv"}, true}},
        {{"movingai", "Moving AI map", {".map"}, true}},
        {{"scenario", "Moving AI scenario", {".scen"}}},
    };
    return all;
}

std::size_t agentTypeFor(const Map& map, const ExportTarget& target, const ExportFormat& format) {
    if (target.agentType.empty())
        return 0;
    if (!format.isForOneAgentType)
        formats::refuse({}, "the format " + inQuotes(format.id) + " takes no agent type");
    const auto type = indexOfId(map.agentTypes, target.agentType);
    if (!type)
        formats::refuse({}, "the map has no agent type " + inQuotes(target.agentType));
    return *type;
}

/// Refuses a broken map, and settings that the format does not take.
const Exporter& exporterFor(const Map& map, const ExportTarget& target) {
    const ExportFormat& format = *formats::insist(findExportFormat(target));
    formats::insist(checkStructure(map));
    if (target.scale && !format.scale)
        formats::refuse({}, "the format " + inQuotes(format.id) + " takes no scale");
    if (target.scale && !(*target.scale > 0 && *target.scale <= limits::magnitude))
        formats::refuse({}, "the scale must be positive and within the limit");
    return exporters()[&format - exportFormats().data()];
}

Job jobFor(const Map& map, const ExportTarget& target, const ExportFormat& format, const Pace& pace) {
    pace.reach(0);
    const std::size_t type = agentTypeFor(map, target, format);
    return {bakeOnDemand(map), type, exports::Placement(exportFrame(map, target, format)), target.file, pace};
}

Outputs outputsOf(const Exporter& exporter, const std::filesystem::path& file) {
    if (exporter.kind == OutputKind::Detour)
        return {{file, exporter.kind}, {exports::sidecarOf(file), OutputKind::DetourSidecar}};
    return exporter.write && exporter.kind != OutputKind::Tiled ? Outputs{{file, exporter.kind}} : mapOutputs(file);
}

/// This is the last moment at which the export can be cancelled.
void writeFiles(const Job& job, std::string bytes, const Outputs& outputs, const WriteGuard& guard) {
    job.pace.reach(1);
    formats::insist(guard.check(outputs));
    std::string sidecar = job.sidecar;
    // The mesh has no room for a seal, so its sidecar vouches for it.
    if (outputs.back().kind == OutputKind::DetourSidecar)
        sidecar.insert(sidecar.rfind("\n}"), ",\n  \"meshChecksum\": " + inQuotes(formats::checksumOf(bytes)));
    formats::insist(guard.write(outputs.front(), std::move(bytes)));
    if (!sidecar.empty())
        formats::insist(guard.write(outputs.back(), std::move(sidecar)));
}

} // namespace

const std::vector<ExportFormat>& exportFormats() {
    static const std::vector<ExportFormat> all = [] {
        std::vector<ExportFormat> list(exporters().size());
        std::ranges::transform(exporters(), list.begin(), &Exporter::format);
        return list;
    }();
    return all;
}

Result<const ExportFormat*> findExportFormat(const ExportTarget& target) {
    std::string known;
    for (const ExportFormat& format : exportFormats()) {
        if (!target.format.empty() && target.format != format.id)
            continue;
        for (const std::string& extension : format.extensions) {
            if (extension == extensionOf(target.file))
                return &format;
            if (!known.ends_with(extension))
                known += (known.empty() ? "" : ", ") + extension;
        }
    }
    if (known.empty())
        return Error{target.file, {}, "there is no export format " + inQuotes(target.format)};
    return Error{target.file,
                 {},
                 (target.format.empty() ? "the extension tells the format, and"
                                        : "the extension for " + inQuotes(target.format)) +
                     " must be one of " + known};
}

double usualScale(const Map& map, const ExportFormat& format) {
    const bool isOfTiles = format.id == "tmx" || format.id == "tmj";
    return format.scale.value_or(1) / (isOfTiles ? map.world().cellSize : 1);
}

Frame exportFrame(const Map& map, const ExportTarget& target, const ExportFormat& format) {
    if (const auto source = frameOf(map); source && !target.scale)
        return *source;
    const double scale = target.scale.value_or(usualScale(map, format));
    return {.scale = {scale, scale, scale}};
}

Result<ExportPreview> previewExport(const Map& map, const ExportTarget& target, Progress* progress) {
    return formats::guarded<ExportPreview>(target.file, [&] {
        const Exporter& exporter = exporterFor(map, target);
        if (!exporter.format.hasPolygons)
            formats::refuse({}, "the format " + inQuotes(exporter.format.id) + " has no polygons to show");
        ExportPreview preview;
        Job job = jobFor(map, target, exporter.format, Pace(progress));
        job.preview = &preview;
        exporter.write(job);
        job.pace.reach(1);
        preview.report = std::move(job.report);
        return preview;
    });
}

Result<Outputs> exportOutputs(const Map& map, const ExportTarget& target) {
    return formats::guarded<Outputs>(target.file, [&] {
        const Exporter& exporter = exporterFor(map, target);
        agentTypeFor(map, target, exporter.format);
        return outputsOf(exporter, target.file);
    });
}

Result<ExportReport> exportMap(const Map& map, const ExportTarget& target, Progress* progress, WriteGuard guard) {
    return formats::guarded<ExportReport>(target.file, [&] {
        const Exporter& exporter = exporterFor(map, target);
        const Pace pace = Pace(progress).part(0, 0.98);
        pace.reach(0);
        const Outputs outputs = outputsOf(exporter, target.file);
        formats::insist(guard.spare(map).check(outputs));
        ExportReport report;
        if (exporter.write) {
            Job job = jobFor(map, target, exporter.format, pace);
            writeFiles(job, exporter.write(job), outputs, guard);
            report = std::move(job.report);
        } else {
            // Plain grids are written for the default type.
            Map plain = map;
            std::swap(plain.agentTypes[0], plain.agentTypes[agentTypeFor(map, target, exporter.format)]);
            if (exporter.format.isForOneAgentType) {
                Job job = jobFor(map, target, exporter.format, pace);
                exports::proveGrid(job, formats::defaultRaster(plain));
                report = std::move(job.report);
            }
            pace.reach(1);
            report.notes = formats::insist(saveMap(plain, target.file, guard));
        }
        if (progress)
            progress->report(1);
        return report;
    });
}

void rememberExport(Map& map, ExportTarget target) {
    target.file = std::filesystem::absolute(target.file).lexically_normal().string();
    for (std::size_t index = 0; index < map.exports.size(); ++index)
        if (map.exports[index].file == target.file) {
            target.unknown = map.exports[index].unknown;
            map.exports.edit(index) = std::move(target);
            return;
        }
    map.exports.push_back(std::move(target));
}

} // namespace waywright
