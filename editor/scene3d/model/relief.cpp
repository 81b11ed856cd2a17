#include "scene3d/model/relief.h"

#include <waywright/draw/ground_layer.h>
#include <waywright/map/slopes.h>
#include <waywright/map/surface_diff.h>

namespace waywright::editor {
namespace {

/// The widest shape that counts as one tree, and the greatest height of a tree.
constexpr double widestTree = 5;
constexpr double tallestTree = 8;

template <class T>
bool sameSize(const CellGrid<T>& a, const CellGrid<T>& b) {
    return a.width() == b.width() && a.height() == b.height();
}

} // namespace

Look lookOf(const Terrain& terrain) {
    const auto allows = [&](std::string_view mode) {
        return std::ranges::find(terrain.costs, mode, &ModeCost::mode) != terrain.costs.end();
    };
    const auto named = [&](std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words,
                                   [&](std::string_view word) { return terrain.id.find(word) != std::string::npos; });
    };
    if (!terrain.costs.empty())
        return {(allows("swim") || allows("sail") || allows("wade")) && !allows("walk") ? Form::Water : Form::Flat};
    if (named({"water", "lava", "chasm"}))
        return {Form::Water};
    const Form form = named({"furniture", "fence", "crate", "bush", "hedge"}) ? Form::Low
                      : named({"tree"}) && !named({"street"})                 ? Form::Tree
                                                                              : Form::Wall;
    return {form, terrainColor(terrain)};
}

Relief::Relief(Surface surface, Setting setting, std::vector<Polygon> holes, std::pair<double, double> heights)
    : surface_(std::move(surface)), setting_(std::move(setting)), holes_(std::move(holes)),
      heights_(std::move(heights)) {
    for (const Polygon& hole : holes_)
        holeBounds_.push_back(Box::around(hole));
    if (!surface_.shapes.empty())
        shapesByBin_.resize(binsAcross * binsAcross);
    for (const Shape& shape : surface_.shapes) {
        const Box bounds = Box::around(shape.polygon);
        const Cell first = binOf(bounds.min);
        const Cell last = binOf(bounds.max);
        for (int y = first.y; y <= last.y; ++y)
            for (int x = first.x; x <= last.x; ++x)
                shapesByBin_[y * binsAcross + x].push_back(static_cast<std::uint32_t>(shapeBounds_.size()));
        shapeBounds_.push_back(bounds);
    }
}

Cell Relief::binOf(Vec2 point) const {
    const Vec2 size = surface_.gridBounds().max;
    const Cell bin = cellAt(point, std::max(size.x, size.y) / binsAcross);
    return {std::clamp(bin.x, 0, binsAcross - 1), std::clamp(bin.y, 0, binsAcross - 1)};
}

Volume Relief::volume() const {
    const bool wooded = !shapeBounds_.empty() && std::ranges::count(setting_.looks, Form::Tree, &Look::form) > 0;
    return {surface_.gridBounds(), setting_.base,
            heights_.second + std::max(setting_.wallHeight, (wooded ? tallestTree : 1) * setting_.unit)};
}

Look Relief::lookOfCell(Cell cell) const {
    const Look& look = setting_.looks[surface_.cells.at(cell)];
    return look.form == Form::Tree ? Look{Form::Wall, look.color} : look;
}

Look Relief::lookOfShape(std::size_t shape) const {
    const Look& look = setting_.looks[surface_.shapes[shape].terrain];
    const Vec2 size = shapeBounds_[shape].size();
    const bool single = std::max(size.x, size.y) < std::min(widestTree * setting_.unit, 1.6 * std::min(size.x, size.y));
    return look.form == Form::Tree && !single ? Look{Form::Wall, look.color} : look;
}

std::optional<Look> Relief::lookAt(Vec2 point) const {
    if (!surface_.covers(point))
        return std::nullopt;
    for (std::size_t index = 0; index < holes_.size(); ++index)
        if (holeBounds_[index].contains(point) && contains(holes_[index], point))
            return std::nullopt;
    if (!shapesByBin_.empty()) {
        const Cell bin = binOf(point);
        const auto& shapes = shapesByBin_[bin.y * binsAcross + bin.x];
        for (auto shape = shapes.rbegin(); shape != shapes.rend(); ++shape)
            if (shapeBounds_[*shape].contains(point) && contains(surface_.shapes[*shape].polygon, point))
                return lookOfShape(*shape);
    }
    const Cell cell = cellAt(point, surface_.cellSize);
    return lookOfCell(
        {std::clamp(cell.x, 0, surface_.cells.width() - 1), std::clamp(cell.y, 0, surface_.cells.height() - 1)});
}

double Relief::riseOf(Form form) const {
    switch (form) {
    case Form::Flat:
        return 0;
    case Form::Water:
        return surface_.kind == SurfaceKind::World ? -0.4 * setting_.unit : -0.1 * setting_.unit;
    case Form::Low:
        return std::min(0.7 * setting_.unit, 0.8 * setting_.wallHeight);
    case Form::Wall:
        return setting_.wallHeight;
    case Form::Tree:
        return 3 * setting_.unit;
    }
    return 0;
}

std::vector<std::size_t> Relief::shapesIn(const Box& box) const {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < shapeBounds_.size(); ++index)
        if (shapeBounds_[index].overlaps(box))
            found.push_back(index);
    return found;
}

std::vector<Box> Relief::changesSince(const Relief& before) const {
    const Surface& old = before.surface_;
    const SurfaceDiff diff = diffSurface(old, surface_);
    if (diff.isWhole || setting_ != before.setting_ || old.kind != surface_.kind)
        return {old.gridBounds(), surface_.gridBounds()};

    std::vector<Box> boxes = diff.boxes(surface_, draw::shadingMarginCells(surface_));
    if (holes_ != before.holes_)
        for (const auto& [state, other] : {std::pair(this, &before), std::pair(&before, this)})
            for (const Polygon& hole : state->holes_)
                if (std::ranges::find(other->holes_, hole) == other->holes_.end())
                    boxes.push_back(Box::around(hole));
    return boxes;
}

std::pair<double, double> heightRange(const Surface& surface, const Relief* before) {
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
