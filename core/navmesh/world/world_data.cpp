#include <waywright/navmesh/seams.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

std::shared_ptr<WorldData> WorldData::of(const Map& map) {
    auto world =
        std::make_shared<WorldData>(WorldData{map, std::make_shared<WorldLayout>(map), std::make_shared<CostTable>(map),
                                              std::make_shared<IdIndex>(map.agents)});
    world->renewLandmarks();
    world->renewSeams();
    return world;
}

void WorldData::renewLandmarks() {
    landmarks = std::make_shared<std::vector<Lazy<Landmarks>>>(map.agentTypes.size());
}

void WorldData::renewSeams() {
    lazySeams = std::make_shared<Lazy<Seams>>();
}

const Seams& WorldData::seams() const {
    return lazySeams->get([this] { return std::make_shared<Seams>(*this); });
}

} // namespace waywright::detail
