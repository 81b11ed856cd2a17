#pragma once

#include "grid/flow_field.h"
#include "grid/seats.h"
#include "lazy_cache.h"
#include "solver.h"

#include <tuple>

namespace waywright::detail::grid {

/// An index into the GoalTable.
using GoalIndex = std::int32_t;
inline constexpr GoalIndex noGoal = -1;

/// All that decides where an agent has arrived. Agents with equal keys are members of one goal.
struct GoalKey {
    int x = 0; ///< With `y`, the goal's cell, which may be off the grid.
    int y = 0;
    std::uint16_t navGridIndex = 0;
    bool isElsewhere = false; ///< The goal is on another surface, and the cell is the one below it.
    double arrivalDistance = 0;
    std::string area;

    Cell cell() const { return {x, y}; }
    auto fields() const { return std::tie(x, y, navGridIndex, isElsewhere, arrivalDistance, area); }
    bool operator<(const GoalKey& other) const { return fields() < other.fields(); }
};

/// The state of a goal at which agents have got in each other's way.
struct Gathering {
    std::shared_ptr<const Seats> seats; ///< Null until they are found, and after the ground has changed.
    /// For each piece of the seats, the rank under which members have arrived. It is never under the targets' count.
    PooledVector<int> rankLimits;
    int seated = 0;
    int members = 0; ///< The goal's members when the limits were set.

    int mostSeated = 0;
    int contestedSteps = 0; ///< Steps since that record in which it has vied with other groups for seats.
    int concededLimit = 0;  ///< The least rank limit. It rises when the group fails to close up among those others.
};

struct Goal {
    GoalKey key;
    Targets targets;     ///< The open terrain on which any member has arrived.
    bool isStop = false; ///< A behaviour leads here, so it will be wanted again.

    std::shared_ptr<const FlowField> sharedField;
    Staleness staleness = Staleness::Fresh; ///< Of the shared field.
    int growths = 0;                        ///< How often the shared field has had to take in more tiles.
    std::int64_t fieldStep = 0;             ///< The step in which it was built.

    std::optional<Gathering> gathering;

    /// Whether a member on this cell has arrived.
    bool seats(CellIndex cell) const;
    /// Drops the shared field and the gathering. No member may still follow the field.
    void forgetGround();
};

/// The goals that agents have. Each is copied on write, so clones share those that stay the same.
class GoalTable {
public:
    /// Indices are under this. One that is not in use has no members and no shared field.
    GoalIndex size() const { return static_cast<GoalIndex>(entries_.size()); }
    const Goal& operator[](GoalIndex index) const { return *entries_[index].goal; }
    Goal& edit(GoalIndex index) { return unshare(entries_[index].goal); }
    int membersOf(GoalIndex index) const { return entries_[index].members; }

    /// Adds a member to the goal with this key. If there is none, `findTargets` is called to make it.
    GoalIndex join(const GoalKey& key, FunctionRef<Targets()> findTargets);
    /// A goal goes with its last member, unless it is a stop whose shared field there is room to keep.
    void leave(GoalIndex index);
    /// Drops the goals without members for which `shouldDrop(const Goal&)` holds.
    void dropSpare(FunctionRef<bool(const Goal&)> shouldDrop);

    void countMemory(MemoryTally& memory) const;

    /// After reading, call restore().
    void transferWith(Archive& archive, FunctionRef<void(Goal&)> transferOne);
    /// Takes the number of members of each goal. Returns false if the table that was read cannot be right.
    bool restore(std::span<const int> members);

private:
    struct Entry {
        std::shared_ptr<Goal> goal; ///< Null while the index is not in use.
        int members = 0;
    };

    PooledMap<GoalKey, GoalIndex>& indices() const;
    void drop(GoalIndex index);

    PooledVector<Entry> entries_;
    PooledVector<GoalIndex> unused_;
    std::size_t spareTiles_ = 0; ///< The size of the shared fields of goals without members.
    LazyCache<PooledMap<GoalKey, GoalIndex>> indices_;
};

} // namespace waywright::detail::grid
