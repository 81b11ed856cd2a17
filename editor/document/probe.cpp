#include "document/probe.h"

namespace waywright::editor {

void Probe::ask(const World& world, const ProbeQuestion& question, double time) {
    worker_.submit([this, world, question, time]() -> Task {
        return [this, answer = solve(world, question, time)] {
            answer_ = answer;
            onAnswer_();
        };
    });
}

ProbeAnswer Probe::solve(const World& world, const ProbeQuestion& question, double time) {
    ProbeAnswer answer;
    if (!question.from || !question.to || question.agentType >= world.map().agentTypes.size())
        return answer;
    PathQuery query{.from = *question.from,
                    .to = *question.to,
                    .who = {world.map().agentTypes[question.agentType].id, question.radius},
                    .lock = question.lock,
                    .time = time};
    for (const PathMode mode : question.modes) {
        query.mode = mode;
        // The first run builds whatever the world had put off and gives the corridor. The second is timed as a game
        // would meet it, with each mode doing the same work.
        query.corridorWidth = answer.paths.empty() ? question.corridorWidth : 0;
        Result<> asked = navigator_.findPath(world, query, path_);
        TimedPath timed{mode, path_};
        query.corridorWidth = 0;
        const Stopwatch stopwatch;
        if (asked)
            asked = navigator_.findPath(world, query, path_);
        timed.seconds = stopwatch.seconds();
        if (asked)
            answer.paths.push_back(std::move(timed));
        else
            answer.error = asked.error().message();
    }
    return answer;
}

std::vector<CostPart> splitCost(const Map& map, const Path& path) {
    std::vector<CostPart> parts;
    for (const TerrainShare& share : path.terrains)
        if (share.terrain < map.terrains.size())
            parts.push_back({map.terrains[share.terrain].id, share.terrain, share.length, share.cost});
    std::ranges::stable_sort(parts, std::greater{}, &CostPart::cost);
    for (const Leg& leg : path.legs)
        if (!leg.portal.empty())
            parts.push_back({leg.portal, std::nullopt, 0, leg.portalCost});
    return parts;
}

} // namespace waywright::editor
