#include "grid_fixtures.h"

#include <waywright/crowd/crowd_codec.h>

namespace waywright {
namespace {

using SavingOnCells = OnCells;
INSTANTIATE_TEST_SUITE_P(Solvers, SavingOnCells, testing::ValuesIn(solversOnCells), nameOfSolverTested);

std::string savedOnCells(const Crowd& crowd) {
    detail::ByteWriter out;
    detail::CrowdCodec::encode(crowd, out);
    return out.bytes();
}

Result<Crowd> loadedOnCells(std::string_view bytes, const Crowd& host) {
    detail::ByteReader in(bytes);
    if (std::optional<Crowd> crowd = detail::CrowdCodec::decode(in, host.world(), host))
        return *std::move(crowd);
    return Error{.cause = in.cause()};
}

/// The place of the solver's version, which is followed by the length of its state and then by that state.
std::size_t placeOfStateVersion(std::string_view bytes) {
    std::size_t place = 0;
    for (;; ++place)
        if (detail::ByteReader in(bytes.substr(place)); in.count() == 1)
            if (const std::uint64_t length = in.count(); in.ok() && length == in.left())
                return place;
}

/// A small world in which all that the solvers can do happens, and the changes that a game might make to it.
class BusyYard {
public:
    explicit BusyYard(int seed) : random_(seed), seed_(seed) {
        Rows rows = scatteredWalls(random_, side, side, 0.2);
        clearCells(rows, {0, 0, side, 2});
        clearCells(rows, {9, 0, 13, 13});
        const std::vector<Cell> cells = WayLengths(rows, {{0, 0}}, GridMoves::Four).sample(random_, 36);
        rows[1].replace(2, 4, "~~::");
        map_ = oracle::mapOf(rows);
        map_.markers = {areaOver("hall", {9, 9, 13, 12})};
        const std::vector<Stop> stops{{onCell({0, 0})}, {onCell({11, 6}), 1}, {onCell({side - 1, 1})}};
        for (std::size_t index = 0; index < cells.size(); ++index) {
            Agent agent = gridAgent(std::to_string(index), cells[index], anyCell(), "swimmer");
            if (index < 18)
                agent.goalArea = "hall";
            else if (index < 24)
                agent.behaviour = {.kind = static_cast<BehaviourKind>(index % 3), .stops = stops, .leader = "18"};
            else if (index < 27)
                agent.traits = {.priority = 1.0 * (seed % 2), .arrivalDistance = 2};
            else if (cells[index].y != 1)
                agent.type.clear();
            map_.agents.push_back(agent);
        }
        map_.spawners = {{.id = "gate", .start = onCell({10, 0}), .goal = onCell({10, 4}), .interval = 1}};
        map_.obstacles = {
            {.id = "cart", .kind = ObstacleKind::Hard, .place = onCell({12, 0}), .route = {{12.5, 12.5}}, .speed = 0.5},
            {.id = "dog", .place = onCell({2, 2}), .route = {{15, 15}}}};
    }

    Crowd crowd(SolverKind solver) const {
        return valueOf(Crowd::create(bakeOnDemand(map_), {.solver = solver, .moves = movesFor(seed_)}));
    }

    /// Makes one change to each of the crowds, and advances them by part of a step or more.
    void play(std::initializer_list<Crowd*> crowds) {
        const int kind = random_.below(24);
        const std::string id =
            random_.chance(0.2) ? (*crowds.begin())->agents().back().id : std::to_string(random_.below(40));
        const Cell cell = anyCell();
        const double steps = 0.25 * (1 + random_.below(6));
        const World world = kind < 4 ? bakeOnDemand(edited(kind, cell)) : (*crowds.begin())->world();
        for (Crowd* crowd : crowds) {
            CrowdSettings settings = crowd->settings();
            settings.r = cell.x % 4;
            settings.moves = movesFor(cell.y);
            std::ignore = kind < 4    ? crowd->setWorld(world)
                          : kind < 6  ? crowd->teleport(id, onCell(cell))
                          : kind == 6 ? crowd->setGoal(id, onCell(cell))
                          : kind == 7 ? crowd->removeAgent(id)
                          : kind == 8 ? crowd->setSettings(settings)
                                      : Result<>();
            if (kind == 9)
                std::ignore = crowd->addAgent(gridAgent(id, cell, Cell{-5, 3}, "climber"));
            crowd->advanceSteps(steps);
        }
    }

private:
    static constexpr int side = 20;

    Cell anyCell() { return {random_.below(side), random_.below(side)}; }

    Map edited(int kind, Cell corner) const {
        Map map = map_;
        if (kind == 0 && corner.x % 2 == 0) {
            map.editWorld().cells = {side - 3, side + 14};
            return map;
        }
        if (kind == 0)
            map.agentTypes[oracle::Swimmer].modes = {"walk"};
        for (int y = corner.y; y < std::min(side, corner.y + 4); ++y)
            for (int x = corner.x; x < std::min(side, corner.x + 4); ++x)
                map.editWorld().cells.set({x, y}, oracle::Wall);
        return map;
    }

    Random random_;
    int seed_;
    Map map_;
};

testing::AssertionResult areTwins(const Crowd& one, const Crowd& other) {
    if (agentsOf(one) != agentsOf(other) || !std::ranges::equal(one.events(), other.events()))
        return testing::AssertionFailure() << "the agents differ at step " << one.steps();
    for (std::size_t agent = 0; agent < one.agents().size(); ++agent)
        if (one.plannedPath(agent) != other.plannedPath(agent))
            return testing::AssertionFailure() << "a path differs at step " << one.steps();
    return testing::AssertionSuccess();
}

TEST_P(SavingOnCells, ACrowdThatIsReloadedInEveryFrameRunsOnIdentically) {
    for (int seed = 0; seed < oracle::trials(GetParam() == SolverKind::Grid ? 3 : 1); ++seed) {
        SCOPED_TRACE(seed);
        BusyYard yard(seed);
        Crowd kept = yard.crowd(GetParam());
        Crowd reloaded = kept;
        for (int frame = 0; frame < 120; ++frame) {
            const std::string bytes = savedOnCells(reloaded);
            ASSERT_TRUE(bytes == savedOnCells(kept)) << "in frame " << frame;
            reloaded = valueOf(loadedOnCells(bytes, reloaded));
            yard.play({&kept, &reloaded});
            ASSERT_TRUE(areTwins(kept, reloaded));
        }
    }
}

TEST(SavingOnTheGrid, KeepsAPatrolWhoseTypeHasJustChangedItsModes) {
    Map map = oracle::mapOf({"........", ".~~~~~~.", "........"});
    const Behaviour patrol{.stops = {{onCell({7, 1})}, {onCell({0, 1})}}};
    Crowd kept = crowdOn(map, {{.id = "a", .type = "swimmer", .start = onCell({0, 1}), .behaviour = patrol}});
    map.agentTypes[oracle::Swimmer].modes = {"walk"};
    map.editWorld().cells.set({3, 0}, oracle::Footpath);
    ASSERT_TRUE(kept.setWorld(bakeOnDemand(map)));
    const std::string bytes = savedOnCells(kept);
    // It must hold what a crowd that starts here does, and no field for the ground that it swam in.
    const Crowd fresh = crowdOn(map, {{.id = "a", .type = "swimmer", .start = onCell({0, 1}), .behaviour = patrol}});
    EXPECT_LT(bytes.size(), savedOnCells(fresh).size() + 32);
    EXPECT_TRUE(savedOnCells(valueOf(loadedOnCells(bytes, kept))) == bytes);
}

/// Agents that must reverse their order in a corridor with one recess.
Crowd knottedCrowd() {
    std::vector<Agent> agents;
    agents.reserve(4);
    for (int x = 0; x < 4; ++x)
        agents.push_back(gridAgent(std::to_string(x), {x, 0}, Cell{3 - x, 0}));
    return crowdOn(oracle::mapOf({".........", "####.####"}), agents);
}

bool followsJointPlan(const Crowd& crowd) {
    return crowd.explainNextStep(0).remark.find("joint plan") != std::string::npos;
}

TEST(SavingOnTheGrid, KeepsAJointPlan) {
    Crowd kept = knottedCrowd();
    Crowd reloaded = kept;
    int plannedSteps = 0;
    while (!kept.allArrived() && kept.steps() < 500) {
        reloaded = valueOf(loadedOnCells(savedOnCells(reloaded), reloaded));
        plannedSteps += followsJointPlan(reloaded);
        kept.step();
        reloaded.step();
        ASSERT_TRUE(areTwins(kept, reloaded));
    }
    EXPECT_GT(plannedSteps, 2);
}

TEST(SavingOnTheGrid, KeepsACrowdThatWorksInBands) {
    Rows rows(130, std::string(130, '.'));
    Map map = oracle::mapOf(rows);
    map.markers = {areaOver("far", {20, 85, 110, 130})};
    Crowd kept = crowdOn(map, groupOn(clearCells(rows, {20, 0, 110, 50}), {.id = "a", .goalArea = "far"}));
    kept.advanceSteps(20.5);
    const std::string bytes = savedOnCells(kept);
    EXPECT_LT(bytes.size() - placeOfStateVersion(bytes), 100 * kept.agents().size());
    Crowd reloaded = valueOf(loadedOnCells(bytes, kept));
    kept.advanceSteps(20);
    reloaded.advanceSteps(20);
    EXPECT_TRUE(savedOnCells(kept) == savedOnCells(reloaded));
}

TEST_P(SavingOnCells, AnotherVersionStartsFromWhereTheAgentsAre) {
    for (int seed = 0; seed < oracle::trials(2); ++seed) {
        BusyYard yard(seed);
        Crowd crowd = yard.crowd(GetParam());
        for (int frame = 0; frame < 30; ++frame) {
            yard.play({&crowd});
            std::string bytes = savedOnCells(crowd);
            bytes[placeOfStateVersion(bytes)] = 0;
            Crowd restarted = valueOf(loadedOnCells(bytes, crowd));
            CellSet taken;
            for (std::size_t agent = 0; agent < crowd.agents().size(); ++agent) {
                ASSERT_LT(distance(restarted.agents()[agent].location.at, crowd.agents()[agent].location.at), 4);
                ASSERT_EQ(restarted.agents()[agent].goal, crowd.agents()[agent].goal);
                ASSERT_TRUE(taken.emplace(cellOf(restarted, agent).x, cellOf(restarted, agent).y).second);
            }
            restarted.advanceSteps(2);
            ASSERT_GT(restarted.stats().effort.movingSteps, crowd.stats().effort.movingSteps);
        }
    }
}

/// Changes a few bytes, mostly of the solver's state, and mostly to values that are nearly right.
std::string damagedOnCells(std::string bytes, std::size_t stateStart, Random& random) {
    const auto first = static_cast<int>(random.chance(0.9) ? stateStart : 0);
    for (int changes = 1 + random.below(3); changes > 0; --changes) {
        char& byte = bytes[first + random.below(static_cast<int>(bytes.size()) - first)];
        const int kind = random.below(4);
        byte = static_cast<char>(kind == 0   ? random.below(256)
                                 : kind == 1 ? byte ^ 1 << random.below(8)
                                             : byte + 2 * random.below(5) - 4);
    }
    return bytes;
}

TEST_P(SavingOnCells, DamagedBytesAreRefusedOrRunSafely) {
    int refused = 0;
    int run = 0;
    for (int seed = 0; seed < oracle::trials(3); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        BusyYard yard(seed);
        const bool isKnot = seed % 3 == 2 && GetParam() == SolverKind::Grid;
        Crowd crowd = isKnot ? knottedCrowd() : yard.crowd(GetParam());
        for (int frame = random.below(80); isKnot ? !followsJointPlan(crowd) : frame > 0; --frame)
            isKnot ? crowd.step() : yard.play({&crowd});
        crowd.advanceSteps(isKnot ? 1.5 : 0);
        const std::string bytes = savedOnCells(crowd);
        const std::size_t stateStart = placeOfStateVersion(bytes);
        for (int trial = 0; trial < 60; ++trial) {
            Result<Crowd> loaded = loadedOnCells(damagedOnCells(bytes, stateStart, random), crowd);
            ++(loaded ? run : refused);
            for (int frame = 0; loaded && frame < 6; ++frame) {
                isKnot ? loaded->advanceSteps(4) : yard.play({&*loaded});
                for (std::size_t agent = 0; agent < loaded->agents().size(); ++agent)
                    ASSERT_FALSE(loaded->plannedPath(agent).empty());
            }
        }
    }
    EXPECT_GT(refused, 10);
    EXPECT_GT(run, 10);
}

} // namespace
} // namespace waywright
