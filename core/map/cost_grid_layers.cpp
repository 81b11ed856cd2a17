#include "cost_grid_layers.h"

namespace waywright::detail {

LayerSweep::LayerSweep(const Map& map, const Surface& surface) {
    for (const Shape& shape : surface.shapes)
        addLayer(shape.polygon, surface.cellSize, shape.terrain);
    if (!surface.outline.empty()) {
        outline_ = layers_.size();
        addLayer(surface.outline, surface.cellSize, noTerrain);
    }
    for (const Surface& child : map.surfaces)
        if (child.parent == surface.id && child.cutsParent())
            addLayer(Transform(child.pose).apply(child.border()), surface.cellSize, noTerrain);
    std::ranges::sort(waiting_, std::greater{}, [](const Edge& edge) { return edge.line.a.y; });
}

void LayerSweep::addLayer(std::span<const Vec2> polygon, double cellSize, TerrainIndex terrain) {
    for (std::size_t index = 0; index < polygon.size(); ++index) {
        const Segment edge = edgeOf(polygon, index);
        const Vec2 a = edge.a / cellSize;
        const Vec2 b = edge.b / cellSize;
        if (a.y != b.y)
            waiting_.push_back({a.y < b.y ? Segment{a, b} : Segment{b, a}, layers_.size()});
    }
    layers_.push_back(terrain);
}

std::span<const RowPiece> LayerSweep::nextRow() {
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

void LayerSweep::findLevels(double top, double bottom) {
    const auto boxInRow = [&](const Edge& edge) {
        const double from = std::max(top, edge.line.a.y);
        const double to = std::min(bottom, edge.line.b.y);
        return Box::around({edge.xAt(from), from}, {edge.xAt(to), to});
    };
    std::ranges::sort(active_, {}, [&](const Edge& edge) { return boxInRow(edge).min.x; });
    levels_.assign({bottom});
    for (auto edge = active_.begin(); edge != active_.end(); ++edge) {
        const Box box = boxInRow(*edge);
        levels_.insert(levels_.end(), {box.min.y, box.max.y});
        for (auto other = edge + 1; other != active_.end() && boxInRow(*other).min.x <= box.max.x; ++other)
            if (const auto fraction = crossing(edge->line, other->line))
                levels_.push_back(std::clamp(edge->line.at(*fraction).y, top, bottom));
    }
    std::ranges::sort(levels_);
}

void LayerSweep::cutSlab(double top, double bottom, double centreLine) {
    struct Side {
        double top, half, bottom, centre;
        std::size_t layer;
    };
    const double half = (top + bottom) / 2;
    std::vector<Side> sides;
    for (const Edge& edge : active_)
        if (edge.line.a.y <= half && half < edge.line.b.y)
            sides.push_back({edge.xAt(top), edge.xAt(half), edge.xAt(bottom), edge.xAt(centreLine), edge.layer});
    std::ranges::sort(sides, {}, &Side::half);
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

} // namespace waywright::detail
