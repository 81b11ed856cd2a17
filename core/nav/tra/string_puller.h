#pragma once

#include "tra/swath.h"

#include <waywright/geometry/funnel.h>

namespace waywright::detail {

/// String pulling for an agent with a radius: the shortest path of a disc through a channel. Each corner is a pulley, a
/// circle of that radius. Starting from the funnel algorithm's path, it wraps the string around the pulley that cuts
/// deepest into each segment, and releases pulleys that the string no longer presses on.
class StringPuller {
public:
    /// Returns the path's length. The disc must fit at both ends and through each gate.
    double pull(const TriMesh& mesh, MeshPoint from, MeshPoint to, std::span<const Edge> channel, double radius);
    /// Is quicker, for a caller that knows the corners at which a point's path bends. `bends` lists them last first.
    double pull(const TriMesh& mesh, MeshPoint from, MeshPoint to, std::span<const Edge> channel, double radius,
                std::span<const VertexId> bends);
    /// Appends the path just pulled, without its start. Arcs become chords that keep 99.1% of the radius.
    void appendPoints(std::vector<Vec2>& points) const { points.insert(points.end(), path_.begin() + 1, path_.end()); }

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
    /// Near an end, corners outside the channel may be in the way too. They can only be corners of triangles whose
    /// circumcircles contain that end.
    struct Surround {
        Vec2 end;
        Vec2 heading;
        std::uint32_t gatesInside = 0; ///< How many gates lead from the end to such triangles.
        std::vector<Vec2> corners;     ///< Their corners that are on no gate.
        std::vector<Edge> sides;       ///< Their open sides, which may lead to more.
        Pulley pattern;                ///< What the pulleys of all these corners have in common.
    };
    /// The corner that cuts deepest into a segment, of those seen so far.
    struct Cut {
        Swath swath;
        double clearance;
        std::uint32_t pulley = none;
    };

    void listCorners(const TriMesh& mesh, MeshPoint from, MeshPoint to, std::span<const Edge> channel,
                     std::span<const VertexId> bends);
    double pullTaut(MeshPoint from, MeshPoint to, double radius);
    void survey(Surround& surround, MeshPoint end, Vec2 heading, bool atGoal) const;
    void tighten();
    std::uint32_t deepestCut(std::uint32_t from, std::uint32_t to, Vec2 heading);
    void offerOutside(const Surround& surround, Vec2 corner, Cut& cut);
    void searchOutside(const Surround& surround, Edge side, bool isOutside, Cut& cut);
    double drawPath();
    Vec2 touchPoint(const Pulley& pulley, Vec2 heading) const {
        return pulley.at + perpendicular(heading) * (pulley.sideSign * radius_);
    }

    const TriMesh* mesh_ = nullptr;
    std::span<const Edge> channel_;
    double radius_ = 0;
    std::uint32_t cornerCount_ = 0;
    std::uint32_t pulleyCount_ = 0;
    Surround nearStart_;
    Surround nearGoal_;

    FunnelTree tree_;
    /// The channel's corners in order, the two ends, then corners outside the channel. It never shrinks.
    std::vector<Pulley> pulleys_;
    std::vector<std::uint32_t> ahead_; ///< The pulleys that the string has yet to reach, last first.
    std::vector<Contact> contacts_;
    std::vector<Vec2> path_;
};

} // namespace waywright::detail
