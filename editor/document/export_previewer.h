#pragma once

#include "document/worker.h"

#include <waywright/exports/export.h>

#include <map>

namespace waywright::editor {

/// The content of an export. It is kept in each surface's local coordinates, so that it follows moving surfaces.
struct ExportView {
    struct Face {
        Polygon corners;
        Box bounds;
        bool enabled = true;
    };
    struct Link {
        std::string name;
        std::array<Place, 2> ends;
        bool oneWay = false;
        bool enabled = true;
    };
    struct Loss {
        std::string message;
        Place place;
    };

    Map map; ///< The map that was exported.
    ExportTarget target;
    bool hasPolygons = false;                       ///< False if only the losses of a written file are known.
    std::map<std::string, std::vector<Face>> faces; ///< Keyed by surface id.
    std::size_t faceCount = 0;
    std::vector<Link> links;
    std::vector<Loss> losses;
    std::string error;

    /// Whether exporting `later` would give the same result.
    bool isUpToDateFor(Map later) const;
};

/// Computes on a worker thread what an export would contain, without writing a file.
class ExportPreviewer {
public:
    ExportPreviewer(Dispatcher dispatcher, Task onChange)
        : onChange_(std::move(onChange)), worker_(std::move(dispatcher)) {}

    /// Starts a preview, unless it is ready or under way. The previous one stays until the new one is ready.
    void request(const Map& map, const ExportTarget& target);
    /// Keeps the losses of an export that has just been written.
    void adopt(const Map& map, const ExportTarget& target, const ExportReport& report);
    void stop() { worker_.cancel(); }

    /// The last preview, or null. It may belong to an earlier map or to another target.
    const std::shared_ptr<const ExportView>& latest() const { return latest_; }
    const Worker& worker() const { return worker_; }

private:
    Task onChange_;
    std::shared_ptr<const ExportView> latest_;
    ExportView awaited_; ///< The map and the target of the job under way.
    Worker worker_;
};

/// Makes a target with a placeholder file name, for previewing a format that has polygons.
ExportTarget previewTarget(const FileFormat& format, std::string agentType);
/// Returns the map's first export that has polygons, or else a preview target for the first format that has them.
ExportTarget firstExportToShow(const Map& map);
/// Returns a label such as "Detour navmesh, for cyclist".
std::string describeExport(const Map& map, const ExportTarget& target);

} // namespace waywright::editor
