#pragma once

#include "export/pace.h"
#include "export/placement.h"

#include <waywright/exports/export.h>
#include <waywright/navmesh/world.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::exports {

/// One export under way.
struct Job {
    World world;
    std::size_t agentType = 0;
    Placement placement;
    std::filesystem::path file;
    Pace pace;
    ExportPreview* preview = nullptr; ///< If it is set, it gets the polygons and links.
    ExportReport report;
    std::string sidecar; ///< The export's second file, if it has one.

    const Map& map() const { return world.map(); }
    const AgentType& type() const { return map().agentTypes[agentType]; }
    const detail::BakedSurface& baked(SurfaceIndex surface) const { return world.data().baked(surface, areaCosts()); }
    const detail::AreaCosts& areaCosts() const { return world.data().costTable->byType[agentType]; }
    /// The length by which slight differences are judged.
    double unit() const { return std::min(map().world().cellSize, 1.0); }
    void note(std::string text) { report.notes.push_back(std::move(text)); }
    /// `what` is a clause, such as "the mesh has a gap".
    void lose(const std::string& what, Vec3 place);
};

/// Notes whichever of motion, costs and crowds this map has, and where the mesh lands.
void noteLeftOutOfMesh(Job& job, bool holdsCosts);
/// The same, and that the mesh is for one radius.
void noteMeshLimits(Job& job, bool holdsCosts);
/// Such as `"a", "b" and 3 more`.
std::string listOfIds(const std::vector<std::string>& ids);
/// Such as `(1, 2.5, 0)`.
std::string placeText(Vec3 place);

} // namespace waywright::exports
