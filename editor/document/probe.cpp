#include "document/probe.h"

namespace waywright::editor {
namespace {

ProbeAnswer solve(Navigator& navigator, const World& world, const ProbeQuestion& question, double time) {
    ProbeAnswer answer;
    if (!question.from || !question.to || question.agentType >= world.map().agentTypes.size())
        return answer;
    PathQuery query = question.queryIn(world.map(), time);
    if (question.via && !question.modes.empty())
        if (auto detour = weighDetour(navigator, world, query, *question.via))
            answer.detour = *std::move(detour);
    Path path;
    for (const PathMode mode : question.modes) {
        query.mode = mode;
        // The first query builds any lazily built data and gives the corridor. The second is timed, without a corridor,
        // so that all modes do the same work as they would in a game.
        query.corridorWidth = answer.paths.empty() ? question.corridorWidth : 0;
        Result<> asked = navigator.findPath(world, query, path);
        TimedPath timed{mode, path};
        query.corridorWidth = 0;
        const Stopwatch stopwatch;
        if (asked)
            asked = navigator.findPath(world, query, path);
        timed.seconds = stopwatch.seconds();
        if (asked)
            answer.paths.push_back(std::move(timed));
        else
            answer.error = asked.error().message();
    }
    return answer;
}

} // namespace

PathQuery ProbeQuestion::queryIn(const Map& map, double time) const {
    return {.from = from.value_or(Place{}),
            .to = to.value_or(Place{}),
            .who = {map.agentTypes[std::min(agentType, map.agentTypes.size() - 1)].id, radius},
            .mode = modes.empty() ? PathMode::Fast : *modes.begin(),
            .snap = snap,
            .lock = lock,
            .time = time,
            .corridorWidth = 0};
}

void Probe::ask(const World& world, const ProbeQuestion& question, double time) {
    ProbeQuestion onMesh = question;
    ProbeQuestion onGrid = question;
    onGrid.modes.clear();
    if (onMesh.modes.erase(PathMode::Grid) > 0)
        onGrid.modes.insert(PathMode::Grid);
    if (!onMesh.modes.empty())
        onGrid.via.reset();
    submit(mesh_, world, onMesh, time);
    submit(grid_, world, onGrid, time);
}

void Probe::submit(Lane& lane, const World& world, const ProbeQuestion& question, double time) {
    lane.worker.submit([this, &lane, world, question, time]() -> Task {
        return [this, &lane, answer = solve(lane.navigator, world, question, time)] {
            lane.answer = answer;
            answer_ = mesh_.answer;
            answer_.paths.insert(answer_.paths.end(), grid_.answer.paths.begin(), grid_.answer.paths.end());
            if (!answer_.detour)
                answer_.detour = grid_.answer.detour;
            if (answer_.error.empty())
                answer_.error = grid_.answer.error;
            onAnswer_();
        };
    });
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
