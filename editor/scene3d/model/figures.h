#pragma once

#include "scene3d/model/landscape.h"
#include "scene3d/model/mesh.h"

#include <waywright/draw/agents.h>

namespace waywright::editor {

enum class Build { Person, PlainPerson, Vehicle };
inline constexpr std::array builds{Build::Person, Build::PlainPerson, Build::Vehicle};

/// The per-instance vertex attributes of one agent.
struct Figure {
    Floats foot;
    float radius = 0;
    std::array<float, 2> heading;
    float stride = 0; ///< How far the left leg is forward, from -1 to 1.
    Color color;

    bool operator==(const Figure&) const = default;
};

using Figures = std::array<std::vector<Figure>, builds.size()>;

/// Returns a model of radius 1 that stands on the origin and faces +x. PlainPerson has no limbs, for large crowds.
Mesh modelOf(Build build);
/// Returns the agents on the visible surfaces, grouped by model. They come from the run, or from the map if it is null.
Figures figuresOf(const Landscape& landscape, const draw::CrowdFrame* run);
/// Returns the world position of an agent's feet, interpolated while it passes through a portal.
Vec3 footOf(const Landscape& landscape, const CrowdAgent& agent);
/// Returns one world-space mesh of all door frames, stairs, teleport pads and obstacles.
Mesh fixturesOf(const Landscape& landscape, const draw::CrowdFrame* run);

} // namespace waywright::editor
