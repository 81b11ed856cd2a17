#pragma once

#include <waywright/navmesh/roadmap.h>

namespace waywright::detail {

/// Finds the roadmap nodes that a disc can go to in a straight line, without leaving ground of one cost. The method is
/// triangular expansion: a beam passes from triangle to triangle, and is split at each vertex. Where it is unsure of
/// the disc's room, it counts a node as seen.
class LineOfSight {
public:
    struct Sighting {
        NodeId node; ///< It is `none` for the target.
        Vec2 line;
    };
    struct View {
        Vec2 origin;
        /// It looks only at points whose offset p has dot(facing, p) >= 0.
        Vec2 facing{};
        double range = infinity;
        MeshPoint target{};
    };

    /// Adds what can be seen from a point of a triangle. A point on a side or corner needs a call for each triangle
    /// there. A node may be added more than once. Returns false if the work has passed `maxSteps`.
    bool look(const Roadmap& roadmap, const View& view, TriangleId triangle);

    std::vector<Sighting> seen;
    std::size_t steps = 0;
    std::size_t maxSteps = 0;

private:
    /// What lies behind a wall's corner, as far as the disc's radius reaches from it.
    struct Shadow {
        Vec2 tangent;
        double squaredStart = 0;
    };
    /// All its vectors are from the origin.
    struct Beam {
        Edge exit;
        Segment gate;
        Segment rays; ///< Left, then right.
        std::array<Shadow, 2> shadows;
        Vec2 horizon; ///< It ends where the dot product with this is 1.
    };

    void follow(Beam beam);
    template <bool OnRight>
    void narrow(Beam& beam, Vec2 corner, const SightMesh::Vertex& vertex, bool splits) const;
    template <bool OnRight>
    void shade(Beam& beam, Vec2 corner) const;
    void offer(const Beam& beam, NodeId node, Vec2 line);
    void offer(const Beam& beam, SightMesh::Run run);
    void reachBorder(const Beam& beam);
    static bool isShaded(const Beam& beam, Vec2 line);

    const Roadmap* roadmap_ = nullptr;
    View view_;
    double clearance_ = 0;
    std::vector<Beam> waiting_;
};

} // namespace waywright::detail
