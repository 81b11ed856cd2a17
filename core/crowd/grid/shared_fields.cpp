#include "grid/shared_fields.h"

#include <waywright/base/sort.h>

namespace waywright::detail::grid {
namespace {

/// Fewer agents than this are better served by fields of their own, which go round each other's routes.
constexpr int minSharingMembers = 16;
/// A field that has had to grow this often doubles from then on, so that a trickle of newcomers costs little.
constexpr int growthsBeforeDoubling = 8;

/// The goals other than this one that are areas with many members.
PooledVector<GoalIndex> crowdedAreasBesides(const GoalTable& goals, GoalIndex own) {
    PooledVector<GoalIndex> areas;
    for (GoalIndex goalIndex = 0; goalIndex < goals.size(); ++goalIndex)
        if (goalIndex != own && goals.membersOf(goalIndex) >= minSharingMembers &&
            goals[goalIndex].targets.cells().size() > 1)
            areas.push_back(goalIndex);
    return areas;
}

/// Charges for soft obstacles, and for crossing the areas that others are going to fill.
void chargeTile(const CrowdState& crowd, const NavGrid& navGrid, std::span<const GoalIndex> areas, int tile,
                TileCharges& charges) {
    // Pushing through a full area costs this many times more than walking through an empty one.
    constexpr float fullAreaToll = 3;
    const Cell corner = GridLayout::cornerOf(tile);
    for (int y = 0; y < tileSide; ++y) {
        const std::array densities =
            crowd.occupancy().soft.row<tileSide>(GridLayout::indexOf({corner.x, corner.y + y}));
        for (int x = 0; x < tileSide; ++x)
            charges.tolls[y * tileSide + x] = crowd.densityWeight * densities[x];
    }
    for (const GoalIndex area : areas) {
        const Targets& targets = crowd.goals[area].targets;
        const float share =
            static_cast<float>(crowd.goals.membersOf(area)) / static_cast<float>(targets.cells().size());
        const float toll = fullAreaToll * crowd.trafficWeight() * std::min(share, 1.0F);
        targets.forEachInTile(tile, [&](Cell cell) {
            charges.tolls[offsetInTile(cell)] += toll * navGrid.cost(GridLayout::indexOf(cell));
        });
    }
}

/// Returns null if the field that the goal has would stay the same.
std::shared_ptr<const FlowField> makeSharedField(const CrowdState& crowd, GoalIndex goalIndex,
                                                 std::span<const Cell> starts, FlowFieldWorkshop::Tools& tools) {
    const Goal& goal = crowd.goals[goalIndex];
    const NavGrid& navGrid = *crowd.navGrids[goal.key.navGridIndex];
    const bool isGrowing = goal.sharedField && goal.staleness == Staleness::Fresh;
    const PooledVector<int> kept = isGrowing ? goal.sharedField->tiles() : PooledVector<int>();
    const CorridorSearch::Breadth breadth{
        // More agents need more room to pass each other.
        .rings = 1 + static_cast<int>(std::bit_width(static_cast<unsigned>(crowd.goals.membersOf(goalIndex)))) / 2,
        .minTiles = isGrowing && goal.growths >= growthsBeforeDoubling ? 2 * kept.size() : 0};
    const std::span<const int> tiles = tools.search.findForAll(crowd, navGrid, goal.targets, starts, kept, breadth);
    if (tiles.size() == kept.size())
        return nullptr;
    const PooledVector<GoalIndex> areas = crowdedAreasBesides(crowd.goals, goalIndex);
    return tools.builder.make(navGrid, tiles, goal.targets.cells(), [&](std::size_t place, TileCharges& charges) {
        chargeTile(crowd, navGrid, areas, tiles[place], charges);
    });
}

} // namespace

bool SharedFields::isFor(const CrowdState& crowd, const SolverAgent& agent) {
    if (!agent.seeksGoal() || !crowd.navGridOf(agent).isOpen(agent.index))
        return false;
    const Goal& goal = crowd.goals[agent.goalIndex];
    return goal.sharedField || goal.isStop || crowd.goals.membersOf(agent.goalIndex) >= minSharingMembers;
}

bool SharedFields::serves(const CrowdState& crowd, const SolverAgent& agent) {
    const Goal& goal = crowd.goals[agent.goalIndex];
    return goal.sharedField && goal.staleness == Staleness::Fresh && goal.sharedField->at(agent.cell) != unreached;
}

void SharedFields::provide(CrowdState& crowd, std::span<const AgentIndex> indices, FlowFieldWorkshop& workshop,
                           ThreadPool& pool) {
    Orders orders;
    for (const AgentIndex agentIndex : indices)
        if (const SolverAgent& agent = crowd.agents[agentIndex];
            !serves(crowd, agent) && (orders.contains(agent.goalIndex) || spendOn(crowd.goals[agent.goalIndex])))
            orders[agent.goalIndex].push_back(agent.cell);
    build(crowd, std::move(orders), workshop, pool);
}

PooledVector<AgentIndex> SharedFields::rebuildStale(CrowdState& crowd, FlowFieldWorkshop& workshop, ThreadPool& pool) {
    if (!crowd.hasStaleSharedFields)
        return {};
    PooledVector<GoalIndex> stale;
    for (GoalIndex goalIndex = 0; goalIndex < crowd.goals.size(); ++goalIndex)
        if (crowd.goals.membersOf(goalIndex) > 0 && crowd.goals[goalIndex].staleness != Staleness::Fresh)
            stale.push_back(goalIndex);
    crowd.hasStaleSharedFields = !stale.empty();
    sortBy(
        stale,
        [&](GoalIndex goalIndex) {
            return std::tuple(crowd.goals[goalIndex].staleness, -crowd.goals[goalIndex].fieldStep, -goalIndex);
        },
        Descending());
    Orders orders;
    for (const GoalIndex goalIndex : stale)
        if (spendOn(crowd.goals[goalIndex]))
            orders.try_emplace(goalIndex);
    return build(crowd, std::move(orders), workshop, pool);
}

void SharedFields::mark(CrowdState& crowd, FunctionRef<Staleness(const Goal&)> stalenessOf) {
    crowd.goals.dropSpare([&](const Goal& goal) { return stalenessOf(goal) != Staleness::Fresh; });
    for (GoalIndex goalIndex = 0; goalIndex < crowd.goals.size(); ++goalIndex)
        if (crowd.goals.membersOf(goalIndex) > 0 && crowd.goals[goalIndex].sharedField)
            if (const Staleness staleness = stalenessOf(crowd.goals[goalIndex]);
                staleness > crowd.goals[goalIndex].staleness) {
                crowd.goals.edit(goalIndex).staleness = staleness;
                crowd.hasStaleSharedFields = true;
            }
}

bool SharedFields::spendOn(const Goal& goal) {
    if (goal.staleness == Staleness::Fresh)
        return true;
    if (tilesLeft_ <= 0)
        return false;
    tilesLeft_ -= goal.sharedField->tileCount();
    return true;
}

PooledVector<AgentIndex> SharedFields::build(CrowdState& crowd, Orders orders, FlowFieldWorkshop& workshop,
                                             ThreadPool& pool) {
    PooledVector<AgentIndex> followers;
    if (std::ranges::any_of(orders, [&](const auto& order) { return crowd.goals[order.first].sharedField != nullptr; }))
        for (AgentIndex agentIndex = 0; agentIndex < crowd.size(); ++agentIndex) {
            const SolverAgent& agent = crowd.agents[agentIndex];
            const auto order = agent.followsSharedField ? orders.find(agent.goalIndex) : orders.end();
            if (order == orders.end())
                continue;
            followers.push_back(agentIndex);
            if (crowd.goals[agent.goalIndex].staleness != Staleness::Fresh)
                order->second.push_back(agent.cell);
        }

    const PooledVector<std::pair<GoalIndex, PooledVector<Cell>>> list(orders.begin(), orders.end());
    PooledVector<std::shared_ptr<const FlowField>> fields(list.size());
    workshop.forEach(crowd.layout, pool, list.size(), [&](std::size_t item, FlowFieldWorkshop::Tools& tools) {
        fields[item] = makeSharedField(crowd, list[item].first, list[item].second, tools);
    });
    for (std::size_t item = 0; item < list.size(); ++item) {
        if (!fields[item] && crowd.goals[list[item].first].staleness == Staleness::Fresh)
            continue;
        Goal& goal = crowd.goals.edit(list[item].first);
        goal.growths += goal.sharedField && goal.staleness == Staleness::Fresh ? 1 : 0;
        goal.sharedField = std::move(fields[item]);
        goal.staleness = Staleness::Fresh;
        goal.fieldStep = crowd.step;
    }
    for (const AgentIndex agentIndex : followers) {
        SolverAgent& agent = crowd.agents[agentIndex];
        agent.followsSharedField = serves(crowd, agent);
        if (agent.followsSharedField)
            crowd.resetBestCost(agent);
        else
            agent.staleness = Staleness::Lost;
    }
    return followers;
}

} // namespace waywright::detail::grid
