#pragma once

#include <waywright/navmesh/world.h>

#include <string>
#include <vector>

namespace waywright {

/// One move that an agent considered. The costs include their weights, a and b.
struct WeighedMove {
    std::string name; ///< Such as "north-east" or "wait".
    Location to;
    double distance = 0;   ///< The cost of the move itself, by its terrain.
    double density = 0;    ///< The density at `to`, without the agent's own.
    double manners = 0;    ///< Penalties for going against traffic, turning and pushing.
    double onward = 0;     ///< The cost from `to` to the goal. Infinite if no path is known.
    std::string blockedBy; ///< The id of the agent, obstacle or portal that prevents this move.
    bool isChosen = false;

    double total() const { return distance + density + manners + onward; }
};

/// An explanation of an agent's next move.
struct Decision {
    std::vector<WeighedMove> moves; ///< The most preferred comes first.
    std::string remark;             ///< Sentences on what else affects the move.
};

} // namespace waywright
