#pragma once

#include <waywright/navmesh/line_walker.h>

namespace waywright::detail {

/// Measures a path's corridor. Cross-sections are cast from the path out to the walls, and between two of them each
/// side is drawn in round the wall corners that would otherwise fall inside.
class PathCorridorBuilder {
public:
    /// `points` run from one triangle to the other, which may be `none` if it is not known. Fills `left` and `right`
    /// with equally many points.
    void measure(const TriMesh& mesh, std::span<const Vec2> points, TriangleId first, TriangleId last, double width,
                 std::vector<Vec2>& left, std::vector<Vec2>& right);

private:
    struct Section {
        MeshPoint centre;
        Vec2 rightward;
        std::array<double, 2> room{}; ///< To the left and to the right.

        Vec2 end(int hand) const { return centre.at + rightward * (hand == 0 ? -room[0] : room[1]); }
    };
    /// A point of one side, and how far it is from one section to the next.
    struct SidePoint {
        double share;
        Vec2 at;
        double depth = 0;
    };

    void placeSections(std::span<const Vec2> points, std::span<const LineWalker::Stretch> stretches);
    void addBend(MeshPoint meshPoint, Vec2 before, Vec2 after);
    void addSection(MeshPoint meshPoint, Vec2 heading, int closedHand = -1);
    void uncrossSections();
    void drawSide(const Section& from, const Section& to, int hand);
    void gatherIntruders(const Section& from, const Section& to, int hand);
    void joinSides(const Section& from, const Section& to);
    void trimSpikes();

    const TriMesh* mesh_ = nullptr;
    double reach_ = 0;
    FloodFill flood_;
    LineWalker lineWalker_;
    std::vector<Section> sections_; ///< Those cast from the path.
    std::vector<Section> outline_;  ///< Those, and one through each knot.
    std::array<std::vector<SidePoint>, 2> sides_;
};

} // namespace waywright::detail
