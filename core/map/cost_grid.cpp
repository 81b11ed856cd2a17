#include <waywright/base/sort.h>
#include <waywright/geometry/portable_math.h>
#include <waywright/map/cost_grid.h>
#include <waywright/map/slopes.h>

namespace waywright {
namespace {

/// A piece thinner than this many cells is treated as rounding error.
constexpr double sliverCells = 1e-8;

/// A trapezoid within one row of cells that no polygon's edge enters. Lengths are in cells.
struct RowPiece {
    double left = 0;
    double right = 0;
    std::optional<std::pair<double, double>> middle; ///< Its x range on the line through the cell centres.
    std::optional<TerrainIndex> terrain;             ///< The top polygon's terrain. Unset if none covers it.

    bool isCovered() const { return terrain.has_value(); }
};

/// A scanline sweep that cuts the polygons over a surface (shapes, outline and child cut-outs) into trapezoids.
class LayerSweep {
public:
    LayerSweep(const Map& map, const Surface& surface) {
        for (const Shape& shape : surface.shapes)
            addLayer(shape.polygon, surface.cellSize, shape.terrain);
        if (!surface.outline.empty()) {
            outline_ = layers_.size();
            addLayer(surface.outline, surface.cellSize, noTerrain);
        }
        for (const Surface& child : map.surfaces)
            if (child.parent == surface.id && child.cutsParent())
                addLayer(Transform(child.pose).apply(child.border()), surface.cellSize, noTerrain);
        detail::sortBy(
            waiting_, [](const Edge& edge) { return edge.line.a.y; }, detail::Descending());
    }

    /// Returns the pieces of the next row, starting with the top row. They are valid until the next call.
    std::span<const RowPiece> nextRow() {
        const double top = row_++;
        const double bottom = top + 1;
        for (; !waiting_.empty() && waiting_.back().line.a.y < bottom; waiting_.pop_back())
            active_.push_back(waiting_.back());
        std::erase_if(active_, [&](const Edge& edge) { return edge.line.b.y <= top; });

        findLevels(top, bottom);
        pieces_.clear();
        double slabTop = top;
        for (const double level : levels_)
            if (level - slabTop > sliverCells)
                cutSlab(std::exchange(slabTop, level), level, top + 0.5);
        return pieces_;
    }

private:
    struct Edge {
        Segment line; ///< Runs downward.
        std::size_t layer = 0;

        double xAt(double y) const {
            return detail::interpolate(line.a.x, line.b.x, (y - line.a.y) / (line.b.y - line.a.y));
        }
    };

    void addLayer(std::span<const Vec2> polygon, double cellSize, TerrainIndex terrain) {
        for (std::size_t index = 0; index < polygon.size(); ++index) {
            const Segment edge = edgeOf(polygon, index);
            const Vec2 a = edge.a / cellSize;
            const Vec2 b = edge.b / cellSize;
            if (a.y != b.y)
                waiting_.push_back({a.y < b.y ? Segment{a, b} : Segment{b, a}, layers_.size()});
        }
        layers_.push_back(terrain);
    }

    void findLevels(double top, double bottom) {
        const auto boxInRow = [&](const Edge& edge) {
            const double from = std::max(top, edge.line.a.y);
            const double to = std::min(bottom, edge.line.b.y);
            return Box::around({edge.xAt(from), from}, {edge.xAt(to), to});
        };
        detail::sortBy(active_, [&](const Edge& edge) { return boxInRow(edge).min.x; });
        levels_.assign({bottom});
        for (auto edge = active_.begin(); edge != active_.end(); ++edge) {
            const Box box = boxInRow(*edge);
            levels_.insert(levels_.end(), {box.min.y, box.max.y});
            for (auto other = edge + 1; other != active_.end() && boxInRow(*other).min.x <= box.max.x; ++other)
                if (const auto fraction = crossing(edge->line, other->line))
                    levels_.push_back(std::clamp(edge->line.at(*fraction).y, top, bottom));
        }
        detail::sort(levels_);
    }

    void cutSlab(double top, double bottom, double centreLine) {
        struct Side {
            double top, half, bottom, centre;
            std::size_t layer;
        };
        const double half = (top + bottom) / 2;
        std::vector<Side> sides;
        for (const Edge& edge : active_)
            if (edge.line.a.y <= half && half < edge.line.b.y)
                sides.push_back({edge.xAt(top), edge.xAt(half), edge.xAt(bottom), edge.xAt(centreLine), edge.layer});
        detail::sortBy(sides, &Side::half);
        sides.push_back({infinity, infinity, infinity, infinity, 0});

        std::vector<std::size_t> covering; // The layers over the current piece, sorted.
        if (outline_)
            covering.push_back(*outline_);
        Side left{-infinity, -infinity, -infinity, -infinity, 0};
        for (const Side& right : sides) {
            if (right.half - left.half > sliverCells) {
                RowPiece& piece = pieces_.emplace_back();
                piece.left = std::min(left.top, left.bottom);
                piece.right = std::max(right.top, right.bottom);
                if (top - sliverCells <= centreLine && centreLine <= bottom + sliverCells)
                    piece.middle = {left.centre, right.centre};
                if (!covering.empty())
                    piece.terrain = layers_[covering.back()];
            }
            const auto place = std::ranges::lower_bound(covering, right.layer);
            if (place != covering.end() && *place == right.layer)
                covering.erase(place);
            else
                covering.insert(place, right.layer);
            left = right;
        }
    }

    std::vector<TerrainIndex> layers_;   ///< The terrain of each polygon, the lowest first.
    std::optional<std::size_t> outline_; ///< The layer that covers the outside of its polygon.
    std::vector<Edge> waiting_;          ///< The edges below the current row, the highest last.
    std::vector<Edge> active_;
    std::vector<double> levels_; ///< The y values in the row at which edges end or cross.
    std::vector<RowPiece> pieces_;
    int row_ = 0;
};

/// Rasterises the trapezoids of one row onto its cells.
class RowPainter {
public:
    RowPainter(std::span<const double> costs, int width) : costs_(costs), blocked_(width), underCentre_(width) {}

    void paint(std::span<const RowPiece> pieces, std::span<TerrainIndex> row) {
        std::ranges::fill(blocked_, 0);
        std::ranges::fill(underCentre_, noTerrain);
        for (const RowPiece& piece : pieces) {
            const auto terrainAt = [&](int x) { return piece.terrain.value_or(row[x]); };
            const int end = column(std::ceil(piece.right - sliverCells));
            for (int x = column(std::floor(piece.left + sliverCells)); x < end; ++x)
                blocked_[x] |= costs_[terrainAt(x)] == infinity;
            if (!piece.middle)
                continue;
            // A centre on a border lies in two pieces, and takes the cheaper one.
            const int centresEnd = column(std::floor(piece.middle->second + 0.5 + sliverCells));
            for (int x = column(std::ceil(piece.middle->first - 0.5 - sliverCells)); x < centresEnd; ++x)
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

std::vector<double> terrainCostsFor(const Map& map, std::span<const std::string> modes) {
    std::vector<double> costs(map.terrains.size());
    std::ranges::transform(map.terrains, costs.begin(), [&](const Terrain& terrain) { return terrain.costFor(modes); });
    return costs;
}

} // namespace

CostGrid::CostGrid(const Map& map, SurfaceIndex surface, std::span<const std::string> modes)
    : CostGrid(map, surface, terrainCostsFor(map, modes)) {}

CostGrid::CostGrid(const Map& map, SurfaceIndex surface, std::span<const double> terrainCosts) {
    const Surface& authored = map.surfaces[surface];
    width_ = authored.cells.width();
    height_ = authored.cells.height();
    cellSize_ = authored.cellSize;
    costs_.fill(infinity);
    std::ranges::copy(terrainCosts.first(map.terrains.size()), costs_.begin());

    terrains_ = authored.cells;
    const SlopedCells cells(map, authored);
    LayerSweep layers(map, authored);
    RowPainter painter(costs_, width_);
    std::vector<TerrainIndex> row(width_);
    for (int y = 0; y < height_; ++y) {
        const std::span<const RowPiece> pieces = layers.nextRow();
        if (authored.heights.empty() && std::ranges::none_of(pieces, &RowPiece::isCovered))
            continue;
        cells.readRow({0, y}, row);
        painter.paint(pieces, row);
        terrains_.writeRow({0, y}, row);
    }
    std::array<bool, noTerrain + 1> isUsed{};
    terrains_.forEachValue([&](TerrainIndex terrain) { isUsed[terrain] = true; });
    for (std::size_t terrain = 0; terrain < isUsed.size(); ++terrain)
        if (isUsed[terrain])
            cheapest_ = std::min(cheapest_, costs_[terrain]);

    cells.heights().forEachCliff({0, 0, width_, height_}, [&](Cell cell, unsigned side) {
        const Cell next = acrossSide(cell, side);
        if (!isOpen(cell) || !isOpen(next))
            return;
        if (cliffs_.empty())
            cliffs_ = {width_, height_};
        cliffs_.set(cell, static_cast<std::uint8_t>(cliffs_.at(cell) | 1U << side));
        cliffs_.set(next, static_cast<std::uint8_t>(cliffs_.at(next) | 4U << side));
    });
    if (hasCliffs() && costs_[cells.slope()] < infinity) {
        climbTerrain_ = cells.slope();
        cheapest_ = std::min(cheapest_, climbCost());
    }
}

void CostGrid::forEachDifference(const CostGrid& other, const std::function<void(Cell)>& visit) const {
    const bool isSameClimb = climbCost() == other.climbCost();
    const auto compare = [&](const CellRange& range) {
        for (int y = range.top; y < range.bottom; ++y)
            for (int x = range.left; x < range.right; ++x)
                if (const Cell cell{x, y}; terrain(cell) != other.terrain(cell) || cost(cell) != other.cost(cell) ||
                                           cliffsOf(cell) != other.cliffsOf(cell) ||
                                           (!isSameClimb && cliffsOf(cell) != 0))
                    visit(cell);
    };
    if (costs_ != other.costs_ || !isSameClimb || cliffs_ != other.cliffs_)
        compare({0, 0, width_, height_});
    else
        terrains_.forEachDifference(other.terrains_, compare);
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
            terrains_.set(heights.cliffToward(cell, side) > 0 ? cell : next, noTerrain);
    });
    cliffs_ = {};
}

bool CostGrid::allowsMove(Cell from, Cell to) const {
    const bool isStraight = from.x == to.x || from.y == to.y;
    return isOpen(from) && isOpen(to) && isOpen({from.x, to.y}) && isOpen({to.x, from.y}) &&
           (!meetsCliff(from, to) || (isStraight && climbTerrain_ != noTerrain));
}

} // namespace waywright
