#pragma once

#include "export/output_transform.h"
#include "export/progress_range.h"

#include <waywright/exports/export.h>
#include <waywright/navmesh/world.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::exports {

/// The inputs and results of one export. A format's exporter receives it, and returns the file's bytes.
struct Job {
    World world;
    std::size_t agentType = 0;
    OutputTransform transform;
    std::filesystem::path file;
    ProgressRange progress;
    ExportPreview* preview = nullptr; ///< If set, it receives the polygons and links.
    ExportReport report;
    std::string sidecar; ///< The bytes of the export's second file, if it has one.

    const Map& map() const { return world.map(); }
    const AgentType& type() const { return map().agentTypes[agentType]; }
    const detail::BakedSurface& baked(SurfaceIndex surface) const { return world.data().baked(surface, areaCosts()); }
    const detail::AreaCosts& areaCosts() const { return world.data().costTable->byType[agentType]; }
    /// The base length for tolerances: a cell's size, but at most 1.
    double unit() const { return std::min(map().world().cellSize, 1.0); }
    void note(std::string text) { report.notes.push_back(std::move(text)); }
    /// Adds a loss to the report. `what` is a clause, such as "the mesh has a gap".
    void reportLoss(const std::string& what, Vec3 place);
};

/// Notes which of the map's motion, costs and agents the export leaves out, and any source frame that it uses.
void noteLeftOutOfMesh(Job& job, bool holdsCosts);
/// Notes that the mesh is eroded for one radius, then calls noteLeftOutOfMesh().
void noteMeshLimits(Job& job, bool holdsCosts);
/// Returns text such as `"a", "b" and 3 more`.
std::string listOfIds(const std::vector<std::string>& ids);
/// Returns text such as `(1, 2.5, 0)`.
std::string placeText(Vec3 place);

} // namespace waywright::exports
