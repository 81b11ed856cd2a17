#pragma once

#include <waywright/base/progress.h>
#include <waywright/base/result.h>
#include <waywright/formats/file_format.h>
#include <waywright/map/frame.h>

namespace waywright {

/// The format that a target names, or else the first with its file's extension, which must suit it either way.
Result<const FileFormat*> findExportFormat(const ExportTarget& target);

/// The scale for a map with no frame, if the target gives none. For Tiled it makes a tile `format.scale` pixels wide.
double usualScale(const Map& map, const FileFormat& format);

/// Where an export puts the map: on its source, unless it has none or the target gives a scale.
Frame exportFrame(const Map& map, const ExportTarget& target, const FileFormat& format);

/// A place at which an engine will not route as the map does: a way that is missing, or one that the map lacks.
struct ExportLoss {
    std::string message; ///< A sentence, which names the place too.
    Vec3 place;          ///< In the world, as at time 0.
};

struct ExportReport {
    std::vector<std::string> notes; ///< On what the format does not hold, and on how a game uses the file.
    std::vector<ExportLoss> losses; ///< From checking what was written against the map.
};

/// The files that an export writes, the target's first. Refuses a target that does not suit the map or its format.
Result<Outputs> exportOutputs(const Map& map, const ExportTarget& target);

/// Writes the file atomically. Once `progress` is cancelled it soon fails, and leaves every file as it was.
Result<ExportReport> exportMap(const Map& map, const ExportTarget& target, Progress* progress = nullptr,
                               WriteGuard guard = {});

/// A convex polygon of an exported navmesh. Its corners are in the world, in the map's units, as at time 0.
struct ExportPolygon {
    std::vector<Vec3> corners;
    SurfaceIndex surface = 0;
    TerrainIndex terrain = 0;
    bool enabled = true;
};

/// An off-mesh link of an export, in the same coordinates.
struct ExportLink {
    std::string name; ///< Its portal's id. Empty for one that only mends a join which the format cannot hold.
    std::array<Vec3, 2> ends;
    std::array<SurfaceIndex, 2> surfaces{};
    bool oneWay = false;
    bool enabled = true;
};

struct ExportPreview {
    std::vector<ExportPolygon> polygons;
    std::vector<ExportLink> links;
    ExportReport report;
};

/// What exportMap() would write and report, with no file touched. Fails for a format without `hasPolygons`.
Result<ExportPreview> previewExport(const Map& map, const ExportTarget& target, Progress* progress = nullptr);

/// Adds the target to the map's exports, in place of one for the same file.
void rememberExport(Map& map, ExportTarget target);

} // namespace waywright
