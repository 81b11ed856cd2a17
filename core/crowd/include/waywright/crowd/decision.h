#pragma once

#include <waywright/navmesh/world.h>

#include <string>
#include <vector>

namespace waywright {

/// One move that an agent weighed. Costs carry their weights, a and b.
struct WeighedMove {
    std::string name; ///< Such as "north-east" or "wait".
    Location to;
    double distance = 0;   ///< Of the move itself, by its terrain.
    double density = 0;    ///< Of the place that it leads to, without the agent's own.
    double manners = 0;    ///< For going against the traffic, turning, and pushing another aside.
    double onward = 0;     ///< From there to the goal. Infinite if the agent knows no way on.
    std::string blockedBy; ///< The agent, obstacle or portal that denies it this move.
    bool isChosen = false;

    double total() const { return distance + density + manners + onward; }
};

/// How an agent comes to its next move.
struct Decision {
    std::vector<WeighedMove> moves; ///< The one that it likes best first.
    std::string remark;             ///< Sentences on what else bears on the move.
};

} // namespace waywright
