#include <waywright/base/random.h>
#include <waywright/nav/grid_search.h>

#include <gmock/gmock.h>

#include <set>

namespace waywright {
namespace {

using testing::ElementsAre;

constexpr TerrainIndex wall = 1;

CostGrid gridOf(const Map& map) {
    return {map, 0, std::vector<std::string>{"walk", "wade"}};
}

CostGrid gridWithWalls(int width, int height, const std::vector<Cell>& walls) {
    Map map = Map::blank(width, height);
    for (const Cell cell : walls)
        map.editWorld().cells.set(cell, wall);
    return gridOf(map);
}

/// A random search, with its rules written out again for the oracle.
struct Problem {
    explicit Problem(Random& random) : grid(randomGrid(random)) {
        options.moves = random.chance(0.5) ? GridMoves::Four : GridMoves::Eight;
        if (random.chance(0.5)) {
            for (std::size_t index = 0; index < grid.cellCount(); ++index) {
                density.push_back(random.chance(0.5) ? random.between(0, 3) : 0);
                excluded.push_back(random.chance(0.05));
            }
            options = {options.moves, random.between(1, 3), random.between(0, 3), density, excluded};
        }
        from = {random.below(grid.width()), random.below(grid.height())};
        to = {random.below(grid.width() + 2) - 1, random.below(grid.height() + 2) - 1};
        if (!excluded.empty())
            excluded[grid.indexOf(from)] = 0;
    }

    static CostGrid randomGrid(Random& random) {
        Map map = Map::blank(1 + random.below(20), 1 + random.below(20));
        auto& cells = map.editWorld().cells;
        const double wallShare = random.between(0, 0.4);
        const bool isUniform = random.chance(0.3);
        constexpr std::array<TerrainIndex, 4> open{0, 2, 3, 5};
        for (int y = 0; y < cells.height(); ++y)
            for (int x = 0; x < cells.width(); ++x)
                cells.set({x, y}, random.chance(wallShare) ? wall : open[isUniform ? 0 : random.below(4)]);
        return gridOf(map);
    }

    /// Infinity if the move is not allowed.
    double moveCost(Cell a, Cell b) const {
        const int dx = std::abs(a.x - b.x);
        const int dy = std::abs(a.y - b.y);
        if ((options.moves == GridMoves::Four ? dx + dy : std::max(dx, dy)) != 1)
            return infinity;
        for (const Cell cell : {b, Cell{a.x, b.y}, Cell{b.x, a.y}})
            if (!grid.isOpen(cell) || (!excluded.empty() && excluded[grid.indexOf(cell)]))
                return infinity;
        return options.a * std::hypot(dx, dy) * (grid.cost(a) + grid.cost(b)) / 2 +
               (density.empty() ? 0 : options.b * density[grid.indexOf(b)]);
    }

    std::map<std::pair<int, int>, double> dijkstra() const {
        std::map<std::pair<int, int>, double> costs;
        std::set<std::tuple<double, int, int>> queue{{0, from.x, from.y}};
        while (!queue.empty()) {
            const auto [cost, x, y] = queue.extract(queue.begin()).value();
            if (!costs.try_emplace({x, y}, cost).second)
                continue;
            for (int v = y - 1; v <= y + 1; ++v)
                for (int u = x - 1; u <= x + 1; ++u)
                    if (const double step = moveCost({x, y}, {u, v}); step < infinity)
                        queue.emplace(cost + step, u, v);
        }
        return costs;
    }

    CostGrid grid;
    std::vector<double> density;
    std::vector<std::uint8_t> excluded;
    GridSearchOptions options;
    Cell from;
    Cell to;
};

TEST(GridSearch, AgreesWithDijkstraOnRandomGrids) {
    Random random(2);
    GridSearch search;
    std::vector<Cell> cells;
    std::array<int, 2> outcomes{};
    for (int trial = 0; trial < 600; ++trial) {
        SCOPED_TRACE(trial);
        const Problem problem(random);
        const bool found = search.find(problem.grid, problem.from, problem.to, cells, problem.options);
        if (!problem.grid.isOpen(problem.from)) {
            ASSERT_TRUE(!found && cells.empty());
            continue;
        }
        ++outcomes[found];
        const auto costs = problem.dijkstra();
        ASSERT_EQ(found, costs.contains({problem.to.x, problem.to.y}));
        ASSERT_EQ(cells.front(), problem.from);

        const auto gap = [&](int x, int y) { return std::pow(x - problem.to.x, 2) + std::pow(y - problem.to.y, 2); };
        std::pair best{infinity, infinity};
        for (const auto& [cell, cost] : costs)
            best = std::min(best, {gap(cell.first, cell.second), cost});
        double cost = 0;
        for (std::size_t index = 1; index < cells.size(); ++index)
            cost += problem.moveCost(cells[index - 1], cells[index]);
        ASSERT_EQ(gap(cells.back().x, cells.back().y), best.first);
        ASSERT_NEAR(cost, best.second, 1e-8);
    }
    EXPECT_THAT(outcomes, testing::Each(testing::Gt(100)));
}

TEST(GridSearch, GoesRoundACornerAndNotBetweenWallsThatTouch) {
    GridSearch search;
    std::vector<Cell> cells;
    EXPECT_TRUE(search.find(gridWithWalls(2, 2, {{1, 0}}), {0, 0}, {1, 1}, cells));
    EXPECT_THAT(cells, ElementsAre(Cell{0, 0}, Cell{0, 1}, Cell{1, 1}));
    EXPECT_FALSE(search.find(gridWithWalls(2, 2, {{1, 0}, {0, 1}}), {0, 0}, {1, 1}, cells));
    EXPECT_THAT(cells, ElementsAre(Cell{0, 0}));
}

TEST(GridSearch, HeadsForAGoalFarOutsideTheGrid) {
    std::vector<Cell> cells;
    EXPECT_FALSE(GridSearch().find(gridWithWalls(3, 3, {}), {0, 0}, {1'000'000'000, 1'000'000'000}, cells));
    EXPECT_THAT(cells, ElementsAre(Cell{0, 0}, Cell{1, 1}, Cell{2, 2}));
}

TEST(GridSearch, ClosesOnlyThePathOnOpenGround) {
    std::size_t closed = 0;
    std::vector<Cell> cells;
    const auto count = [&](const GridSearchEvent& event) { closed += event.kind == GridSearchEvent::Kind::Closed; };
    ASSERT_TRUE(GridSearch().find(gridWithWalls(200, 200, {}), {3, 5}, {190, 97}, cells, {.observer = count}));
    EXPECT_EQ(closed, cells.size());
}

TEST(GridSearch, AnObserverSeesTheSameSearchWithItsCosts) {
    Random random(3);
    GridSearch search;
    int excludedEvents = 0;
    for (int trial = 0; trial < 60; ++trial) {
        Problem problem(random);
        std::vector<Cell> unobserved;
        search.find(problem.grid, problem.from, problem.to, unobserved, problem.options);
        const auto costs = problem.dijkstra();
        std::set<std::size_t> open;
        double lastF = 0;
        problem.options.observer = [&](const GridSearchEvent& event) {
            const std::size_t index = problem.grid.indexOf(event.cell);
            if (event.kind == GridSearchEvent::Kind::Opened) {
                open.insert(index);
            } else if (event.kind == GridSearchEvent::Kind::Excluded) {
                EXPECT_TRUE(problem.excluded[index]);
                ++excludedEvents;
            } else {
                EXPECT_EQ(open.erase(index), 1U);
                EXPECT_NEAR(event.g, costs.at({event.cell.x, event.cell.y}), 1e-8);
                EXPECT_GE(event.g + event.h, lastF - 1e-8);
                lastF = event.g + event.h;
            }
        };
        std::vector<Cell> observed;
        search.find(problem.grid, problem.from, problem.to, observed, problem.options);
        EXPECT_EQ(observed, unobserved);
    }
    EXPECT_GT(excludedEvents, 0);
}

} // namespace
} // namespace waywright
