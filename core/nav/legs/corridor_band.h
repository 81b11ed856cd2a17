#pragma once

#include "legs/beam.h"

#include <waywright/navmesh/line_walker.h>

namespace waywright::detail {

/// Builds a corridor of limited width: a band along the path, whose cross-sections stand square to it and end at the
/// walls.
class CorridorBand {
public:
    /// Appends the cross-sections. `stretches` are those of the path in this mesh.
    void build(const TriMesh& mesh, std::span<const Vec2> points, std::span<const LineWalker::Stretch> stretches,
               double width, std::vector<Vec2>& left, std::vector<Vec2>& right);

private:
    /// A segment of the path that is long enough to have a direction.
    struct Run {
        Vec2 from;
        Vec2 heading;
        double length;
        std::span<const LineWalker::Stretch> stretches;
    };
    /// A cross-section's place on a Run. It leans forward on the right by `lean` for each unit of depth.
    struct Station {
        double along;
        double lean;
    };
    struct Section {
        Vec2 centre;
        Vec2 rightward;
        std::array<double, 2> room; ///< The free distance to the left and to the right.
    };

    void sweep(const Run& run, Station from, Station to);
    void addSections(double length);
    void flush(std::vector<Vec2>& left, std::vector<Vec2>& right);

    const TriMesh* mesh_ = nullptr;
    double reach_ = 0;
    std::array<Beam, 2> beams_; ///< To the left and to the right.
    std::vector<Run> runs_;
    std::vector<Section> sections_;
};

} // namespace waywright::detail
