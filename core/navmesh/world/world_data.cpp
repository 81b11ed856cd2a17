#include <waywright/map/map_index.h>
#include <waywright/navmesh/seams.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

std::shared_ptr<WorldData> WorldData::of(const Map& map) {
    auto world = std::make_shared<WorldData>(
        WorldData{map, WorldLayout::of(map), std::make_shared<CostTable>(map), std::make_shared<IdIndex>(map.agents)});
    world->renewLandmarks();
    world->renewSeams();
    return world;
}

Result<> WorldData::checkChangeTo(const Map& after) const {
    const auto countReferencesTo = [&](SurfaceIndex surface) {
        return layout->surfaces[surface].children.size() + layout->portalsOn(surface).size();
    };
    return checkChange(map, after, {layout->surfaceIds, layout->portalIds, layout->cells, countReferencesTo});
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
