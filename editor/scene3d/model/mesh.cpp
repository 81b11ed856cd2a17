#include "scene3d/model/mesh.h"

#include <cassert>

namespace waywright::editor {
namespace {

/// Returns the normal of a planar polygon, with a length of twice its area.
template <class CornerAt>
Vec3 areaVector(std::size_t count, CornerAt cornerAt) {
    Vec3 sum;
    for (std::size_t index = 2; index < count; ++index)
        sum = sum + cross(cornerAt(index - 1) - cornerAt(0), cornerAt(index) - cornerAt(0));
    return sum;
}

} // namespace

void Mesh::closeFace(std::size_t count) {
    assert(count > 0 && count <= vertices.size());
    const auto first = static_cast<std::uint32_t>(vertices.size() - count);

    const bool reversed = dot(areaVector(count, [&](std::size_t index) { return vertices[first + index].at(); }),
                              toVec3(vertices[first].normal)) < 0;
    for (std::uint32_t last = first + 2; last < vertices.size(); ++last) {
        indices.push_back(first);
        indices.push_back(reversed ? last : last - 1);
        indices.push_back(reversed ? last - 1 : last);
    }
}

void Mesh::addFace(std::span<const Vec3> corners, Vec3 behind, Color color) {
    Vec3 normal = normalized(areaVector(corners.size(), [&](std::size_t index) { return corners[index]; }));
    if (dot(normal, corners[0] - behind) < 0)
        normal = normal * -1;
    for (const Vec3 corner : corners)
        vertices.emplace_back(corner, normal, color);
    closeFace(corners.size());
}

void Mesh::addPrism(std::span<const Vec3> bottom, std::span<const Vec3> top, Color color) {
    assert(bottom.size() == top.size());
    Vec3 middle;
    for (std::size_t index = 0; index < top.size(); ++index)
        middle = middle + (bottom[index] + top[index]) * (0.5 / static_cast<double>(top.size()));
    for (std::size_t index = 0; index < top.size(); ++index) {
        const std::size_t next = (index + 1) % top.size();
        addFace(std::array{bottom[index], bottom[next], top[next], top[index]}, middle, color);
    }
    addFace(top, middle, color);
}

void Mesh::addBox(const BoundingVolume& box, Color color) {
    const auto c = box.corners();
    const std::array bottom{c[0], c[1], c[3], c[2]};
    addPrism(bottom, std::array{c[4], c[5], c[7], c[6]}, color);
    addFace(bottom, box.centre(), color);
}

void Mesh::addRevolved(Vec3 foot, std::span<const ProfileRing> profile, int sides, Color color, bool smooth) {
    for (std::size_t upper = 1; upper < profile.size(); ++upper)
        for (int side = 0; side < sides; ++side) {
            const auto add = [&](std::size_t ring, int spoke) {
                const ProfileRing& below = profile[smooth ? std::max<std::size_t>(ring, 1) - 1 : upper - 1];
                const ProfileRing& above = profile[smooth ? std::min(ring + 1, profile.size() - 1) : upper];
                const Vec2 facing = directionOf(360.0 * (smooth ? spoke : side + 0.5) / sides);
                vertices.emplace_back(
                    foot + withHeight(directionOf(360.0 * spoke / sides) * profile[ring].radius, profile[ring].z),
                    normalized(withHeight(facing * (above.z - below.z), below.radius - above.radius)), color);
            };
            const std::size_t before = vertices.size();
            add(upper - 1, side);
            if (profile[upper - 1].radius > 0)
                add(upper - 1, side + 1);
            if (profile[upper].radius > 0)
                add(upper, side + 1);
            add(upper, side);
            closeFace(vertices.size() - before);
        }
}

void Mesh::addSphere(Vec3 centre, double radius, int sides, Color color, bool smooth) {
    const int bands = (sides + 1) / 2;
    std::vector<ProfileRing> profile{{0, -radius}};
    for (int band = 1; band < bands; ++band) {
        const Vec2 spoke = directionOf(180.0 * band / bands) * radius;
        profile.push_back({spoke.y, -spoke.x});
    }
    profile.push_back({0, radius});
    addRevolved(centre, profile, sides, color, smooth);
}

} // namespace waywright::editor
