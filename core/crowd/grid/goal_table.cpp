#include "grid/goal_table.h"

namespace waywright::detail::grid {

bool Goal::seats(CellIndex cell) const {
    if (!gathering || !gathering->seats)
        return targets.contains(cell);
    const int rank = gathering->seats->rankOf(cell);
    return rank >= 0 && rank < gathering->rankLimits[gathering->seats->all()[rank].piece];
}

void Goal::forgetGround() {
    sharedField.reset();
    staleness = Staleness::Fresh;
    gathering.reset();
}

GoalIndex GoalTable::join(const GoalKey& key, FunctionRef<Targets()> findTargets) {
    const auto [found, isNew] = indices().try_emplace(key, unused_.empty() ? size() : unused_.back());
    const GoalIndex index = found->second;
    if (isNew) {
        if (index == size())
            entries_.emplace_back();
        else
            unused_.pop_back();
        entries_[index].goal = makePooled<Goal>(Goal{key, findTargets()});
    } else if (membersOf(index) == 0) {
        spareTiles_ -= (*this)[index].sharedField->tileCount();
    }
    ++entries_[index].members;
    return index;
}

void GoalTable::leave(GoalIndex index) {
    constexpr std::size_t maxSpareTiles = (96 << 20) / (tileCells * sizeof(float));
    if (--entries_[index].members > 0)
        return;
    const Goal& goal = (*this)[index];
    if (!goal.isStop || !goal.sharedField || spareTiles_ > maxSpareTiles)
        return drop(index);
    spareTiles_ += goal.sharedField->tileCount();
    if (goal.gathering)
        edit(index).gathering.reset();
}

void GoalTable::dropSpare(FunctionRef<bool(const Goal&)> shouldDrop) {
    for (GoalIndex index = 0; index < size(); ++index)
        if (const auto& [goal, members] = entries_[index]; goal && members == 0 && shouldDrop(*goal)) {
            spareTiles_ -= goal->sharedField->tileCount();
            drop(index);
        }
}

void GoalTable::countMemory(MemoryTally& memory) const {
    memory.add(entries_, unused_);
    for (const Entry& entry : entries_) {
        const Goal* goal = entry.goal.get();
        if (!goal)
            continue;
        memory.shared.emplace_back(goal, sizeof(Goal) + goal->targets.cells().size_bytes() + 3 * MemoryTally::overhead);
        if (goal->sharedField)
            memory.shared.emplace_back(goal->sharedField.get(), goal->sharedField->bytes() + 4 * MemoryTally::overhead);
        if (goal->gathering && goal->gathering->seats)
            memory.shared.emplace_back(goal->gathering->seats.get(), goal->gathering->seats->bytes());
    }
}

PooledMap<GoalKey, GoalIndex>& GoalTable::indices() const {
    return indices_.get([&] {
        PooledMap<GoalKey, GoalIndex> made;
        for (GoalIndex index = 0; index < size(); ++index)
            if (entries_[index].goal)
                made.emplace((*this)[index].key, index);
        return made;
    });
}

void GoalTable::drop(GoalIndex index) {
    indices().erase((*this)[index].key);
    entries_[index].goal.reset();
    unused_.push_back(index);
}

} // namespace waywright::detail::grid
