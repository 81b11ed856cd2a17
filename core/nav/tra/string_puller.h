#pragma once

#include <waywright/geometry/funnel.h>
#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// String pulling for an agent with a radius: the shortest path of a disc through a channel. Each corner is a pulley, a
/// circle of that radius. Starting from the funnel algorithm's path, it wraps the string around the pulley that cuts
/// deepest into each segment, and releases pulleys that the string no longer presses on.
class StringPuller {
public:
    /// Returns the path's length. The disc must fit at both ends and through each gate.
    double pull(const TriMesh& mesh, MeshPoint from, MeshPoint to, std::span<const Edge> channel, double radius);
    /// Appends the path just pulled, without its start. Arcs become chords that keep 99.5% of the radius.
    void appendPoints(std::vector<Vec2>& points) const;

private:
    /// A corner or an end of the path. A segment that leaves it must clear the corners from `clearFrom` on, and one
    /// that arrives must clear those before `clearUntil`.
    struct Pulley {
        Vec2 at;
        double sideSign = 0;         ///< 1 on the path's left, -1 on its right, 0 for an end.
        std::uint32_t facing = none; ///< The corner at the other end of its first gate.
        std::uint32_t clearFrom = 0;
        std::uint32_t clearUntil = 0;
    };
    struct Contact {
        std::uint32_t pulley;
        Vec2 heading; ///< The string's direction as it arrives.
    };
    /// A range of `pulleys_`: the corners near one end that are outside the channel but may still be in the way.
    struct Surround {
        std::uint32_t first = 0;
        std::uint32_t last = 0;
        std::uint32_t gatesInside = 0;
    };

    void listCorners(MeshPoint from, MeshPoint to);
    Surround surround(MeshPoint end, Vec2 heading, bool atGoal);
    void gather(Edge exit, std::uint32_t gate, MeshPoint end, Vec2 heading, bool atGoal, Surround& found);
    void tighten();
    std::uint32_t deepestCut(std::uint32_t from, std::uint32_t to, Vec2 heading) const;
    Vec2 touchPoint(const Pulley& pulley, Vec2 heading) const {
        return pulley.at + perpendicular(heading) * (pulley.sideSign * radius_);
    }

    const TriMesh* mesh_ = nullptr;
    std::span<const Edge> channel_;
    double radius_ = 0;
    std::uint32_t cornerCount_ = 0;
    Surround nearStart_;
    Surround nearGoal_;

    FunnelTree tree_;
    std::vector<Pulley> pulleys_; ///< The channel's corners in order, the two ends, then the two Surrounds.
    std::vector<std::uint32_t> ahead_;
    std::vector<Contact> contacts_;
};

} // namespace waywright::detail
