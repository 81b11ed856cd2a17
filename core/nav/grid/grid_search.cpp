#include <waywright/nav/grid_search.h>

#include <bit>
#include <numbers>

namespace waywright {
namespace {

/// The four straight steps in order, then the diagonal between each and the next.
constexpr std::array<Cell, 8> gridSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

double stepCostBetween(double fromCost, double toCost, bool isDiagonal) {
    return (fromCost + toCost) * (isDiagonal ? std::numbers::sqrt2 / 2 : 0.5);
}

double cellsBetween(Cell from, Cell to, GridMoves moves) {
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    return across + down - (moves == GridMoves::Eight ? (2 - std::numbers::sqrt2) * std::min(across, down) : 0);
}

struct OpenCell {
    /// F with its low bits dropped, so that paths which differ only by rounding tie. The smaller H then goes first.
    std::uint64_t rank;
    float h;
    std::uint32_t index;

    static std::uint64_t rankOf(double f) { return (std::bit_cast<std::uint64_t>(f) + 0x2000U) >> 14U; }

    /// This is a total order, so every standard library's heap gives the same path.
    bool operator>(const OpenCell& other) const {
        if (rank != other.rank)
            return rank > other.rank;
        return h != other.h ? h > other.h : index > other.index;
    }
};

} // namespace

class GridSearch::Workspace {
public:
    void start(const CostGrid& grid) {
        if (++search_ == 0) {
            nodes_.clear();
            search_ = 1;
        }
        nodes_.resize(std::max(nodes_.size(), grid.cellCount()));
        open_.clear();
        nearestRank_ = {infinity, infinity};
    }

    /// Returns the reachable cell that is nearest to `to`, or nothing if the allowance of steps runs out first.
    template <bool Traced, bool WithCliffs>
    std::optional<Cell> search(const CostGrid& grid, Cell from, Cell to, const GridSearchOptions& options,
                               std::int64_t& allowance) {
        // For a goal far outside the grid, H would be so large that differences in G were lost to rounding.
        const Cell aim{std::clamp(to.x, 0, grid.width() - 1), std::clamp(to.y, 0, grid.height() - 1)};
        const auto reach = [&](Cell cell, Cell parent, double g, std::size_t step) {
            const std::size_t index = grid.indexOf(cell);
            Node& node = nodes_[index];
            if (node.search == search_ && (node.isClosed || node.g <= g))
                return;
            node = {g, search_, static_cast<std::uint8_t>(step), false};
            const double h = cellsBetween(cell, aim, options.moves) * grid.cheapest();
            open_.push_back({OpenCell::rankOf(g + h), static_cast<float>(h), static_cast<std::uint32_t>(index)});
            std::ranges::push_heap(open_, std::greater{});
            if constexpr (Traced)
                options.observer({GridSearchEvent::Kind::Opened, cell, parent, g, h});
        };

        reach(from, from, 0, noStep); // This does nothing after the first slice.
        while (allowance > 0) {
            const std::optional<Cell> cell = closeNext(grid);
            if (!cell)
                return nearest_;
            --allowance;
            const double g = nodes_[grid.indexOf(*cell)].g;
            if constexpr (Traced)
                options.observer({GridSearchEvent::Kind::Closed, *cell, parentOf(grid, *cell), g,
                                  cellsBetween(*cell, aim, options.moves) * grid.cheapest()});
            if (*cell == to)
                return to;
            if (const std::pair rank{squaredDistance(centreOf(*cell, 1), centreOf(to, 1)), g}; rank < nearestRank_) {
                nearestRank_ = rank;
                nearest_ = *cell;
            }
            forEachStep<Traced, WithCliffs>(grid, *cell, options, [&](Cell next, double cost, std::size_t step) {
                reach(next, *cell, g + cost, step);
            });
        }
        return std::nullopt;
    }

    Cell parentOf(const CostGrid& grid, Cell cell) const {
        const std::uint8_t step = nodes_[grid.indexOf(cell)].step;
        return step == noStep ? cell : Cell{cell.x - gridSteps[step].x, cell.y - gridSteps[step].y};
    }

private:
    static constexpr std::uint8_t noStep = gridSteps.size();

    struct Node {
        double g = 0;
        std::uint32_t search = 0; ///< The last search that reached it, so that nodes need no clearing.
        std::uint8_t step = noStep;
        bool isClosed = false;
    };

    std::optional<Cell> closeNext(const CostGrid& grid) {
        while (!open_.empty()) {
            std::ranges::pop_heap(open_, std::greater{});
            const std::uint32_t index = open_.back().index;
            open_.pop_back();
            const auto width = static_cast<std::uint32_t>(grid.width());
            if (!std::exchange(nodes_[index].isClosed, true))
                return Cell{static_cast<int>(index % width), static_cast<int>(index / width)};
        }
        return std::nullopt;
    }

    template <bool Traced, bool WithCliffs, class Visit>
    static void forEachStep(const CostGrid& grid, Cell cell, const GridSearchOptions& options, Visit visit) {
        const double here = grid.cost(cell);
        std::array<bool, gridSteps.size()> isFree{};
        for (std::size_t step = 0; step < static_cast<std::size_t>(options.moves); ++step) {
            const bool isDiagonal = step >= 4;
            const Cell next{cell.x + gridSteps[step].x, cell.y + gridSteps[step].y};
            if ((isDiagonal && !(isFree[step % 4] && isFree[(step + 1) % 4])) || !grid.isOpen(next))
                continue;
            const bool climbs = WithCliffs && grid.meetsCliff(cell, next);
            if (climbs && !grid.allowsMove(cell, next))
                continue;
            if (!options.excluded.empty() && options.excluded[grid.indexOf(next)]) {
                if constexpr (Traced)
                    options.observer({GridSearchEvent::Kind::Excluded, next, cell});
                continue;
            }
            isFree[step] = true;
            const double density = options.density.empty() ? 0 : options.density[grid.indexOf(next)];
            const double cost =
                climbs ? stepCost(grid, cell, next) : stepCostBetween(here, grid.cost(next), isDiagonal);
            visit(next, options.a * cost + options.b * density, step);
        }
    }

    std::vector<Node> nodes_;
    std::vector<OpenCell> open_; ///< A binary heap. A cell that is reached again leaves its old entry behind.
    std::uint32_t search_ = 0;
    Cell nearest_;
    std::pair<double, double> nearestRank_;
};

GridSearch::GridSearch() : workspace_(std::make_unique<Workspace>()) {}
GridSearch::GridSearch(GridSearch&&) noexcept = default;
GridSearch& GridSearch::operator=(GridSearch&&) noexcept = default;
GridSearch::~GridSearch() = default;

bool GridSearch::find(const CostGrid& grid, Cell from, Cell to, std::vector<Cell>& cells,
                      const GridSearchOptions& options) {
    std::int64_t steps = 0;
    begin(grid);
    advance(grid, from, to, cells, options, steps, std::numeric_limits<std::int64_t>::max());
    return !cells.empty() && cells.back() == to;
}

void GridSearch::begin(const CostGrid& grid) {
    workspace_->start(grid);
}

bool GridSearch::advance(const CostGrid& grid, Cell from, Cell to, std::vector<Cell>& cells,
                         const GridSearchOptions& options, std::int64_t& steps, std::int64_t limit) {
    cells.clear();
    if (!grid.isOpen(from))
        return true;
    std::int64_t allowance = limit - steps;
    const std::optional<Cell> end =
        options.observer   ? workspace_->search<true, true>(grid, from, to, options, allowance)
        : grid.hasCliffs() ? workspace_->search<false, true>(grid, from, to, options, allowance)
                           : workspace_->search<false, false>(grid, from, to, options, allowance);
    steps = limit - allowance;
    if (!end)
        return false;
    cells.push_back(*end);
    while (cells.back() != from)
        cells.push_back(workspace_->parentOf(grid, cells.back()));
    std::ranges::reverse(cells);
    return true;
}

double stepCost(const CostGrid& grid, Cell from, Cell to) {
    const double cost = stepCostBetween(grid.cost(from), grid.cost(to), from.x != to.x && from.y != to.y);
    return grid.meetsCliff(from, to) ? cost + CostGrid::climbShare * (grid.climbCost() - cost) : cost;
}

} // namespace waywright
