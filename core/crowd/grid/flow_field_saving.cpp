#include "grid/flow_field_saving.h"

#include "grid/tile_relaxation.h"

// Fields are most of a saved crowd. Where no toll applies, a cell's cost is exactly that of one neighbour plus the step
// to it, which traffic makes dearer by a whole number of shares. So the direction and that number can stand for it.

namespace waywright::detail::grid {
namespace {

/// The codes that follow the eight directions.
enum CostCode : std::uint8_t { Unreached = stay, End, Listed };

constexpr std::uint16_t maxShares = 4095;

struct PackedField {
    std::vector<int> tileGaps; ///< From each tile's number to the next.
    std::string codes;         ///< Four bits for each cell.
    /// For the cells that have directions, in turn: twice one's shares, or twice the length of a run with none, less 1.
    std::vector<std::uint32_t> shares;
    std::vector<float> listed;
};

/// Works out a cell's cost as the builder does, so that it mostly gets the same bits.
class CostModel {
public:
    CostModel(const NavGrid& navGrid, float trafficWeight)
        : navGrid_(navGrid), share_(trafficWeight * Traffic::leastShare) {}

    float costAfter(Cell cell, int direction, unsigned shares, float onward) const {
        return afterStep(onward, plainStep(cell, direction) * (1 + static_cast<float>(shares) * share_));
    }

    /// Returns the shares with which the step leads to exactly this cost, if there are any.
    std::optional<unsigned> sharesFor(float cost, Cell cell, int direction, float onward) const {
        const float step = plainStep(cell, direction);
        if (afterStep(onward, step) == cost)
            return 0;
        const float estimate = share_ > 0 ? ((cost - onward) / step - 1) / share_ + 0.5F : 0;
        if (!(estimate >= 1 && estimate <= maxShares))
            return std::nullopt;
        const auto shares = static_cast<unsigned>(estimate);
        return costAfter(cell, direction, shares, onward) == cost ? std::optional(shares) : std::nullopt;
    }

private:
    float plainStep(Cell cell, int direction) const {
        const CellIndex index = GridLayout::indexOf(cell);
        return lengthOf(direction) * (navGrid_.cost(index) / 2 + navGrid_.cost(GridLayout::step(index, direction)) / 2);
    }

    const NavGrid& navGrid_;
    float share_;
};

/// Returns the cell's code, and adds what else it needs to `packed`.
unsigned packCell(const FlowField& field, const CostModel& model, Cell cell, PackedField& packed) {
    const float cost = field.at(cell);
    if (cost == unreached || cost == 0)
        return cost == 0 ? End : Unreached;
    const std::array<float, 9> onward = field.around(cell);
    for (int direction = 0; direction < stay; ++direction) {
        const auto shares =
            onward[direction] < cost ? model.sharesFor(cost, cell, direction, onward[direction]) : std::nullopt;
        if (!shares)
            continue;
        if (*shares == 0 && !packed.shares.empty() && packed.shares.back() % 2 == 1)
            packed.shares.back() += 2;
        else
            packed.shares.push_back(*shares == 0 ? 1 : 2 * *shares);
        return direction;
    }
    packed.listed.push_back(cost);
    return Listed;
}

PackedField pack(const FlowField& field, const CostModel& model) {
    PackedField packed;
    int last = -1;
    for (const int tile : field.tiles()) {
        packed.tileGaps.push_back(tile - std::exchange(last, tile));
        unsigned pair = 0;
        GridLayout::forEachCellOf(tile, [&](Cell cell) {
            pair = pair >> 4U | packCell(field, model, cell, packed) << 4U;
            if (cell.x % 2 == 1)
                packed.codes.push_back(static_cast<char>(pair));
        });
    }
    return packed;
}

class Unpacker {
public:
    Unpacker(const PackedField& packed, const CostModel& model) : packed_(packed), model_(model) {}

    /// Returns null if the data is damaged.
    std::shared_ptr<FlowField> unpack(const GridLayout& layout) {
        if (!readTiles(layout) || !readCosts() || !readShares())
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

    int codeAt(std::size_t place) const {
        return static_cast<std::uint8_t>(packed_.codes[place / 2]) >> place % 2 * 4 & 15;
    }
    Cell cellAt(std::size_t place) const {
        const Cell corner = GridLayout::cornerOf(tiles_[place / tileCells]);
        const auto offset = static_cast<int>(place % tileCells);
        return {corner.x + offset % tileSide, corner.y + offset / tileSide};
    }

    bool readTiles(const GridLayout& layout) {
        int tile = -1;
        for (const int gap : packed_.tileGaps) {
            if (gap <= 0 || std::cmp_greater(gap, layout.tileLimit()))
                return false;
            tile += gap;
            if (!layout.contains(GridLayout::cornerOf(tile)))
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
            const int code = codeAt(place);
            if (code > Listed || (code == Listed && (next == packed_.listed.end() || *next < 0)))
                return false;
            costs_[place] = code == Listed ? *next++ : code == End ? 0 : code == Unreached ? unreached : unknown;
        }
        return next == packed_.listed.end();
    }

    bool readShares() {
        shares_.resize(costs_.size());
        auto next = packed_.shares.begin();
        std::uint32_t runLeft = 0;
        for (std::size_t place = 0; place < costs_.size(); ++place) {
            if (costs_[place] != unknown)
                continue;
            if (runLeft > 0) {
                --runLeft;
                continue;
            }
            if (next == packed_.shares.end())
                return false;
            const std::uint32_t item = *next++;
            (item % 2 == 1 ? runLeft : shares_[place]) = item / 2;
        }
        return runLeft == 0 && next == packed_.shares.end();
    }

    /// Follows the directions from a cell to one whose cost is known, and works back from there.
    bool resolve(const FlowField& field, std::size_t place) {
        for (chain_.clear(); costs_[place] == unknown;) {
            const Cell next = neighbour(cellAt(place), codeAt(place));
            if (chain_.size() == costs_.size() || !field.covers(next))
                return false;
            chain_.push_back(std::exchange(place, field.placeOf(next)));
        }
        for (float cost = costs_[place]; !chain_.empty(); chain_.pop_back()) {
            const std::size_t last = chain_.back();
            costs_[last] = cost = model_.costAfter(cellAt(last), codeAt(last), shares_[last], cost);
        }
        return true;
    }

    const PackedField& packed_;
    const CostModel& model_;
    std::vector<int> tiles_;
    std::vector<float> costs_;
    std::vector<std::uint32_t> shares_;
    std::vector<std::size_t> chain_;
};

} // namespace

std::shared_ptr<FlowField> transferCosts(Archive& archive, const FlowField* field, const NavGrid& navGrid,
                                         float trafficWeight) {
    const CostModel model(navGrid, trafficWeight);
    PackedField packed = archive.isReading() ? PackedField() : pack(*field, model);
    archive(packed.tileGaps, packed.codes, packed.shares, packed.listed);
    if (!archive.isReading() || !archive.ok())
        return nullptr;
    std::shared_ptr<FlowField> read = Unpacker(packed, model).unpack(navGrid.layout());
    archive.require(read != nullptr, "a flow field is damaged");
    return read;
}

} // namespace waywright::detail::grid
