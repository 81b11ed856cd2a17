#include "crowd_fixtures.h"
#include "oracles/town.h"

namespace waywright {
namespace {

std::vector<Cell> shuffled(std::vector<Cell> cells, Random& random) {
    for (std::size_t index = cells.size(); index > 1; --index)
        std::swap(cells[index - 1], cells[random.below(static_cast<int>(index))]);
    return cells;
}

/// Scattered walls, and the open cells that are joined to the middle one.
struct Yard {
    Yard(Random& random, int size, double walls) {
        std::vector rows(size, std::string(size, '.'));
        for (std::string& row : rows)
            for (char& cell : row)
                cell = random.between(0, 1) < walls ? '#' : '.';
        for (int y = size / 2 - 1; y <= size / 2 + 1; ++y)
            rows[y].replace(size / 2 - 1, 3, "...");
        map = oracle::mapOf(rows);
        open.push_back({size / 2, size / 2});
        rows[size / 2][size / 2] = '#';
        for (std::size_t next = 0; next < open.size(); ++next)
            for (const auto& [dx, dy] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
                if (const Cell cell{open[next].x + dx, open[next].y + dy};
                    map.world().cells.contains(cell) && std::exchange(rows[cell.y][cell.x], '#') == '.')
                    open.push_back(cell);
    }

    /// Makes agents with distinct starts and distinct goals, on this share of the open cells.
    std::vector<Agent> agents(Random& random, double share) const {
        const std::vector<Cell> starts = shuffled(open, random);
        const std::vector<Cell> goals = shuffled(open, random);
        std::vector<Agent> made;
        for (std::size_t index = 0; static_cast<double>(index) < share * static_cast<double>(open.size()); ++index)
            made.push_back(gridAgent("a" + std::to_string(index), starts[index], goals[index]));
        return made;
    }

    Map map;
    std::vector<Cell> open;
};

TEST(RandomCrowds, OnTheGridEveryStepIsLegalAndAllArrive) {
    for (int seed = 0; seed < oracle::trials(60); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Yard yard(random, 8 + random.below(12), random.between(0, 0.25));
        Crowd crowd = crowdOn(yard.map, yard.agents(random, random.between(0.05, 0.4)),
                              {.b = random.between(0, 4),
                               .r = random.between(0, 5),
                               .moves = seed % 2 == 0 ? GridMoves::Four : GridMoves::Eight,
                               .seed = random.next()});
        runLegally(crowd, 2000);
        EXPECT_TRUE(crowd.allArrived());
    }
}

TEST(RandomCrowds, OnTheMeshEveryStepIsLegalAndAllArrive) {
    for (int seed = 0; seed < oracle::trials(20); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Yard yard(random, 10 + random.below(8), random.between(0, 0.2));
        yard.map.agentTypes = {{.id = "small", .radius = 0.2, .speed = 1.8, .modes = {"walk"}},
                               {.id = "usual", .radius = 0.3, .speed = 1.4, .modes = {"walk"}},
                               {.id = "large", .radius = 0.4, .speed = 1, .modes = {"walk"}}};
        std::vector<Agent> agents = yard.agents(random, random.between(0.05, 0.2));
        for (Agent& agent : agents)
            agent.type = yard.map.agentTypes[random.below(3)].id;
        Crowd crowd = crowdOn(yard.map, agents,
                              {.solver = SolverKind::Mesh, .seed = random.next(), .dt = seed % 2 == 0 ? 0.05 : 0.1});
        EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(300));
    }
}

TEST(RandomCrowds, OnTheMeshTheyArriveAmongAnyShapes) {
    for (int seed = 0; seed < oracle::trials(20); ++seed) {
        SCOPED_TRACE(seed);
        const Map map = seed % 2 == 0 ? oracle::randomObstacles(seed, 16) : oracle::randomTerrain(seed, 16);
        Crowd crowd = crowdOn(map, {}, onMesh);
        addRandomJourneys(crowd, oracle::FreeSpace(map), Random(seed));
        EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(300));
    }
}

TEST(RandomCrowds, OnTheMeshTheyArriveAllOverATown) {
    const oracle::Town town(2);
    const World world = bake(town.map);
    Navigator navigator;
    Path path;
    for (int seed = 0; seed < oracle::trials(2); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Crowd crowd = *Crowd::create(world, onMesh);
        for (int tries = 0; tries < 60; ++tries) {
            const PathQuery query = town.randomQuery(random);
            const Location goal = *world.locate(query.to);
            const auto isTaken = [&](const CrowdAgent& other) {
                return other.goal->surface == goal.surface && distance(other.goal->at, goal.at) < 2;
            };
            if (std::ranges::none_of(crowd.agents(), isTaken) && navigator.findPath(world, query, path) &&
                path.status == PathStatus::Found)
                std::ignore = addApart(crowd, {"a" + std::to_string(tries), query.who.agent, query.from, query.to});
        }
        EXPECT_GT(crowd.agents().size(), 20);
        EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(600));
    }
}

/// One change of any kind that a user can make during a run. Those that the crowd refuses count too.
void applyRandomChange(Crowd& crowd, Random& random, const Yard& yard) {
    const auto anyCell = [&] { return yard.open[random.below(static_cast<int>(yard.open.size()))]; };
    const std::string id = "a" + std::to_string(random.below(30));
    switch (random.below(7)) {
    case 0:
        std::ignore = addApart(crowd, gridAgent(id, anyCell(), anyCell()));
        break;
    case 1:
        std::ignore = crowd.removeAgent(id);
        break;
    case 2:
        std::ignore = crowd.setGoal(id, random.below(4) == 0 ? std::nullopt : std::optional(onCell(anyCell())));
        break;
    case 3:
        EXPECT_TRUE(crowd.setObstacle({.id = "o" + std::to_string(random.below(2)),
                                       .kind = random.below(2) == 0 ? ObstacleKind::Hard : ObstacleKind::Soft,
                                       .place = onCell(anyCell())}));
        break;
    case 4:
        crowd.removeObstacle("o" + std::to_string(random.below(2)));
        break;
    case 5: {
        CrowdSettings settings = crowd.settings();
        settings.b = random.between(0, 3);
        settings.r = random.between(0, 4);
        EXPECT_TRUE(crowd.setSettings(settings));
        break;
    }
    default:
        Map map = yard.map;
        map.editWorld().cells.set(anyCell(), oracle::Wall);
        EXPECT_TRUE(crowd.setWorld(bake(map)));
    }
}

TEST(RandomCrowds, StayLegalThroughAnyChangesAndArriveAfterThem) {
    for (int seed = 0; seed < oracle::trials(16); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const bool isOnGrid = seed % 2 == 0;
        const Yard yard(random, 12, 0.1);
        Crowd crowd = crowdOn(yard.map, yard.agents(random, 0.12), isOnGrid ? CrowdSettings{} : onMesh);
        for (int change = 0; change < 40; ++change) {
            applyRandomChange(crowd, random, yard);
            ASSERT_TRUE(isOnGrid ? stepsLegally(crowd) : MeshChecker(crowd).runFor(0.5));
        }
        crowd.removeObstacle("o0");
        crowd.removeObstacle("o1");
        ASSERT_TRUE(crowd.setWorld(bake(yard.map)));
        const std::vector<Cell> goals = shuffled(yard.open, random);
        for (const CrowdAgent& agent : agentsOf(crowd))
            ASSERT_TRUE(crowd.setGoal(agent.id, onCell(goals[*crowd.findAgent(agent.id)])));
        if (isOnGrid)
            runLegally(crowd, 1000);
        else
            EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(300));
        EXPECT_TRUE(crowd.allArrived());
    }
}

TEST(RandomCrowds, RunTheSameOnAnyThreadsInAnyPiecesAndFromACopy) {
    for (const SolverKind solver : {SolverKind::Grid, SolverKind::Mesh}) {
        Random random(5);
        const Yard yard(random, 80, 0.1);
        const std::vector<Agent> agents = yard.agents(random, solver == SolverKind::Grid ? 0.4 : 0.06);
        Crowd alone = crowdOn(yard.map, agents, {.solver = solver, .seed = 3, .threads = 1});
        Crowd shared = crowdOn(yard.map, agents, {.solver = solver, .seed = 3, .threads = 4});
        for (int step = 0; step < 80; ++step) {
            alone.step();
            shared.advanceSteps(0.25);
            if (step % 16 == 0)
                shared = Crowd(shared);
            shared.advanceSteps(0.75);
            ASSERT_TRUE(agentsOf(alone) == agentsOf(shared)) << nameOf(solver) << " differs at step " << step;
        }
    }
}

} // namespace
} // namespace waywright
