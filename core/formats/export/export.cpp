#include "export/job.h"
#include "export/plain_grid.h"
#include "export/verification.h"

#include <waywright/bake/bake.h>
#include <waywright/base/text.h>
#include <waywright/exports/export.h>
#include <waywright/formats/files.h>
#include <waywright/formats/map_file.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

#include <cassert>

namespace waywright {
namespace {

using exports::Job;
using exports::ProgressRange;

std::size_t agentTypeFor(const Map& map, const ExportTarget& target, const FileFormat& format) {
    if (target.agentType.empty())
        return 0;
    if (!format.isForOneAgentType)
        formats::refuse({}, "the format " + inQuotes(format.id) + " takes no agent type");
    const auto type = indexOfId(map.agentTypes, target.agentType);
    if (!type)
        formats::refuse({}, "the map has no agent type " + inQuotes(target.agentType));
    return *type;
}

/// Finds the target's format. Refuses a broken map, and a scale that the format does not take.
const FileFormat& checkedFormat(const Map& map, const ExportTarget& target) {
    const FileFormat& format = *formats::orThrow(findExportFormat(target));
    formats::orThrow(checkStructure(map));
    if (target.scale && !format.scale)
        formats::refuse({}, "the format " + inQuotes(format.id) + " takes no scale");
    if (target.scale && !(*target.scale > 0 && *target.scale <= limits::magnitude))
        formats::refuse({}, "the scale must be positive and within the limit");
    return format;
}

Job jobFor(const Map& map, const ExportTarget& target, const FileFormat& format, const ProgressRange& range) {
    range.report(0);
    const std::size_t type = agentTypeFor(map, target, format);
    return {bakeOnDemand(map), type, exports::OutputTransform(exportFrame(map, target, format)), target.file, range};
}

} // namespace

Result<const FileFormat*> findExportFormat(const ExportTarget& target) {
    std::string known;
    for (const FileFormat& format : exportFormats()) {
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

double defaultScale(const Map& map, const FileFormat& format) {
    return format.scale.value_or(1) / (format.isScalePerCell ? map.world().cellSize : 1);
}

Frame exportFrame(const Map& map, const ExportTarget& target, const FileFormat& format) {
    if (const auto source = frameOf(map); source && !target.scale)
        return *source;
    const double scale = target.scale.value_or(defaultScale(map, format));
    return {.scale = {scale, scale, scale}};
}

Result<ExportPreview> previewExport(const Map& map, const ExportTarget& target, Progress* progress) {
    return formats::catchRefusal<ExportPreview>(target.file, [&] {
        const FileFormat& format = checkedFormat(map, target);
        if (!format.hasPolygons)
            formats::refuse({}, "the format " + inQuotes(format.id) + " has no polygons to show");
        ExportPreview preview;
        Job job = jobFor(map, target, format, ProgressRange(progress));
        job.preview = &preview;
        format.exporter(job);
        job.progress.report(1);
        preview.report = std::move(job.report);
        return preview;
    });
}

Result<Outputs> exportOutputs(const Map& map, const ExportTarget& target) {
    return formats::catchRefusal<Outputs>(target.file, [&] {
        const FileFormat& format = checkedFormat(map, target);
        agentTypeFor(map, target, format);
        return format.outputs(target.file);
    });
}

Result<ExportReport> exportMap(const Map& map, const ExportTarget& target, Progress* progress, WriteGuard guard) {
    return formats::catchRefusal<ExportReport>(target.file, [&] {
        const FileFormat& format = checkedFormat(map, target);
        const ProgressRange range = ProgressRange(progress).part(0, 0.98);
        range.report(0);
        const Outputs outputs = format.outputs(target.file);
        formats::orThrow(guard.protect(map).check(outputs));
        ExportReport report;
        if (format.exporter) {
            Job job = jobFor(map, target, format, range);
            std::string bytes = format.exporter(job);
            range.report(1); // This is the last moment at which the export can be cancelled.
            formats::orThrow(guard.check(outputs));
            formats::orThrow(guard.write(outputs.front(), std::move(bytes)));
            assert(job.sidecar.empty() == !format.sidecar);
            if (format.sidecar)
                formats::orThrow(guard.write(outputs.back(), std::move(job.sidecar)));
            report = std::move(job.report);
        } else {
            // saveMap() writes a grid for the first agent type, so the chosen type is moved there.
            Map plain = map;
            std::swap(plain.agentTypes[0], plain.agentTypes[agentTypeFor(map, target, format)]);
            if (format.isForOneAgentType) {
                Job job = jobFor(map, target, format, range);
                exports::verifyGrid(job, formats::defaultRaster(plain));
                report = std::move(job.report);
            }
            range.report(1);
            report.notes = formats::orThrow(saveMap(plain, target.file, guard));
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
