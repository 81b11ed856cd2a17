#pragma once

#include <waywright/map/cost_grid.h>

#include <functional>

namespace waywright {

enum class GridMoves { Four = 4, Eight = 8 };

/// One thing that a search did.
struct GridSearchEvent {
    enum class Kind {
        Opened,   ///< Reached for the first time, or more cheaply than before.
        Closed,   ///< Taken from the open list.
        Excluded, ///< Passed over because it is excluded. `g` and `h` are 0.
    };

    Kind kind = Kind::Opened;
    Cell cell;
    Cell parent; ///< The start is its own parent.
    double g = 0;
    double h = 0;
};

/// A search minimises G = a T + b D. T is the length so far in cells, weighed by terrain, and D sums the density of
/// the cells entered. H is the distance left on the cheapest terrain, so the way is optimal whenever a is at least 1.
struct GridSearchOptions {
    GridMoves moves = GridMoves::Eight;
    double a = 1;
    double b = 1;
    /// Empty, or a value for each cell in the order of CostGrid::indexOf().
    std::span<const double> density;
    /// Likewise. A way neither enters a cell that is not 0 here nor passes its corner.
    std::span<const std::uint8_t> excluded;
    /// Told of every event, in order. Without one, the search runs code that has no tracing in it.
    std::function<void(const GridSearchEvent&)> observer;
};

/// A* between cell centres. A step costs its length times the mean of its two cells' costs, and cuts no corner.
/// It crosses a cliff only as CostGrid::allowsMove() says, and then pays for the climb.
/// It holds the working memory: give each thread its own, and it allocates nothing once it has grown.
class GridSearch {
public:
    GridSearch();
    GridSearch(GridSearch&&) noexcept;
    GridSearch& operator=(GridSearch&&) noexcept;
    ~GridSearch();

    /// Fills `cells` with the cheapest way, both ends included. If `to` cannot be reached, returns false and gives the
    /// way to the reachable cell nearest to it, which is no cells at all if `from` is blocked.
    bool find(const CostGrid& grid, Cell from, Cell to, std::vector<Cell>& cells,
              const GridSearchOptions& options = {});

private:
    class Workspace;
    std::unique_ptr<Workspace> workspace_;
};

/// What a step between neighbouring cells costs, with lengths in cells.
double stepCost(const CostGrid& grid, Cell from, Cell to);

} // namespace waywright
