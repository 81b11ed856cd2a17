#include "scene3d/model/surface_model.h"

#include <waywright/draw/ground_layer.h>
#include <waywright/map/slopes.h>
#include <waywright/map/surface_diff.h>

#include <cassert>

namespace waywright::editor {
namespace {

/// The widest shape that counts as one tree, and the greatest height of a tree.
constexpr double maxTreeWidthMetres = 5;
constexpr double maxTreeHeightMetres = 8;

template <class T>
bool sameSize(const CellGrid<T>& a, const CellGrid<T>& b) {
    return a.width() == b.width() && a.height() == b.height();
}

} // namespace

TerrainStyle styleOf(const Terrain& terrain) {
    const auto allows = [&](std::string_view mode) {
        return std::ranges::find(terrain.costs, mode, &ModeCost::mode) != terrain.costs.end();
    };
    const auto named = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words,
                                   [&](std::string_view word) { return terrain.id.find(word) != std::string::npos; });
    };
    if (!terrain.costs.empty())
        return {(allows("swim") || allows("sail") || allows("wade")) && !allows("walk") ? Extrusion::Water
                                                                                        : Extrusion::Flat};
    if (named({"water", "lava", "chasm"}))
        return {Extrusion::Water};
    const Extrusion extrusion = named({"furniture", "fence", "crate", "bush", "hedge"}) ? Extrusion::Low
                                : named({"tree"}) && !named({"street"})                 ? Extrusion::Tree
                                                                                        : Extrusion::Wall;
    return {extrusion, terrainColor(terrain)};
}

SurfaceModel::SurfaceModel(Surface surface, SurfaceParams params, std::vector<Polygon> holes,
                           std::pair<double, double> heights)
    : surface_(std::move(surface)), params_(std::move(params)), holes_(std::move(holes)), heights_(std::move(heights)),
      shapeIndex_(surface_.gridBounds(), surface_.shapes.size() + 1) {
    assert(heights_.first <= heights_.second);
    for (const Polygon& hole : holes_)
        holeBounds_.push_back(Box::around(hole));
    for (std::uint32_t index = 0; const Shape& shape : surface_.shapes)
        shapeIndex_.set(index++, shapeBounds_.emplace_back(Box::around(shape.polygon)));
}

BoundingVolume SurfaceModel::volume() const {
    const bool hasTrees =
        !shapeBounds_.empty() && std::ranges::count(params_.styles, Extrusion::Tree, &TerrainStyle::extrusion) > 0;
    return {surface_.gridBounds(), params_.base,
            heights_.second + std::max(params_.wallHeight, (hasTrees ? maxTreeHeightMetres : 1) * params_.metre)};
}

TerrainStyle SurfaceModel::styleOfCell(Cell cell) const {
    const TerrainStyle& style = params_.styles[surface_.cells.at(cell)];
    return style.extrusion == Extrusion::Tree ? TerrainStyle{Extrusion::Wall, style.color} : style;
}

TerrainStyle SurfaceModel::styleOfShape(std::size_t shape) const {
    const TerrainStyle& style = params_.styles[surface_.shapes[shape].terrain];
    const Vec2 size = shapeBounds_[shape].size();
    const bool single =
        std::max(size.x, size.y) < std::min(maxTreeWidthMetres * params_.metre, 1.6 * std::min(size.x, size.y));
    return style.extrusion == Extrusion::Tree && !single ? TerrainStyle{Extrusion::Wall, style.color} : style;
}

std::optional<TerrainStyle> SurfaceModel::styleAt(Vec2 point) const {
    if (!surface_.covers(point))
        return std::nullopt;
    for (std::size_t index = 0; index < holes_.size(); ++index)
        if (holeBounds_[index].contains(point) && contains(holes_[index], point))
            return std::nullopt;
    std::optional<std::uint32_t> topShape;
    shapeIndex_.forEachAt(point, [&](std::uint32_t shape) {
        if (shape > topShape && contains(surface_.shapes[shape].polygon, point))
            topShape = shape;
    });
    if (topShape)
        return styleOfShape(*topShape);
    const Cell cell = cellAt(point, surface_.cellSize);
    return styleOfCell(
        {std::clamp(cell.x, 0, surface_.cells.width() - 1), std::clamp(cell.y, 0, surface_.cells.height() - 1)});
}

double SurfaceModel::riseOf(Extrusion extrusion) const {
    switch (extrusion) {
    case Extrusion::Flat:
        return 0;
    case Extrusion::Water:
        return surface_.kind == SurfaceKind::World ? -0.4 * params_.metre : -0.1 * params_.metre;
    case Extrusion::Low:
        return std::min(0.7 * params_.metre, 0.8 * params_.wallHeight);
    case Extrusion::Wall:
        return params_.wallHeight;
    case Extrusion::Tree:
        return 3 * params_.metre;
    }
    return 0;
}

std::vector<Box> SurfaceModel::changesSince(const SurfaceModel& before) const {
    const Surface& old = before.surface_;
    const SurfaceDiff diff = diffSurface(old, surface_);
    if (diff.isWhole || params_ != before.params_ || old.kind != surface_.kind)
        return {old.gridBounds(), surface_.gridBounds()};

    std::vector<Box> boxes = diff.boxes(surface_, draw::shadingMarginCells(surface_));
    if (holes_ != before.holes_)
        for (const auto& [state, other] : {std::pair(this, &before), std::pair(&before, this)})
            for (const Polygon& hole : state->holes_)
                if (std::ranges::find(other->holes_, hole) == other->holes_.end())
                    boxes.push_back(Box::around(hole));
    return boxes;
}

std::pair<double, double> heightRange(const Surface& surface, const SurfaceModel* before) {
    if (surface.heights.empty())
        return {0, 0};
    std::pair<double, double> range{infinity, -infinity};
    const auto read = [&](const CellRange& cells) {
        std::vector<float> row(cells.right - cells.left);
        for (int y = cells.top; y < cells.bottom; ++y) {
            surface.heights.readRow({cells.left, y}, row);
            const auto [low, high] = std::ranges::minmax(row);
            range = {std::min<double>(range.first, low), std::max<double>(range.second, high)};
        }
    };
    if (before && sameSize(before->surface().heights, surface.heights)) {
        range = before->heights();
        surface.heights.forEachDifference(before->surface().heights, read);
    } else {
        read({0, 0, surface.heights.width(), surface.heights.height()});
    }
    return range;
}

} // namespace waywright::editor
