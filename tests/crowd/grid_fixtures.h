#pragma once

#include "crowd_fixtures.h"

#include <numbers>

namespace waywright {

using Rows = std::vector<std::string>;
using CellSet = std::set<std::pair<int, int>>;

inline Rows scatteredWalls(Random& random, int width, int height, double share) {
    Rows rows(height, std::string(width, '.'));
    for (std::string& row : rows)
        for (char& cell : row)
            cell = random.chance(share) ? '#' : '.';
    return rows;
}

/// The length of the way from each cell to the nearest source, by relaxing all cells until none changes.
class WayLengths {
public:
    WayLengths(const Rows& rows, const std::vector<Cell>& sources, GridMoves moves) : rows_(rows) {
        for (const Cell source : sources)
            lengths_[{source.x, source.y}] = 0;
        for (CellSet changed = cellsWithin(0); !changed.empty();)
            for (const auto& [x, y] : std::exchange(changed, {}))
                for (int step = 0; step < 9; ++step) {
                    const int u = x + step % 3 - 1;
                    const int v = y + step / 3 - 1;
                    const bool isDiagonal = u != x && v != y;
                    if (!isOpen(u, v) || !isOpen(x, v) || !isOpen(u, y) || (isDiagonal && moves == GridMoves::Four))
                        continue;
                    if (const double length = at({x, y}) + (isDiagonal ? std::numbers::sqrt2 : 1);
                        length < at({u, v}) - 1e-9) {
                        lengths_[{u, v}] = length;
                        changed.emplace(u, v);
                    }
                }
    }

    double at(Cell cell) const {
        const auto found = lengths_.find({cell.x, cell.y});
        return found == lengths_.end() ? infinity : found->second;
    }
    CellSet cellsWithin(double limit) const {
        CellSet cells;
        for (const auto& [cell, length] : lengths_)
            if (length <= limit)
                cells.insert(cell);
        return cells;
    }
    /// Distinct cells from which there is a way.
    std::vector<Cell> sample(Random& random, std::size_t count) const {
        std::vector<Cell> cells;
        for (const auto& [x, y] : cellsWithin(infinity))
            cells.push_back({x, y});
        for (std::size_t index = cells.size(); index > 1; --index)
            std::swap(cells[index - 1], cells[random.below(static_cast<int>(index))]);
        cells.resize(std::min(count, cells.size()));
        return cells;
    }

private:
    bool isOpen(int x, int y) const {
        return y >= 0 && y < std::ssize(rows_) && x >= 0 && x < std::ssize(rows_[y]) && rows_[y][x] == '.';
    }

    Rows rows_;
    std::map<std::pair<int, int>, double> lengths_;
};

inline Marker areaOver(const std::string& id, const CellRange& cells) {
    const Vec2 size{1.0 * (cells.right - cells.left), 1.0 * (cells.bottom - cells.top)};
    return {.id = id, .place = Place::inWorld({1.0 * cells.left, 1.0 * cells.top}), .area = cornersOf({{}, size})};
}

/// Clears the walls from a range, and returns its cells.
inline std::vector<Cell> clearCells(Rows& rows, const CellRange& range) {
    std::vector<Cell> cells;
    for (int y = range.top; y < range.bottom; ++y)
        for (int x = range.left; x < range.right; ++x) {
            rows[y][x] = '.';
            cells.push_back({x, y});
        }
    return cells;
}

/// An agent on each of the cells, otherwise like `pattern`.
inline std::vector<Agent> groupOn(const std::vector<Cell>& cells, Agent pattern) {
    std::vector<Agent> agents;
    const std::string prefix = pattern.id;
    for (const Cell cell : cells) {
        pattern.id = prefix + std::to_string(agents.size());
        pattern.start = onCell(cell);
        agents.push_back(pattern);
    }
    return agents;
}

inline constexpr std::array solversOnCells{SolverKind::Grid, SolverKind::Paper};

/// For tests that both of those must pass.
class OnCells : public testing::TestWithParam<SolverKind> {
protected:
    static Crowd crowdIn(const Rows& rows, const std::vector<Agent>& agents) {
        return crowdOn(oracle::mapOf(rows), agents, {.solver = GetParam()});
    }
};

inline std::string nameOfSolverTested(const testing::TestParamInfo<SolverKind>& tested) {
    return std::string(nameOf(tested.param));
}

inline void setRows(Crowd& crowd, const Rows& rows) {
    ASSERT_TRUE(crowd.setWorld(bakeOnDemand(oracle::mapOf(rows))));
}

inline GridMoves movesFor(int seed) {
    return seed % 2 == 0 ? GridMoves::Four : GridMoves::Eight;
}

} // namespace waywright
