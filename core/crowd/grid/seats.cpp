#include "grid/seats.h"

#include <queue>

namespace waywright::detail::grid {

Seats::Seats(const NavGrid& navGrid, const Targets& targets, std::size_t count) {
    using Entry = std::pair<float, CellIndex>;
    std::priority_queue<Entry, PooledVector<Entry>, std::greater<>> open;
    PooledHashMap<CellIndex, float> costs; // Of the cells that are not targets.
    const auto add = [&](CellIndex cell, float cost) {
        seats_.push_back({cell, -1});
        forEachExit(navGrid.exits(cell), [&](int direction) {
            const CellIndex next = GridLayout::step(cell, direction);
            if (targets.contains(next))
                return;
            float& known = costs.try_emplace(next, unreached).first->second;
            if (const float onward = cost + navGrid.stepCost(cell, direction); onward < known)
                open.emplace(known = onward, next);
        });
    };
    for (const CellIndex cell : targets.cells())
        if (navGrid.isOpen(cell))
            add(cell, 0);
    targetCount_ = seats_.size();
    while (!open.empty() && seats_.size() < count) {
        const auto [cost, cell] = open.top();
        open.pop();
        if (cost == costs.at(cell))
            add(cell, cost);
    }
    isComplete_ = open.empty();
    indexByTile();
    numberPieces(navGrid);
}

Seats::Seats(const NavGrid& navGrid, std::span<const CellIndex> cells, std::size_t targetCount, bool isComplete)
    : targetCount_(targetCount), isComplete_(isComplete) {
    for (const CellIndex cell : cells)
        seats_.push_back({cell, -1});
    indexByTile();
    numberPieces(navGrid);
}

void Seats::indexByTile() {
    for (const Seat& seat : seats_)
        tiles_.push_back(GridLayout::tileOf(GridLayout::cellOf(seat.cell)));
    sortUnique(tiles_);
    tiles_.shrink_to_fit();
    ranks_.resize(tiles_.size());
    for (auto& ranks : ranks_)
        ranks.fill(-1);
    for (int rank = 0; rank < std::ssize(seats_); ++rank) {
        const Cell cell = GridLayout::cellOf(seats_[rank].cell);
        ranks_[std::ranges::lower_bound(tiles_, GridLayout::tileOf(cell)) - tiles_.begin()][offsetInTile(cell)] = rank;
    }
}

int Seats::rankOf(CellIndex cell) const {
    const Cell place = GridLayout::cellOf(cell);
    const int tile = place.x < 0 || place.y < 0 ? -1 : GridLayout::tileOf(place);
    if (tiles_.empty() || tile < tiles_.front() || tile > tiles_.back())
        return -1;
    const auto found = std::ranges::lower_bound(tiles_, tile);
    return *found == tile ? ranks_[found - tiles_.begin()][offsetInTile(place)] : -1;
}

std::size_t Seats::bytes() const {
    return sizeof *this + seats_.capacity() * sizeof(Seat) + tiles_.size() * (sizeof(int) + sizeof(ranks_[0]));
}

void Seats::numberPieces(const NavGrid& navGrid) {
    PooledVector<CellIndex> open;
    for (Seat& first : seats_) {
        if (first.piece >= 0)
            continue;
        first.piece = static_cast<int>(pieceCount_++);
        for (open.assign(1, first.cell); !open.empty();) {
            const CellIndex cell = open.back();
            open.pop_back();
            forEachExit(navGrid.exits(cell), [&](int direction) {
                if (const int rank = rankOf(GridLayout::step(cell, direction)); rank >= 0 && seats_[rank].piece < 0) {
                    seats_[rank].piece = first.piece;
                    open.push_back(seats_[rank].cell);
                }
            });
        }
    }
}

} // namespace waywright::detail::grid
