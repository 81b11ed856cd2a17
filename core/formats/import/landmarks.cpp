#include "import/landmarks.h"

#include "refusal.h"

#include <waywright/map/limits.h>

#include <zlib.h>

namespace waywright::formats {
namespace {

constexpr std::size_t landmarksPerRoom = 32;

CellRange wholeCellsOf(const Box& box) {
    const Cell first = cellAt(box.min + Vec2{0.5, 0.5}, 1);
    const Cell end = cellAt(box.max + Vec2{0.5, 0.5}, 1);
    return {first.x, first.y, end.x, end.y};
}

} // namespace

Landmarks::Landmarks(const Reading& reading) : bounds_(wholeCellsOf(reading.bounds())) {
    const auto width = static_cast<std::size_t>(bounds_.right - bounds_.left);
    std::unordered_map<std::string, int> uses;
    for (const Room& room : reading.rooms) {
        if (!hashes_.contains(room.storey) &&
            (hashes_.size() + 1) * width * (bounds_.bottom - bounds_.top) > limits::totalCells)
            refuse({}, "the storeys are past the limit of " + std::to_string(limits::totalCells) + " cells");
        const int earlier = uses[room.id]++;
        rooms_.push_back(
            {earlier == 0 ? room.id : room.id + "." + std::to_string(earlier), room.storey, wholeCellsOf(room.box)});
        hashes_[room.storey].resize(width * (bounds_.bottom - bounds_.top));
    }
    // Layers' names do not count, so they may change too.
    std::vector<std::vector<std::uint16_t>> ofValue;
    for (const SourceLayer& layer : reading.layers) {
        std::vector<std::uint16_t>& hashes = ofValue.emplace_back();
        for (const SourceValue& value : layer.values)
            hashes.push_back(static_cast<std::uint16_t>(
                crc32_z(0, reinterpret_cast<const Bytef*>(value.name.data()), value.name.size())));
    }
    const auto add = [&](std::vector<std::uint16_t>& hashes, Vec2 point, ValueRef value) {
        if (const Cell cell = cellAt(point, 1); bounds_.contains(cell) && !hashes.empty())
            hashes[(cell.y - bounds_.top) * width + (cell.x - bounds_.left)] += ofValue[value.layer][value.value];
    };
    for (const Patch& patch : reading.patches) {
        std::vector<std::uint16_t>& hashes = hashes_[patch.storey];
        for (int y = 0; y < patch.height && !patch.values.empty(); ++y)
            for (int x = 0; x < patch.width; ++x)
                if (patch.at(x, y) != Patch::nothing)
                    add(hashes, patch.centreOf(x, y), {patch.layer, patch.at(x, y)});
        for (const Patch::Block& block : patch.blocks)
            add(hashes, block.box.centre(), {patch.layer, block.value});
    }
    for (const Figure& figure : reading.figures)
        add(hashes_[figure.storey], figure.at, figure.value);
}

std::uint16_t Landmarks::hashAt(int storey, Cell cell) const {
    const auto width = static_cast<std::size_t>(bounds_.right - bounds_.left);
    return hashes_.at(storey)[(cell.y - bounds_.top) * width + (cell.x - bounds_.left)];
}

/// Cells that differ from a neighbour, evenly spread among all such. The middle of a field would match anywhere.
std::vector<Landmark> Landmarks::chooseIn(const ImportedRoom& room) const {
    std::vector<Landmark> chosen;
    std::size_t stride = 1;
    std::size_t seen = 0;
    for (int y = room.cells.top; y < room.cells.bottom; ++y)
        for (int x = room.cells.left; x < room.cells.right; ++x) {
            const std::uint16_t hash = hashAt(room.storey, {x, y});
            const auto differs = [&](Cell cell) {
                return room.cells.contains(cell) && hashAt(room.storey, cell) != hash;
            };
            if (!(differs({x - 1, y}) || differs({x + 1, y}) || differs({x, y - 1}) || differs({x, y + 1})) ||
                seen++ % stride != 0)
                continue;
            chosen.push_back({{x, y}, hash});
            if (chosen.size() < 2 * landmarksPerRoom)
                continue;
            for (std::size_t kept = 0; kept < landmarksPerRoom; ++kept)
                chosen[kept] = chosen[2 * kept];
            chosen.resize(landmarksPerRoom);
            stride *= 2;
        }
    return chosen;
}

std::vector<ImportedRoom> Landmarks::record() const {
    std::vector<ImportedRoom> rooms = rooms_;
    for (ImportedRoom& room : rooms)
        room.landmarks = chooseIn(room);
    return rooms;
}

Landmarks::Match Landmarks::matchOf(const ImportedRoom& was, const ImportedRoom& now, Cell by) const {
    Match match;
    for (const Landmark& landmark : was.landmarks)
        if (const Cell cell{landmark.cell.x + by.x, landmark.cell.y + by.y}; now.cells.contains(cell))
            ++(hashAt(now.storey, cell) == landmark.hash ? match.found : match.missed);
    return match;
}

/// The contents may lie anywhere that leaves the smaller of the two sizes inside the larger.
Cell Landmarks::shiftOf(const ImportedRoom& was, const ImportedRoom& now, Notes& warnings) const {
    const Cell ofStart{now.cells.left - was.cells.left, now.cells.top - was.cells.top};
    const Cell ofEnd{now.cells.right - was.cells.right, now.cells.bottom - was.cells.bottom};
    // Only a level among others can be moved. A lone map's box moves when its outermost tiles change.
    if (ofStart == ofEnd)
        return was.id.empty() ? Cell{} : ofStart;
    constexpr int fewestFound = 4;
    const Match inPlace = matchOf(was, now, {});
    Match best;
    Cell shift;
    for (int y = std::min(ofStart.y, ofEnd.y); y <= std::max(ofStart.y, ofEnd.y) && inPlace.missRate() > 0; ++y)
        for (int x = std::min(ofStart.x, ofEnd.x); x <= std::max(ofStart.x, ofEnd.x); ++x)
            if (const Match match = matchOf(was, now, {x, y});
                match.found >= fewestFound &&
                std::pair(match.missRate(), -match.found) < std::pair(best.missRate(), -best.found)) {
                best = match;
                shift = {x, y};
            }
    const bool isClear = best.missRate() <= 0.4 && 2 * best.missRate() < inPlace.missRate() && inPlace.missed != 1;
    if (isClear)
        return shift;
    if (inPlace.missRate() > 0.25 && std::ssize(was.landmarks) >= fewestFound)
        warnings.push_back((was.id.empty() ? "the source"
                                           : "the level at (" + std::to_string(now.cells.left) + ", " +
                                                 std::to_string(now.cells.top) + ")") +
                           " has a new size, and its tiles do not show on which side it changed: check that your edits "
                           "lie where they should");
    return was.id.empty() || inPlace.missRate() < 1 ? Cell{} : ofStart;
}

std::vector<RoomMove> Landmarks::movesOf(std::span<const ImportedRoom> last, Notes& warnings) const {
    std::unordered_map<std::string_view, const ImportedRoom*> unclaimed;
    for (const ImportedRoom& room : rooms_)
        unclaimed.emplace(room.id, &room);
    std::vector<RoomMove> moves;
    for (const ImportedRoom& was : last)
        if (const auto now = unclaimed.extract(was.id); now && now.mapped()->storey == was.storey)
            moves.push_back({was.storey, was.cells, shiftOf(was, *now.mapped(), warnings)});
    return moves;
}

} // namespace waywright::formats
