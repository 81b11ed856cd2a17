#include "world/world_data.h"

namespace waywright::detail {

std::shared_ptr<WorldData> WorldData::of(const Map& map) {
    auto world = std::make_shared<WorldData>(WorldData{
        map, std::make_shared<Layout>(map), std::make_shared<Tariffs>(map), std::make_shared<IdIndex>(map.agents)});
    world->renewLandmarks();
    return world;
}

void WorldData::renewLandmarks() {
    landmarks = std::make_shared<std::vector<Lazy<Landmarks>>>(map.agentTypes.size());
}

} // namespace waywright::detail
