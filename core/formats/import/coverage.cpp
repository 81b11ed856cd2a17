#include "import/classifier.h"

#include <waywright/map/limits.h>

namespace waywright::formats {
namespace {

/// Holds the lowest layer that blocks each cell of the world.
class WallRaster {
public:
    static constexpr std::uint16_t open = 0xffff;

    explicit WallRaster(const Box& bounds)
        : bounds_(bounds), cells_(static_cast<int>(bounds.size().x), static_cast<int>(bounds.size().y), open) {}

    std::uint16_t at(Vec2 point) const {
        const Cell cell = cellAt(point - bounds_.min, 1);
        return cells_.contains(cell) ? cells_.at(cell) : open;
    }

    void block(Vec2 point, std::uint32_t layer) {
        if (const Cell cell = cellAt(point - bounds_.min, 1); cells_.contains(cell) && layer < cells_.at(cell))
            cells_.set(cell, static_cast<std::uint16_t>(layer));
    }

    /// Visits the centres of the cells in a box. Returns false for a box that would take too long.
    template <class Visit>
    bool forEachCentre(const Box& box, std::size_t costOfEach, Visit visit) {
        const Cell first = cellCornerNear(bounds_.clamp(box.min));
        const Cell last = cellCornerNear(bounds_.clamp(box.max));
        const double cost = static_cast<double>(costOfEach) * (last.x - first.x) * (last.y - first.y);
        if (cost > budget_)
            return false;
        budget_ -= cost;
        for (int y = first.y; y < last.y; ++y)
            for (int x = first.x; x < last.x; ++x)
                visit(centreOf({x, y}, 1));
        return true;
    }

private:
    Box bounds_;
    CellGrid<std::uint16_t> cells_;
    double budget_ = limits::importedCells;
};

/// Calls `visit(value, storey, point)` for points of each value that `isWanted`. Returns false if it left some out.
template <class IsWanted, class Visit>
bool forEachSample(const ParsedSource& parsed, WallRaster& raster, IsWanted isWanted, Visit visit) {
    bool isComplete = true;
    for (const TilePatch& patch : parsed.patches) {
        for (int y = 0; y < patch.height && !patch.values.empty(); ++y)
            for (int x = 0; x < patch.width; ++x)
                if (const ValueRef value{patch.layer, patch.at(x, y)};
                    value.value != TilePatch::nothing && isWanted(value))
                    visit(value, patch.storey, patch.centreOf(x, y));
        for (const TilePatch::Block& block : patch.blocks)
            if (const ValueRef value{patch.layer, block.value}; isWanted(value))
                isComplete &= raster.forEachCentre(block.box, 1, [&](Vec2 at) { visit(value, patch.storey, at); });
    }
    for (const SourceObject& sourceObject : parsed.objects) {
        if (!isWanted(sourceObject.value))
            continue;
        for (const Polygon& outline : sourceObject.outlines)
            isComplete &= raster.forEachCentre(Box::around(outline), outline.size(), [&](Vec2 at) {
                if (contains(outline, at))
                    visit(sourceObject.value, sourceObject.storey, at);
            });
    }
    return isComplete;
}

} // namespace

double shareCovered(const ParsedSource& parsed, std::uint32_t layer) {
    double all = 0;
    for (const Room& room : parsed.rooms)
        all += room.staggeredGrid
                   ? static_cast<double>(room.tiles.right - room.tiles.left) * (room.tiles.bottom - room.tiles.top)
                   : room.box.size().x * room.box.size().y;
    double covered = 0;
    for (const TilePatch& patch : parsed.patches) {
        if (patch.layer != layer)
            continue;
        const auto tiles = std::ssize(patch.values) - std::ranges::count(patch.values, TilePatch::nothing);
        covered += patch.step.x * patch.step.y * static_cast<double>(tiles);
        if (patch.values.empty())
            for (const TilePatch::Block& block : patch.blocks)
                covered += block.box.size().x * block.box.size().y;
    }
    return std::min(covered / all, 1.0);
}

std::vector<std::vector<Overlap>> overlapsWithWalls(const ParsedSource& parsed) {
    const auto isWall = [&](ValueRef value) {
        const Outcome& outcome = parsed.evidenceOf(value).classification.outcome;
        return outcome.basis != Basis::Guess && outcome.becomes == "wall";
    };
    const auto isInQuestion = [&](ValueRef value) {
        const Classification& classification = parsed.evidenceOf(value).classification;
        return classification.outcome.basis == Basis::Guess ||
               (classification.priority == Priority::Stated && classification.outcome.becomes == "ground");
    };
    WallRaster raster(parsed.bounds());
    forEachSample(parsed, raster, isWall, [&](ValueRef value, int storey, Vec2 at) {
        if (storey == 0)
            raster.block(at, value.layer);
    });
    std::vector<std::vector<Overlap>> overlaps;
    overlaps.reserve(parsed.layers.size());
    for (const SourceLayer& layer : parsed.layers)
        overlaps.emplace_back(layer.values.size());
    const auto note = [&](ValueRef value, int storey, Vec2 at) {
        Overlap& overlap = overlaps[value.layer][value.value];
        const std::uint16_t wall = storey == 0 ? raster.at(at) : WallRaster::open;
        if (wall == WallRaster::open) {
            overlap.openPoint = overlap.openPoint.value_or(at);
        } else if (!overlap.isAboveWall) {
            overlap.blockedPoint = at;
            overlap.isAboveWall = wall < value.layer;
        }
    };
    if (!forEachSample(parsed, raster, isInQuestion, note))
        return {};
    // A small object may cover no cell's centre.
    for (const SourceObject& sourceObject : parsed.objects)
        if (isInQuestion(sourceObject.value))
            note(sourceObject.value, sourceObject.storey, sourceObject.at);
    return overlaps;
}

} // namespace waywright::formats
