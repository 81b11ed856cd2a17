
#include "import/classifier.h"
#include "import/map_builder.h"
#include "import/merge.h"

#include <waywright/base/text.h>
#include <waywright/formats/refusal.h>
#include <waywright/map/structure.h>

namespace waywright::formats {
namespace {

/// Resamples the image to a grid of this size by bilinear interpolation. `white` is the height of a white pixel.
CellGrid<float> heightsFrom(const CellGrid<float>& brightness, double white, int width, int height) {
    CellGrid<float> heights(width, height);
    const auto between = [](int cell, int cells, int pixels) {
        const double at = std::clamp((cell + 0.5) * pixels / cells - 0.5, 0.0, pixels - 1.0);
        return std::tuple(static_cast<int>(at), static_cast<int>(std::ceil(at)), at - std::floor(at));
    };
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x) {
            const auto [left, right, across] = between(x, width, brightness.width());
            const auto [top, bottom, down] = between(y, height, brightness.height());
            const double upper = std::lerp(brightness.at({left, top}), brightness.at({right, top}), across);
            const double lower = std::lerp(brightness.at({left, bottom}), brightness.at({right, bottom}), across);
            heights.set({x, y}, static_cast<float>(white * std::lerp(upper, lower, down)));
        }
    return heights;
}

/// Returns the source with its absolute path, its grid and its linked files filled in.
Source asRead(const ParsedSource& parsed, Source source) {
    source.file = std::filesystem::absolute(source.file).lexically_normal().string();
    source.grid = parsed.grid;
    source.cellPixels = parsed.cellPixels != 1 || source.cellPixels ? parsed.cellPixels : std::nullopt;
    source.linked.assign(parsed.linked.begin(), parsed.linked.end());
    std::erase(source.linked, source.file);
    return source;
}

/// Builds the map from the file alone, and records its guesses and the next merge's base in `source`.
Map buildFreshMap(const ParsedSource& parsed, const SampleMatcher& samples, const Map& model, Source& source,
                  Notes& warnings) {
    const Outcomes outcomes = outcomesOf(parsed, source);
    Map fresh = buildMap(parsed, outcomes, model, warnings);
    warnOfRules(parsed, source, outcomes, warnings);
    source.guesses = guessesIn(parsed, source, outcomes);
    source.origin = parsed.bounds().min;
    source.last.emplace(recordOf(fresh, source.origin)).rooms = samples.record();
    return fresh;
}

void updateGround(const ParsedSource& parsed, const Source* earlier, Source& source, MergeMode mode,
                  ImportedMap& result) {
    const SampleMatcher samples(parsed);
    Map fresh = buildFreshMap(parsed, samples, result.map, source, result.warnings);
    const Vec2 corner = source.origin;
    const bool isSame = earlier && isSameSource(earlier->file, source.file) && earlier->level == source.level &&
                        earlier->cellPixels.value_or(1) == source.cellPixels.value_or(1);
    const bool isRenamed =
        earlier && !isSame && earlier->last && earlier->level == source.level && earlier->grid == source.grid;
    std::optional<LastImport> last = earlier ? earlier->last : std::nullopt;
    Vec2 worldCorner = earlier ? earlier->origin : corner;
    if (!isSame && !isRenamed) {
        // The coordinates of a different file say nothing about the last one's, so their corners are aligned.
        worldCorner = last ? worldCorner - last->corner + corner : corner;
        if (last)
            last->corner = corner;
        else
            mode = MergeMode::DiscardEdits;
        result.warnings.emplace_back(
            last ? "this is not what was imported before, so edits keep their places from the corner"
                 : "the file replaces the world's cells, which were not imported from it");
    } else if (!last && mode == MergeMode::KeepEdits) {
        result.warnings.emplace_back(
            "the map has no record of its last import, so all that differs from the source counts as a conflict");
    }
    Merge merge{result.map, std::move(fresh), corner, last ? &*last : nullptr, mode, result.conflicts};
    if (last && (isSame || isRenamed)) {
        const std::vector<RoomMove> moves = samples.movesOf(last->rooms, result.warnings);
        warnOfStrandedThings(result.map, worldCorner, moves, result.warnings);
        followRoomMoves(merge, *last, worldCorner, moves);
    }
    mergeCells(merge, worldCorner);
    mergeThings(merge);
    dropOldFloors(merge);
    source.origin = merge.corners.at(result.map.world().id);
}

void updateHeights(const ParsedSource& parsed, const Source* earlier, Source& source, MergeMode mode,
                   ImportedMap& result) {
    const CellGrid<TerrainIndex>& cells = result.map.world().cells;
    const CellGrid<float> heights =
        heightsFrom(parsed.brightness, source.height.value_or(0), cells.width(), cells.height());
    Merge merge{result.map,
                {},
                {},
                earlier && earlier->last ? &*earlier->last : nullptr,
                earlier ? mode : MergeMode::DiscardEdits,
                result.conflicts};
    mergeHeights(merge, heights, earlier ? earlier->origin : Vec2{});
    source.origin = {};
    source.last = LastImport{.heights = heights};
}

ImportedMap finished(ImportedMap result) {
    constexpr std::size_t maxConflictsListed = 200;
    if (const std::size_t count = result.conflicts.size(); count > maxConflictsListed) {
        result.conflicts.resize(maxConflictsListed);
        result.conflicts.push_back("There are " + std::to_string(count - maxConflictsListed) + " more.");
    }
    orThrow(checkStructure(result.map));
    return result;
}

} // namespace

ImportedMap newMapFrom(const ParsedSource& parsed, const Source& source) {
    if (source.height) {
        const Cell size = cellAt(parsed.bounds().size(), 1);
        return updatedMap(parsed, source, Map::blank(size.x, size.y), MergeMode::DiscardEdits);
    }
    ImportedMap result{.warnings = parsed.warnings};
    Source recorded = asRead(parsed, source);
    result.map = buildFreshMap(parsed, SampleMatcher(parsed), Map::blank(1, 1), recorded, result.warnings);
    result.map.sources.push_back(std::move(recorded));
    return finished(std::move(result));
}

ImportedMap updatedMap(const ParsedSource& parsed, const Source& source, const Map& map, MergeMode mode) {
    ImportedMap result{map, parsed.warnings};
    std::size_t slot = 0;
    while (slot < map.sources.size() && map.sources[slot].height.has_value() != source.height.has_value())
        ++slot;
    const Source* const earlier = slot < map.sources.size() ? &map.sources[slot] : nullptr;
    Source recorded = asRead(parsed, source);
    (source.height ? updateHeights : updateGround)(parsed, earlier, recorded, mode, result);
    if (!earlier)
        result.map.sources.push_back({});
    result.map.sources.edit(slot) = std::move(recorded);
    return finished(std::move(result));
}

} // namespace waywright::formats
