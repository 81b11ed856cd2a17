#pragma once

#include "edits/references.h"

#include <unordered_set>

namespace waywright::editor {


/// Maps the ids of one list in the first of `states` to their ids in the last, by comparing successive states. Deleted
/// entities are left out, even if a new one has taken the id.
template <class List>
Renames followIds(std::span<const Map> states, List Map::*member) {
    Renames firstIds;
    for (const auto& thing : states.front().*member)
        firstIds.emplace(thing.id, thing.id);
    for (std::size_t step = 1; step < states.size(); ++step) {
        const List& old = states[step - 1].*member;
        const List& now = states[step].*member;
        if (old == now)
            continue;
        std::vector<std::size_t> changed;
        for (std::size_t index = 0; index < old.size(); ++index)
            if (index >= now.size() || old[index].id != now[index].id)
                changed.push_back(index);
        if (changed.size() == 1 && old.size() == now.size()) {
            if (auto renamed = firstIds.extract(old[changed[0]].id)) {
                renamed.key() = now[changed[0]].id;
                firstIds.insert(std::move(renamed));
            }
        } else if (!changed.empty()) {
            std::unordered_set<std::string_view> kept;
            for (const auto& thing : now)
                kept.insert(thing.id);
            std::erase_if(firstIds, [&](const auto& entry) { return !kept.contains(entry.first); });
        }
    }
    Renames lastIds;
    for (const auto& [last, first] : firstIds)
        lastIds.emplace(first, last);
    return lastIds;
}

Map followOrigins(std::span<const Map> states, Map map);

} // namespace waywright::editor
