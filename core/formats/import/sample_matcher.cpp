#include "import/sample_matcher.h"

#include <waywright/formats/refusal.h>
#include <waywright/map/limits.h>

#include <zlib.h>

#include <bit>

namespace waywright::formats {
namespace {

constexpr std::size_t maxSamples = 64;

/// Hashes a value's name without its tileset's, so that tilesets may be renamed.
std::uint16_t hashOfValue(std::string_view name) {
    name.remove_prefix(name.rfind(':') + 1);
    return static_cast<std::uint16_t>(crc32_z(0, reinterpret_cast<const Bytef*>(name.data()), name.size()));
}

/// An evenly spaced sample of a stream of unknown length. When it reaches `capacity`, it drops every other item.
struct EvenSample {
    std::size_t capacity = 0;
    std::vector<SampleTile> kept;
    std::size_t stride = 1;
    std::size_t offered = 0;

    void offer(const SampleTile& sample) {
        if (offered++ % stride != 0)
            return;
        kept.push_back(sample);
        if (kept.size() < capacity)
            return;
        for (std::size_t index = 0; index < capacity / 2; ++index)
            kept[index] = kept[2 * index];
        kept.resize(capacity / 2);
        stride *= 2;
    }
};

} // namespace

SampleMatcher::SampleMatcher(const ParsedSource& parsed)
    : parsed_(parsed), staggeredGrid_(parsed.rooms.size() == 1 ? parsed.rooms.front().staggeredGrid : std::nullopt),
      bounds_(staggeredGrid_ ? parsed.rooms.front().tiles : cellsCentredIn(parsed.bounds())) {
    const std::size_t cells = indexOf({bounds_.left, bounds_.bottom});
    std::unordered_map<std::string, int> uses;
    for (const Room& room : parsed.rooms) {
        if (!hashes_.contains(room.storey) && (hashes_.size() + 1) * cells > limits::totalCells)
            refuse({}, "the storeys are past the limit of " + std::to_string(limits::totalCells) + " cells");
        hashes_[room.storey].resize(cells);
        const int earlier = uses[room.id]++;
        rooms_.push_back({earlier == 0 ? room.id : room.id + "." + std::to_string(earlier), room.storey,
                          staggeredGrid_ ? room.tiles : cellsCentredIn(room.box)});
    }
    hashCells();
}

void SampleMatcher::hashCells() {
    std::vector<std::vector<std::uint16_t>> ofValue;
    for (const SourceLayer& layer : parsed_.layers) {
        std::vector<std::uint16_t>& hashes = ofValue.emplace_back();
        for (const SourceValue& value : layer.values)
            hashes.push_back(hashOfValue(value.name));
    }
    const auto add = [&](std::vector<std::uint16_t>& hashes, Cell cell, ValueRef value) {
        if (bounds_.contains(cell) && !hashes.empty())
            hashes[indexOf(cell)] += ofValue[value.layer][value.value];
    };
    for (const TilePatch& patch : parsed_.patches) {
        std::vector<std::uint16_t>& hashes = hashes_[patch.storey];
        for (int y = 0; y < patch.height && !patch.values.empty(); ++y)
            for (int x = 0; x < patch.width; ++x)
                if (patch.at(x, y) != TilePatch::nothing)
                    add(hashes,
                        staggeredGrid_ ? Cell{patch.first.x + x, patch.first.y + y} : cellAt(patch.centreOf(x, y), 1),
                        {patch.layer, patch.at(x, y)});
        for (const TilePatch::Block& block : patch.blocks)
            add(hashes, cellAt(block.box.centre(), 1), {patch.layer, block.value});
    }
    for (const SourceObject& sourceObject : parsed_.objects)
        add(hashes_[sourceObject.storey],
            staggeredGrid_ ? staggeredGrid_->tileNear(sourceObject.at) : cellAt(sourceObject.at, 1),
            sourceObject.value);
}

std::size_t SampleMatcher::indexOf(Cell cell) const {
    return static_cast<std::size_t>(cell.y - bounds_.top) * (bounds_.right - bounds_.left) + (cell.x - bounds_.left);
}

/// Chooses the corners of areas of one tile, and some edges. A cell inside such an area would match anywhere.
std::vector<SampleTile> SampleMatcher::chooseIn(const ImportedRoom& room) const {
    const std::vector<std::uint16_t>& hashes = hashes_.at(room.storey);
    EvenSample corners{maxSamples * 5 / 8};
    EvenSample edges{maxSamples * 4};
    for (int y = room.cells.top; y < room.cells.bottom; ++y)
        for (int x = room.cells.left; x < room.cells.right; ++x) {
            const std::uint16_t hash = hashes[indexOf({x, y})];
            const auto differs = [&](Cell cell) { return room.cells.contains(cell) && hashes[indexOf(cell)] != hash; };
            const bool across = differs({x - 1, y}) || differs({x + 1, y});
            const bool down = differs({x, y - 1}) || differs({x, y + 1});
            if (across || down)
                (across && down ? corners : edges).offer({{x, y}, hash});
        }
    const std::size_t wanted = std::min(maxSamples - corners.kept.size(), edges.kept.size());
    for (std::size_t index = 0; index < wanted; ++index)
        corners.kept.push_back(edges.kept[index * edges.kept.size() / wanted]);
    return corners.kept;
}

std::vector<ImportedRoom> SampleMatcher::record() const {
    std::vector<ImportedRoom> rooms = rooms_;
    for (ImportedRoom& room : rooms)
        room.samples = chooseIn(room);
    return rooms;
}

SampleMatcher::Match SampleMatcher::matchOf(const ImportedRoom& was, const ImportedRoom& now, Cell by) const {
    const std::vector<std::uint16_t>& hashes = hashes_.at(now.storey);
    Match match;
    for (std::size_t index = 0; index < std::min(was.samples.size(), maxSamples); ++index) {
        const SampleTile& sample = was.samples[index];
        if (const Cell cell{sample.cell.x + by.x, sample.cell.y + by.y}; now.cells.contains(cell))
            (hashes[indexOf(cell)] == sample.hash ? match.found : match.missed) |= std::uint64_t{1} << index;
    }
    return match;
}

Cell SampleMatcher::shiftOf(const ImportedRoom& was, const ImportedRoom& now, Notes& warnings) const {
    const Cell ofStart{now.cells.left - was.cells.left, now.cells.top - was.cells.top};
    const Cell ofEnd{now.cells.right - was.cells.right, now.cells.bottom - was.cells.bottom};
    // Only a level among others can be moved. A single map's bounds move when its outermost tiles change.
    if (ofStart == ofEnd)
        return was.id.empty() ? Cell{} : ofStart;
    // A resize may add on one side and crop the other, but one that does only one of those is likelier.
    constexpr int searchMarginInCells = 32;
    const CellRange likely{std::min(ofStart.x, ofEnd.x), std::min(ofStart.y, ofEnd.y), std::max(ofStart.x, ofEnd.x) + 1,
                           std::max(ofStart.y, ofEnd.y) + 1};
    const auto scoreOf = [](const Match& match) { return std::popcount(match.found) - std::popcount(match.missed); };
    const Match inPlace = matchOf(was, now, {});
    const int count = static_cast<int>(was.samples.size());
    Match best = inPlace;
    int bestScore = scoreOf(inPlace);
    Cell shift;
    for (int y = likely.top - searchMarginInCells; y < likely.bottom + searchMarginInCells && bestScore < count; ++y)
        for (int x = likely.left - searchMarginInCells; x < likely.right + searchMarginInCells; ++x) {
            const Match match = matchOf(was, now, {x, y});
            const int score = scoreOf(match) - (likely.contains({x, y}) ? 0 : 2 + count / 4);
            if (score > bestScore) {
                best = match;
                bestScore = score;
                shift = {x, y};
            }
        }
    // Moving or copying a part does not shift the whole room, so almost no sample may still match in its old place.
    const int forMoving = std::popcount(best.found & ~inPlace.found);
    const int forStaying = std::popcount(inPlace.found & best.missed);
    const bool fits = 2 * std::popcount(best.missed) <= std::popcount(best.found);
    const auto textOf = [](int x, int y) { return "(" + std::to_string(x) + ", " + std::to_string(y) + ")"; };
    const std::string resized =
        (was.id.empty() ? "the source" : "the level at " + textOf(now.cells.left, now.cells.top)) +
        " has a new size, and its tiles ";
    if (fits && forMoving >= std::max(3, std::popcount(best.found) / 6) && 12 * forStaying <= forMoving) {
        warnings.push_back(resized + "have shifted by " + textOf(shift.x, shift.y) + ": your edits went with them");
        return shift;
    }
    if (forMoving >= 3 || (count > 3 && scoreOf(inPlace) <= 0))
        warnings.push_back(resized +
                           "do not show on which side it changed: check that your edits lie where they should");
    return was.id.empty() || inPlace.found != 0 ? Cell{} : ofStart;
}

std::vector<RoomMove> SampleMatcher::movesOf(std::span<const ImportedRoom> last, Notes& warnings) const {
    std::unordered_map<std::string_view, std::size_t> unclaimed;
    for (std::size_t index = 0; index < rooms_.size(); ++index)
        unclaimed.emplace(rooms_[index].id, index);
    std::vector<RoomMove> moves;
    for (const ImportedRoom& was : last) {
        RoomMove& move = moves.emplace_back(RoomMove{was.storey, was.cells});
        const auto now = unclaimed.extract(was.id);
        if (!now || rooms_[now.mapped()].storey != was.storey)
            continue;
        const Cell shift = shiftOf(was, rooms_[now.mapped()], warnings);
        move.by = staggeredGrid_ ? staggeredGrid_->centreOf(shift) - staggeredGrid_->centreOf({})
                                 : centreOf(shift, 1) - centreOf({}, 1);
        if (staggeredGrid_)
            move.from =
                cellsCentredIn(Box::around(staggeredGrid_->centreOf({was.cells.left, was.cells.top}),
                                           staggeredGrid_->centreOf({was.cells.right - 1, was.cells.bottom - 1})));
        const Box& box = parsed_.rooms[now.mapped()].box;
        move.kept = {box.min - move.by, box.max - move.by};
    }
    return moves;
}

} // namespace waywright::formats
