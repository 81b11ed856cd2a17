#pragma once

#include <waywright/base/progress.h>
#include <waywright/base/result.h>
#include <waywright/formats/file_format.h>
#include <waywright/map/frame.h>

namespace waywright {

/// Finds the format that the target names, or else the first with its extension. The extension must suit the format.
Result<const FileFormat*> findExportFormat(const ExportTarget& target);

/// The output units per map unit, if the target gives no scale and the map has no source frame.
double defaultScale(const Map& map, const FileFormat& format);

/// The output's coordinate frame: that of the map's source, unless it has none or the target gives a scale.
Frame exportFrame(const Map& map, const ExportTarget& target, const FileFormat& format);

/// A place where the export's connectivity differs from the map's: a path is missing, or an extra one exists.
struct ExportLoss {
    std::string message; ///< A full sentence that includes the position.
    Vec3 place;          ///< In world coordinates at time 0.
};

struct ExportReport {
    std::vector<std::string> notes; ///< What the format leaves out, and how a game uses the file.
    std::vector<ExportLoss> losses; ///< Found by verifying the output against the map.
};

/// The files that an export writes, the target's first. Refuses a target that does not suit the map or its format.
Result<Outputs> exportOutputs(const Map& map, const ExportTarget& target);

/// Writes the file atomically. Once `progress` is cancelled it soon fails, and leaves every file as it was.
Result<ExportReport> exportMap(const Map& map, const ExportTarget& target, Progress* progress = nullptr,
                               WriteGuard guard = {});

/// A convex polygon of an exported navmesh, in world coordinates and map units at time 0.
struct ExportPolygon {
    std::vector<Vec3> corners;
    SurfaceIndex surface = 0;
    TerrainIndex terrain = 0;
    bool enabled = true;
};

/// An off-mesh link of an export, in world coordinates and map units at time 0.
struct ExportLink {
    std::string name; ///< The portal's id. It is empty if the link replaces an edge that the format cannot hold.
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

/// Adds the target to the map's saved exports, replacing any for the same file.
void rememberExport(Map& map, ExportTarget target);

} // namespace waywright
