#include "cost_grid_layers.h"

#include <waywright/map/cost_grid.h>

namespace waywright {
namespace {

/// Rasterises the trapezoids of one row onto its cells.
class RowPainter {
public:
    RowPainter(std::span<const double> costs, int width) : costs_(costs), blocked_(width), underCentre_(width) {}

    void paint(std::span<const detail::RowPiece> pieces, std::span<TerrainIndex> row) {
        std::ranges::fill(blocked_, 0);
        std::ranges::fill(underCentre_, noTerrain);
        for (const detail::RowPiece& piece : pieces) {
            const auto terrainAt = [&](int x) { return piece.terrain.value_or(row[x]); };
            const int end = column(std::ceil(piece.right - detail::sliverCells));
            for (int x = column(std::floor(piece.left + detail::sliverCells)); x < end; ++x)
                blocked_[x] |= costs_[terrainAt(x)] == infinity;
            if (!piece.middle)
                continue;
            // A centre on a border lies in two pieces, and takes the cheaper one.
            const int centresEnd = column(std::floor(piece.middle->second + 0.5 + detail::sliverCells));
            for (int x = column(std::ceil(piece.middle->first - 0.5 - detail::sliverCells)); x < centresEnd; ++x)
                if (costs_[terrainAt(x)] < costs_[underCentre_[x]])
                    underCentre_[x] = terrainAt(x);
        }
        for (std::size_t x = 0; x < row.size(); ++x)
            row[x] = blocked_[x] ? noTerrain : underCentre_[x];
    }

private:
    int column(double x) const { return static_cast<int>(std::clamp(x, 0.0, static_cast<double>(blocked_.size()))); }

    std::span<const double> costs_;
    std::vector<std::uint8_t> blocked_;
    std::vector<TerrainIndex> underCentre_;
};

} // namespace

CostGrid::CostGrid(const Map& map, SurfaceIndex surface, std::span<const std::string> modes) {
    const Surface& authored = map.surfaces[surface];
    width_ = authored.cells.width();
    height_ = authored.cells.height();
    cellSize_ = authored.cellSize;
    costs_.fill(infinity);
    for (std::size_t index = 0; index < map.terrains.size(); ++index)
        costs_[index] = map.terrains[index].costFor(modes);

    terrains_.resize(static_cast<std::size_t>(width_) * height_);
    const SlopedCells cells(map, authored);
    detail::LayerSweep layers(map, authored);
    RowPainter painter(costs_, width_);
    for (int y = 0; y < height_; ++y) {
        const std::span row = std::span(terrains_).subspan(indexOf({0, y}), width_);
        cells.readRow({0, y}, row);
        painter.paint(layers.nextRow(), row);
        for (const TerrainIndex terrain : row)
            cheapest_ = std::min(cheapest_, costs_[terrain]);
    }

    cells.heights().forEachCliff({0, 0, width_, height_}, [&](Cell cell, unsigned side) {
        const Cell next = acrossSide(cell, side);
        if (!isOpen(cell) || !isOpen(next))
            return;
        cliffs_.resize(terrains_.size());
        cliffs_[indexOf(cell)] |= 1U << side;
        cliffs_[indexOf(next)] |= 4U << side;
    });
    if (hasCliffs() && costs_[cells.slope()] < infinity) {
        climbTerrain_ = cells.slope();
        cheapest_ = std::min(cheapest_, climbCost());
    }
}

bool CostGrid::meetsCliff(Cell from, Cell to) const {
    const auto sidesToward = [](Cell a, Cell b) {
        return (b.x > a.x ? 1U : 0) | (b.y > a.y ? 2U : 0) | (b.x < a.x ? 4U : 0) | (b.y < a.y ? 8U : 0);
    };
    return (cliffsOf(from) & sidesToward(from, to)) != 0 || (cliffsOf(to) & sidesToward(to, from)) != 0;
}

void CostGrid::blockFeetOfCliffs(const HeightField& heights) {
    if (!hasCliffs() || climbTerrain_ != noTerrain)
        return;
    heights.forEachCliff({0, 0, width_, height_}, [&](Cell cell, unsigned side) {
        if (const Cell next = acrossSide(cell, side); meetsCliff(cell, next))
            terrains_[indexOf(heights.cliffToward(cell, side) > 0 ? cell : next)] = noTerrain;
    });
    cliffs_.clear();
}

bool CostGrid::allowsMove(Cell from, Cell to) const {
    const bool isStraight = from.x == to.x || from.y == to.y;
    return isOpen(from) && isOpen(to) && isOpen({from.x, to.y}) && isOpen({to.x, from.y}) &&
           (!meetsCliff(from, to) || (isStraight && climbTerrain_ != noTerrain));
}

} // namespace waywright
