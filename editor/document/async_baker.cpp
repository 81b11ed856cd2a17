#include "document/async_baker.h"

#include <utility>

namespace waywright::editor {
namespace {

MeshStats sumOfStats(const World& world, std::size_t agentType, std::span<const SurfaceIndex> surfaces) {
    MeshStats sum;
    for (const SurfaceIndex surface : surfaces) {
        const MeshStats stats = world.mesh(surface, agentType).stats();
        sum.triangles += stats.triangles;
        sum.corridors += stats.corridors;
        sum.groups += stats.groups;
        sum.bytes += stats.bytes;
        for (std::size_t level = 0; level < sum.levels.size(); ++level)
            sum.levels[level] += stats.levels[level];
    }
    return sum;
}

} // namespace

void AsyncBaker::request(Map map, std::size_t agentType, std::vector<SurfaceIndex> surfaces) {
    worker_.submit([this, map = std::move(map), agentType, surfaces = std::move(surfaces)](Progress& progress) -> Task {
        const Stopwatch stopwatch;
        // Move the world out while it changes, so that after an exception the next bake starts from scratch.
        std::optional<LiveWorld> live = std::exchange(live_, std::nullopt);
        if (live)
            live->update(map);
        else
            live.emplace(map);
        live->settle();
        BakeResult baked{live->snapshot(), agentType};
        live_ = std::move(live);
        if (!surfaces.empty() && !progress.cancelled())
            baked.stats = sumOfStats(baked.world, agentType, surfaces);
        baked.seconds = stopwatch.seconds();
        return [this, baked] {
            const bool sameMap = latest_ && latest_->world.map() == baked.world.map();
            const double seconds = sameMap ? latest_->seconds : baked.seconds;
            latest_ = baked;
            latest_->seconds = seconds;
            onBaked_();
        };
    });
}

} // namespace waywright::editor
