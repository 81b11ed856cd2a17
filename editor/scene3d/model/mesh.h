#pragma once

#include "scene3d/model/math3d.h"

#include <waywright/map/color.h>

namespace waywright::editor {

/// One vertex, laid out as the shaders read it.
struct Vertex {
    Vertex(Vec3 at, Vec3 facing, Color vertexColor, double strength = 0)
        : position(toQVector(at)), normal(toQVector(facing)), effect(static_cast<float>(strength)), color(vertexColor) {
    }

    QVector3D position;
    QVector3D normal;
    /// For ground, the wetness from 0 to 1. For an agent model, how far the vertex swings forward in a stride.
    float effect;
    /// Alpha is this colour's weight against the texture's colour or the instance's.
    Color color;

    Vec3 at() const { return toVec3(position); }
    bool operator==(const Vertex&) const = default;
};

/// One ring of a solid of revolution.
struct ProfileRing {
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
    void addPrism(std::span<const Vec3> bottom, std::span<const Vec3> top, Color color);
    void addBox(const BoundingVolume& box, Color color);
    /// Revolves a profile, given from the bottom up, about the vertical line through `foot`.
    void addRevolved(Vec3 foot, std::span<const ProfileRing> profile, int sides, Color color, bool smooth);
    void addSphere(Vec3 centre, double radius, int sides, Color color, bool smooth);

    bool operator==(const Mesh&) const = default;
};

} // namespace waywright::editor
