#pragma once

#include <waywright/map/cost_grid.h>

#include <functional>

namespace waywright {
namespace detail {
class QueryRunner;
}

enum class GridMoves { Four = 4, Eight = 8 };

/// One step of a grid search, as reported to an observer.
struct GridSearchEvent {
    enum class Kind {
        Opened,   ///< Reached for the first time, or more cheaply than before.
        Closed,   ///< Taken from the open list.
        Excluded, ///< Skipped because it is excluded. `g` and `h` are 0.
    };

    Kind kind = Kind::Opened;
    Cell cell;
    Cell parent; ///< The start is its own parent.
    double g = 0;
    double h = 0;
};

/// A search minimises G = a T + b D. T is the length so far in cells, weighted by terrain cost, and D is the summed
/// density of the cells entered. H is the remaining distance on the cheapest terrain, so the path is optimal whenever a
/// is at least 1.
struct GridSearchOptions {
    GridMoves moves = GridMoves::Eight;
    double a = 1; ///< The distance weight.
    double b = 1; ///< The density weight.
    /// Empty, or one value for each cell in the order of CostGrid::indexOf().
    std::span<const double> density;
    /// Has the same layout. A path neither enters a cell that is nonzero here nor cuts its corner.
    std::span<const std::uint8_t> excluded;
    /// Receives every event in order. Without an observer, tracing costs nothing.
    std::function<void(const GridSearchEvent&)> observer;
};

/// A* between cell centres. A step costs its length times the mean cost of its two cells, and never cuts a corner. It
/// crosses a cliff only where CostGrid::allowsMove() permits, and then pays for the climb. The object holds the working
/// memory, so give each thread its own. Once warm, it allocates nothing.
class GridSearch {
public:
    GridSearch();
    GridSearch(GridSearch&&) noexcept;
    GridSearch& operator=(GridSearch&&) noexcept;
    ~GridSearch();

    /// Fills `cells` with the cheapest path, including both ends. If `to` is unreachable, it returns false and gives
    /// the path to the nearest reachable cell. If `from` is blocked, `cells` is empty.
    bool find(const CostGrid& grid, Cell from, Cell to, std::vector<Cell>& cells,
              const GridSearchOptions& options = {});

private:
    friend class detail::QueryRunner;
    class Workspace;

    /// These two are find() in slices. advance() adds a step for each cell that it closes, and returns false if `steps`
    /// reaches `limit` before the search ends.
    void begin(const CostGrid& grid);
    bool advance(const CostGrid& grid, Cell from, Cell to, std::vector<Cell>& cells, const GridSearchOptions& options,
                 std::int64_t& steps, std::int64_t limit);

    std::unique_ptr<Workspace> workspace_;
};

/// Returns the cost of a step between neighbouring cells, with lengths measured in cells.
double stepCost(const CostGrid& grid, Cell from, Cell to);

} // namespace waywright
