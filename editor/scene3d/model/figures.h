#pragma once

#include "scene3d/model/landscape.h"
#include "scene3d/model/mesh.h"

#include <waywright/draw/agents.h>

namespace waywright::editor {

enum class Build { Person, PlainPerson, Vehicle };
inline constexpr std::array builds{Build::Person, Build::PlainPerson, Build::Vehicle};

/// One agent, as the shader takes it.
struct Figure {
    Floats foot;
    float radius = 0;
    std::array<float, 2> heading;
    float stride = 0; ///< From -1 to 1: how far the left leg is forward.
    Color color;

    bool operator==(const Figure&) const = default;
};

using Figures = std::array<std::vector<Figure>, builds.size()>;

/// Of radius 1, standing on the origin and facing +x. A plain person is for crowds too large for limbs.
Mesh modelOf(Build build);
/// The agents on the surfaces that are shown: those of the run if there is one, else of the map.
Figures figuresOf(const Landscape& landscape, const draw::CrowdFrame* run);
/// Where an agent stands, also in the middle of a portal.
Vec3 footOf(const Landscape& landscape, const CrowdAgent& agent);
/// Door frames, stairs, teleport pads and obstacles, in the world.
Mesh fixturesOf(const Landscape& landscape, const draw::CrowdFrame* run);

} // namespace waywright::editor
