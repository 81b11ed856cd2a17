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
    /// For ground, the wetness from 0 to 1. For an agent model, how far the vertex swings forward in a stride.
    float effect;
    /// Alpha is this colour's weight against the texture's colour or the instance's.
    Color color;

    Vec3 at() const { return {position[0], position[1], position[2]}; }
    bool operator==(const Vertex&) const = default;
};

/// One ring of a solid of revolution.
struct Ring {
    double radius = 0;
    double z = 0;
};

/// An indexed triangle mesh. Triangles run clockwise when seen from the front.
struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    /// Triangulates the last `count` vertices as a convex fan, wound to agree with the first vertex's normal.
    void closeFace(std::size_t count);
    /// Adds a planar convex face whose normal points away from `behind`.
    void addFace(std::span<const Vec3> corners, Vec3 behind, Color color);
    /// Adds the sides and top of a convex prism. Both outlines must have the same number of corners.
    void addHull(std::span<const Vec3> bottom, std::span<const Vec3> top, Color color);
    void addBox(const Volume& box, Color color);
    /// Revolves a profile, given from the bottom up, about the vertical line through `foot`.
    void addTurned(Vec3 foot, std::span<const Ring> profile, int sides, Color color, bool smooth);
    void addBall(Vec3 centre, double radius, int sides, Color color, bool smooth);

    bool operator==(const Mesh&) const = default;
};

} // namespace waywright::editor
