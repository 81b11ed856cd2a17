#include "document/async_bake.h"

#include <waywright/bake/bake.h>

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

std::vector<Verdict> runChecks(const World& world, bool ofPaths, const Progress& progress) {
    std::vector<Verdict> verdicts;
    for (const Check& check : world.map().checks)
        if (check.isOfPath() == ofPaths && !progress.cancelled())
            verdicts.push_back(judge(world, check, &progress));
    return verdicts;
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
        live->settle(/*onDemand=*/true);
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

void AsyncValidator::request(const World& world) {
    if (std::exchange(requested_, world.map()) == world.map())
        return;
    worker_.cancel();
    worker_.submit([this, world](Progress& progress) -> Task {
        return [this, world, found = validate(world, progress), verdicts = runChecks(world, true, progress)] {
            if (!found)
                return;
            problems_ = *found;
            validated_ = world.map();
            verdicts_.clear();
            if (verdicts.size() < world.map().checks.size())
                runCrowdChecks(world);
            addVerdicts(verdicts);
        };
    });
}

void AsyncValidator::runCrowdChecks(const World& world) {
    worker_.submit([this, map = world.map()](Progress& progress) -> Task {
        // Bake from scratch, as the command line does, because a simulation depends on the exact triangulation.
        return [this, verdicts = runChecks(bakeOnDemand(map), false, progress)] { addVerdicts(verdicts); };
    });
}

void AsyncValidator::addVerdicts(const std::vector<Verdict>& verdicts) {
    auto place = problems_.begin();
    for (const Verdict& verdict : verdicts) {
        verdicts_.push_back(verdict);
        if (!verdict.passed)
            place = std::next(problems_.insert(place, problemOf(verdict)));
    }
    onFound_();
}

void AsyncValidator::stop() {
    requested_.reset();
    worker_.cancel();
}

} // namespace waywright::editor
