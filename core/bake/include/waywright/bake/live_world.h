#pragma once

#include <waywright/nav/world.h>

namespace waywright {

/// Keeps navigation data up to date with a changing map. One thread at a time may change it; its snapshots go to any.
class LiveWorld {
public:
    explicit LiveWorld(const Map& map);
    LiveWorld(LiveWorld&&) noexcept;
    LiveWorld& operator=(LiveWorld&&) noexcept;
    ~LiveWorld();

    World snapshot() const;

    /// Catches up with another state of the map, which must pass checkStructure(), rebuilding only what differs.
    void update(const Map& map);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace waywright
