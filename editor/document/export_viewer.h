#pragma once

#include "document/worker.h"

#include <waywright/exports/export.h>

#include <map>

namespace waywright::editor {

/// What an export holds, in the coordinates of each surface, so that it stays on them when they move.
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

    Map map; ///< That it was made from.
    ExportTarget target;
    bool hasPolygons = false;                       ///< False if it has only the losses of a file that was written.
    std::map<std::string, std::vector<Face>> faces; ///< By the surface's id.
    std::size_t faceCount = 0;
    std::vector<Link> links;
    std::vector<Loss> losses;
    std::string error;

    /// Whether an export of this map would still give the same.
    bool holdsFor(Map later) const;
};

/// Works out what an export would hold, off the owner's thread.
class ExportViewer {
public:
    ExportViewer(Dispatcher dispatcher, Task onChange)
        : onChange_(std::move(onChange)), worker_(std::move(dispatcher)) {}

    /// Does nothing if it has the answer or is working on it. The last view stays until the new one is ready.
    void request(const Map& map, const ExportTarget& target);
    /// Takes the losses of an export that was just written.
    void adopt(const Map& map, const ExportTarget& target, const ExportReport& report);
    void stop() { worker_.cancel(); }

    /// Null until there is one. It may be of an earlier map or another target.
    const std::shared_ptr<const ExportView>& latest() const { return latest_; }
    const Worker& worker() const { return worker_; }

private:
    Task onChange_;
    std::shared_ptr<const ExportView> latest_;
    ExportView awaited_; ///< The map and the target of the job under way.
    Worker worker_;
};

/// A target for a format that has polygons, which names no file of the user's.
ExportTarget trialExport(const FileFormat& format, std::string agentType);
/// The first of the map's exports that has polygons, or else a trial of the first such format.
ExportTarget firstExportToShow(const Map& map);
/// Such as "Detour navmesh for cyclist".
std::string describeExport(const Map& map, const ExportTarget& target);

} // namespace waywright::editor
