#pragma once

#include <waywright/map/slopes.h>

namespace waywright::detail {

/// A piece thinner than this many cells is treated as rounding error.
inline constexpr double sliverCells = 1e-8;

/// A trapezoid within one row of cells that no polygon's edge enters. Lengths are in cells.
struct RowPiece {
    double left = 0;
    double right = 0;
    std::optional<std::pair<double, double>> middle; ///< Its x range on the line through the cell centres.
    std::optional<TerrainIndex> terrain;             ///< The top polygon's terrain. Unset if none covers it.
};

/// A scanline sweep that cuts the polygons over a surface (shapes, outline and child cut-outs) into trapezoids.
class LayerSweep {
public:
    LayerSweep(const Map& map, const Surface& surface);

    /// Returns the pieces of the next row, starting with the top row. They are valid until the next call.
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

    std::vector<TerrainIndex> layers_;   ///< The terrain of each polygon, the lowest first.
    std::optional<std::size_t> outline_; ///< The layer that covers the outside of its polygon.
    std::vector<Edge> waiting_;          ///< The edges below the current row, the highest last.
    std::vector<Edge> active_;
    std::vector<double> levels_; ///< The y values in the row at which edges end or cross.
    std::vector<RowPiece> pieces_;
    int row_ = 0;
};

} // namespace waywright::detail
