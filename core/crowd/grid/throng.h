#pragma once

#include "derived.h"
#include "stamp_field.h"
#include "traffic.h"
#include "walker.h"

namespace waywright::detail::grid {

/// The agents on their ground, with the fields that follow from them.
class Throng {
public:
    /// What the agents' positions add up to.
    struct Presence {
        std::vector<AgentIndex> occupants;
        StampField density;  ///< Of all agents and soft obstacles.
        StampField standing; ///< Of the soft obstacles, and of the agents that are parked or held up.
    };

    Lattice lattice;
    std::vector<std::shared_ptr<Ground>> grounds; ///< One for each way of moving that is in use.
    std::vector<Walker> walkers;
    double reach = 0;
    float densityWeight = 0; ///< b / a, since all costs are kept in units of a.
    std::uint64_t seed = 0;
    std::int64_t step = 0; ///< How many have begun.

    AgentIndex size() const { return static_cast<AgentIndex>(walkers.size()); }
    const Ground& groundOf(const Walker& walker) const { return *grounds[walker.ground]; }
    /// Traffic is only a forecast, so it never weighs more than it does at b = a.
    float trafficWeight() const { return std::min(densityWeight, 1.0F); }
    /// What is left of the agent's way from a cell near it.
    float costOnFrom(const Walker& walker, Cell cell) const;

    /// Whoever changes what these follow from keeps them up to date, or forgets them. Ask before the change.
    Presence& presence() const {
        return presence_.get([&] { return makePresence(); });
    }
    Traffic& traffic() const {
        return traffic_.get([&] { return makeTraffic(); });
    }
    void forgetPresence() { presence_.forget(); }

    /// Drops every guide.
    void setLattice(const Lattice& next);
    /// Returns where one has come or gone.
    std::vector<Vec2> setSoftObstacles(std::vector<Vec2> obstacles);

    void add(const Walker& walker);
    void remove(AgentIndex agent);
    /// Moves the agent one cell. All of a step's moves must be made before anyone looks at the occupants.
    void shift(AgentIndex agent, int direction);
    /// Returns who had stepped into the cell that it goes back to, if anyone. That one must be taken back too.
    AgentIndex takeBackMove(AgentIndex agent);
    void setStanding(Walker& walker, bool isStanding);
    void setDestination(Walker& walker, Index destination);
    /// Makes the cell that an agent with no goal is in its destination.
    void settle(Walker& walker);
    void dropGuide(Walker& walker);
    /// The walker must have none.
    void giveGuide(Walker& walker, std::shared_ptr<const Guide> guide);
    /// Takes the part of its route that the agent has passed out of the traffic.
    void trimRoute(Walker& walker);

private:
    Presence makePresence() const;
    Traffic makeTraffic() const;

    std::vector<Vec2> softObstacles_; ///< In cells.
    Derived<Presence> presence_;
    Derived<Traffic> traffic_;
};

} // namespace waywright::detail::grid
