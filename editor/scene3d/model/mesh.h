#pragma once

#include "scene3d/model/space.h"

#include <waywright/map/color.h>

namespace waywright::editor {

using Floats = std::array<float, 3>;

inline Floats toFloats(Vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

struct Vertex {
    Vertex(Vec3 at, Vec3 facing, Color paint, double strength = 0)
        : position(toFloats(at)), normal(toFloats(facing)), effect(static_cast<float>(strength)), color(paint) {}

    Floats position;
    Floats normal;
    /// On ground, how wet it is. On a model, how far it swings forward in a stride. On a mark, how much of it shows
    /// through what hides it.
    float effect;
    /// On ground and models, alpha is this colour's share against the texture's or the instance's.
    Color color;

    Vec3 at() const { return {position[0], position[1], position[2]}; }
    bool operator==(const Vertex&) const = default;
};

/// A ring of a solid of revolution.
struct Ring {
    double radius = 0;
    double z = 0;
};

/// Triangles whose corners run clockwise when seen from the front.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    /// Makes one convex face of the last `count` vertices, wound to face the way of the first one's normal.
    void closeFace(std::size_t count);
    /// A flat convex face that looks away from `behind`.
    void addFace(std::span<const Vec3> corners, Vec3 behind, Color color);
    /// The sides and top of a convex solid between two outlines of as many corners.
    void addHull(std::span<const Vec3> bottom, std::span<const Vec3> top, Color color);
    void addBox(const Volume& box, Color color);
    /// Turns a profile, from the bottom up, about the upright line through `foot`.
    void addTurned(Vec3 foot, std::span<const Ring> profile, int sides, Color color, bool smooth);
    void addBall(Vec3 centre, double radius, int sides, Color color, bool smooth);

    bool operator==(const Mesh&) const = default;
};

} // namespace waywright::editor
