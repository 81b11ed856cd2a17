#pragma once

#include <waywright/geometry/vec2.h>
#include <waywright/nav/world.h>

#include "text_tools.h"

namespace waywright::exports {

using formats::Notes;

/// One export under way.
struct Job {
    World world;
    std::size_t agentType = 0;
    double scale = 1;
    std::string name; ///< Of the file, without its folder or extension.
    Notes notes;

    const Map& map() const { return world.map(); }
    const AgentType& type() const { return map().agentTypes[agentType]; }
};

/// As engines have it: scaled, with y up and the map's y along z.
inline std::array<float, 3> yUp(Vec3 point, double scale) {
    return {static_cast<float>(point.x * scale), static_cast<float>(point.z * scale),
            static_cast<float>(point.y * scale)};
}

/// Notes whichever of motion, costs and crowds this map has.
void noteLeftOutOfMesh(Job& job, bool holdsCosts);
/// The same, and that the mesh is for one radius.
void noteMeshLimits(Job& job, bool holdsCosts);
/// Such as `"a", "b" and 3 more`.
std::string listOfIds(const std::vector<std::string>& ids);

std::string writeDetour(Job& job);
std::string writeGodot(Job& job, int version, int dimensions);
std::string writeGlb(Job& job);
std::string writeObj(Job& job);
std::string writeNavmeshJson(Job& job);

} // namespace waywright::exports
