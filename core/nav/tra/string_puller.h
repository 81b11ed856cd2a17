#pragma once

#include <waywright/geometry/funnel.h>
#include <waywright/navmesh/tri_mesh.h>

namespace waywright::detail {

/// The shortest path of a disc through a channel. It starts from the path of a point, then makes a pulley of the
/// corner that cuts deepest into each stretch, and drops pulleys that the string no longer presses on.
class StringPuller {
public:
    /// The disc must fit at both ends and through each edge. Returns the length.
    double pull(const TriMesh& mesh, MeshPoint from, MeshPoint to, std::span<const Edge> channel, double radius);
    /// The path just pulled, without its start. Arcs become chords that keep 99.5% of the radius.
    void appendPoints(std::vector<Vec2>& points) const;

private:
    /// A corner or an end of the path, with the channel's corners that a stretch from or to it must clear.
    struct Pulley {
        Vec2 at;
        double hand = 0;             ///< 1 on the path's left, -1 on its right, 0 for an end.
        std::uint32_t facing = none; ///< The corner across the first gate that it is on.
        std::uint32_t clearFrom = 0;
        std::uint32_t clearUntil = 0;
    };
    struct Contact {
        std::uint32_t pulley;
        Vec2 heading; ///< On arriving.
    };
    /// Corners round one end that are not in the channel but may still be in the way.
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
        return pulley.at + perpendicular(heading) * (pulley.hand * radius_);
    }

    const TriMesh* mesh_ = nullptr;
    std::span<const Edge> channel_;
    double radius_ = 0;
    std::uint32_t cornerCount_ = 0;
    Surround nearStart_;
    Surround nearGoal_;

    FunnelTree tree_;
    std::vector<Pulley> pulleys_; ///< The channel's corners in order, the two ends, then the surrounds.
    std::vector<std::uint32_t> ahead_;
    std::vector<Contact> contacts_;
};

} // namespace waywright::detail
