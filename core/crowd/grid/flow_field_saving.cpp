#include "grid/flow_field_saving.h"

#include "grid/tile_relaxation.h"

// Fields are most of a saved crowd. Where no toll or traffic applies, a cell's cost is exactly that of one neighbour
// plus the step to it, so four bits that name the neighbour can stand for the number.

namespace waywright::detail::grid {
namespace {

/// The codes that follow the eight directions.
enum CostCode : std::uint8_t { Unreached = stay, End, Listed };

struct PackedField {
    std::vector<int> tileGaps; ///< From each tile's number to the next.
    std::string codes;         ///< Two to a byte.
    std::vector<float> listed;
};

float costAfter(const NavGrid& navGrid, Cell cell, int direction, float onward) {
    const CellIndex index = GridLayout::indexOf(cell);
    const float halves = navGrid.cost(index) / 2 + navGrid.cost(GridLayout::step(index, direction)) / 2;
    return afterStep(onward, lengthOf(direction) * halves);
}

unsigned codeOf(const FlowField& field, const NavGrid& navGrid, Cell cell) {
    const float cost = field.at(cell);
    if (cost == unreached || cost == 0)
        return cost == 0 ? End : Unreached;
    const std::array<float, 9> onward = field.around(cell);
    for (int direction = 0; direction < stay; ++direction)
        if (onward[direction] < cost && costAfter(navGrid, cell, direction, onward[direction]) == cost)
            return direction;
    return Listed;
}

PackedField pack(const FlowField& field, const NavGrid& navGrid) {
    PackedField packed;
    int last = -1;
    for (const int tile : field.tiles()) {
        packed.tileGaps.push_back(tile - std::exchange(last, tile));
        unsigned pair = 0;
        GridLayout::forEachCellOf(tile, [&](Cell cell) {
            const unsigned code = codeOf(field, navGrid, cell);
            if (code == Listed)
                packed.listed.push_back(field.at(cell));
            pair = pair >> 4U | code << 4U;
            if (cell.x % 2 == 1)
                packed.codes.push_back(static_cast<char>(pair));
        });
    }
    return packed;
}

class Unpacker {
public:
    Unpacker(const PackedField& packed, const NavGrid& navGrid) : packed_(packed), navGrid_(navGrid) {}

    /// Returns null if the data is damaged.
    std::shared_ptr<FlowField> unpack() {
        if (!readTiles() || !readCosts())
            return nullptr;
        auto field = makePooled<FlowField>();
        field->assign(tiles_, costs_);
        for (std::size_t place = 0; place < costs_.size(); ++place)
            if (!resolve(*field, place))
                return nullptr;
        field->assign(tiles_, costs_);
        return field;
    }

private:
    static constexpr float unknown = -1;

    unsigned codeAt(std::size_t place) const {
        return static_cast<std::uint8_t>(packed_.codes[place / 2]) >> place % 2 * 4 & 15U;
    }
    Cell cellAt(std::size_t place) const {
        const Cell corner = GridLayout::cornerOf(tiles_[place / tileCells]);
        const auto offset = static_cast<int>(place % tileCells);
        return {corner.x + offset % tileSide, corner.y + offset / tileSide};
    }

    bool readTiles() {
        int tile = -1;
        for (const int gap : packed_.tileGaps) {
            if (gap <= 0 || std::cmp_greater(gap, navGrid_.layout().tileLimit()) ||
                !navGrid_.layout().contains(GridLayout::cornerOf(tile += gap)))
                return false;
            tiles_.push_back(tile);
        }
        return !tiles_.empty() && tiles_.size() <= FlowField::maxTiles &&
               packed_.codes.size() == tiles_.size() * tileCells / 2;
    }

    bool readCosts() {
        costs_.resize(tiles_.size() * tileCells);
        auto next = packed_.listed.begin();
        for (std::size_t place = 0; place < costs_.size(); ++place) {
            const unsigned code = codeAt(place);
            if (code > Listed || (code == Listed && (next == packed_.listed.end() || *next < 0)))
                return false;
            costs_[place] = code == Listed ? *next++ : code == End ? 0 : code == Unreached ? unreached : unknown;
        }
        return next == packed_.listed.end();
    }

    /// Follows the directions from a cell to one whose cost is known, and works back from there.
    bool resolve(const FlowField& field, std::size_t place) {
        for (chain_.clear(); costs_[place] == unknown;) {
            const Cell next = neighbour(cellAt(place), static_cast<int>(codeAt(place)));
            if (chain_.size() == costs_.size() || !field.covers(next))
                return false;
            chain_.push_back(std::exchange(place, field.placeOf(next)));
        }
        for (float cost = costs_[place]; !chain_.empty(); chain_.pop_back())
            costs_[chain_.back()] = cost =
                costAfter(navGrid_, cellAt(chain_.back()), static_cast<int>(codeAt(chain_.back())), cost);
        return true;
    }

    const PackedField& packed_;
    const NavGrid& navGrid_;
    std::vector<int> tiles_;
    std::vector<float> costs_;
    std::vector<std::size_t> chain_;
};

} // namespace

std::shared_ptr<FlowField> transferCosts(Archive& archive, const FlowField* field, const NavGrid& navGrid) {
    PackedField packed = archive.isReading() ? PackedField() : pack(*field, navGrid);
    archive(packed.tileGaps, packed.codes, packed.listed);
    if (!archive.isReading() || !archive.ok())
        return nullptr;
    std::shared_ptr<FlowField> read = Unpacker(packed, navGrid).unpack();
    archive.require(read != nullptr, "a flow field is damaged");
    return read;
}

} // namespace waywright::detail::grid
