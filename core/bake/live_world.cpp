#include <waywright/bake/live_world.h>

#include "world_baker.h"

namespace waywright {

struct LiveWorld::State {
    std::shared_ptr<const detail::WorldData> latest;
};

LiveWorld::LiveWorld(const Map& map) : state_(std::make_unique<State>(State{detail::bakeWorld(map, true)})) {}
LiveWorld::LiveWorld(LiveWorld&&) noexcept = default;
LiveWorld& LiveWorld::operator=(LiveWorld&&) noexcept = default;
LiveWorld::~LiveWorld() = default;

World LiveWorld::snapshot() const {
    return World(state_->latest);
}

void LiveWorld::update(const Map& map) {
    state_->latest = detail::updateWorld(*state_->latest, map);
}

} // namespace waywright
