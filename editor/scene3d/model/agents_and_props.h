#pragma once

#include "scene3d/model/mesh.h"
#include "scene3d/model/scene_model.h"

#include <waywright/draw/agents.h>

namespace waywright::editor {

enum class AgentModel { Person, PlainPerson, Vehicle };
inline constexpr std::array agentModels{AgentModel::Person, AgentModel::PlainPerson, AgentModel::Vehicle};

/// The per-instance vertex attributes of one agent.
struct AgentInstance {
    QVector3D foot;
    float radius = 0;
    std::array<float, 2> heading;
    float stride = 0; ///< How far the left leg is forward, from -1 to 1.
    Color color;

    bool operator==(const AgentInstance&) const = default;
};

using AgentInstances = std::array<std::vector<AgentInstance>, agentModels.size()>;

/// Returns a model of radius 1 that stands on the origin and faces +x. PlainPerson has no limbs, for large crowds.
Mesh agentMeshOf(AgentModel model);
/// Returns the agents on the visible surfaces, grouped by model. They come from the run, or from the map if it is null.
AgentInstances agentInstancesOf(const SceneModel& sceneModel, const draw::CrowdFrame* run);
/// Returns the world position of an agent's feet, interpolated while it passes through a portal.
Vec3 feetOf(const SceneModel& sceneModel, const CrowdAgent& agent);
/// Returns one world-space mesh of all door frames, stairs, teleport pads and obstacles.
Mesh propsOf(const SceneModel& sceneModel, const draw::CrowdFrame* run);

} // namespace waywright::editor
