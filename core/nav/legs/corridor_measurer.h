#pragma once

#include <waywright/navmesh/line_walker.h>

namespace waywright::detail {

/// Measures the corridor in which an agent may steer along a path. It casts cross-sections from the path out to the
/// walls, then pulls each side in around any wall corner between two sections.
class CorridorMeasurer {
public:
    /// `points` run from triangle `first` to `last`, which may be `none` if it is unknown. Fills `left` and `right`
    /// with equally many points.
    void measure(const TriMesh& mesh, std::span<const Vec2> points, TriangleId first, TriangleId last, double width,
                 std::vector<Vec2>& left, std::vector<Vec2>& right);

private:
    struct Section {
        MeshPoint centre;
        Vec2 rightward;
        std::array<double, 2> room{}; ///< The free distance to the left and to the right.

        Vec2 end(int sideIndex) const { return centre.at + rightward * (sideIndex == 0 ? -room[0] : room[1]); }
    };
    /// A point of one side. `share` runs from 0 at one section to 1 at the next.
    struct SidePoint {
        double share;
        Vec2 at;
        double depth = 0;
    };

    void placeSections(std::span<const Vec2> points, std::span<const LineWalker::Stretch> stretches);
    void addBend(MeshPoint meshPoint, Vec2 before, Vec2 after);
    void addSection(MeshPoint meshPoint, Vec2 heading, int closedSide = -1);
    void uncrossSections();
    void drawSide(const Section& from, const Section& to, int sideIndex);
    void gatherIntruders(const Section& from, const Section& to, int sideIndex);
    void joinSides(const Section& from, const Section& to);
    void trimSpikes();

    const TriMesh* mesh_ = nullptr;
    double reach_ = 0;
    FloodFill flood_;
    LineWalker lineWalker_;
    std::vector<Section> sections_; ///< The sections cast from the path.
    std::vector<Section> outline_;  ///< The same, plus one through each SidePoint.
    std::array<std::vector<SidePoint>, 2> sides_;
};

} // namespace waywright::detail
