#pragma once

#include <waywright/map/slopes.h>

namespace waywright::detail {

/// Ground thinner than this many cells is rounding error.
inline constexpr double sliver = 1e-8;

/// A trapezoid within one row of cells that no polygon's edge enters. Lengths are in cells.
struct RowPiece {
    double left = 0;
    double right = 0;
    std::optional<std::pair<double, double>> middle; ///< Its stretch of the line through the row's centres.
    std::optional<TerrainIndex> terrain;             ///< Of the top polygon; nothing where the cells show.
};

/// Cuts what is drawn over a surface's cells (shapes, its outline, the children that cut it) into pieces, row by row.
class LayerSweep {
public:
    LayerSweep(const Map& map, const Surface& surface);

    /// Pieces that cover the next row, from the top one on. They hold until the next call.
    std::span<const RowPiece> nextRow();

private:
    struct Edge {
        Segment line; ///< Runs downward.
        std::size_t layer = 0;

        double xAt(double y) const { return std::lerp(line.a.x, line.b.x, (y - line.a.y) / (line.b.y - line.a.y)); }
    };

    void addLayer(std::span<const Vec2> polygon, double cellSize, TerrainIndex terrain);
    void findLevels(double top, double bottom);
    void cutSlab(double top, double bottom, double centreLine);

    std::vector<TerrainIndex> layers_;   ///< From the bottom up.
    std::optional<std::size_t> outline_; ///< The layer that covers the outside of its polygon.
    std::vector<Edge> waiting_;          ///< Below the row, the highest last.
    std::vector<Edge> active_;
    std::vector<double> levels_; ///< Heights in the row at which edges end or cross.
    std::vector<RowPiece> pieces_;
    int row_ = 0;
};

} // namespace waywright::detail
