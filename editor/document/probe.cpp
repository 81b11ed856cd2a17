#include "document/probe.h"

namespace waywright::editor {
namespace {

void comparePaths(Navigator& navigator, const World& world, const ProbeSettings& settings, PathQuery query,
                  ProbeResult& result) {
    if (settings.via && !settings.modes.empty())
        if (auto detour = weighDetour(navigator, world, query, *settings.via))
            result.detour = *std::move(detour);
    Path path;
    for (const PathMode mode : settings.modes) {
        query.mode = mode;
        // The first query builds any lazily built data and gives the corridor. The second is timed, without a corridor,
        // so that all modes do the same work as they would in a game.
        query.corridorWidth = result.paths.empty() ? settings.corridorWidth : 0;
        Result<> queried = navigator.findPath(world, query, path);
        TimedPath timed{mode, path};
        query.corridorWidth = 0;
        const Stopwatch stopwatch;
        if (queried)
            queried = navigator.findPath(world, query, path);
        timed.seconds = stopwatch.seconds();
        if (queried)
            result.paths.push_back(std::move(timed));
        else
            result.error = queried.error().message();
    }
}

Result<> slideToward(Navigator& navigator, const World& world, const PathQuery& query, ProbeResult& result) {
    const auto start = world.locate(query.from, query.time);
    if (!start)
        return Error{.cause = "The start is off the map."};
    const auto surface = world.findSurface(query.to.surface);
    const Vec2 inWorld = surface ? world.toWorld(*surface, query.time).apply(query.to.at) : query.to.at;
    result.slideStart = *start;
    return navigator.slide(world, query.who, *start, world.toWorld(start->surface, query.time).unapply(inWorld),
                           result.slide.emplace(), query.time);
}

ProbeResult runProbe(Navigator& navigator, const World& world, const ProbeSettings& settings, double time) {
    ProbeResult result;
    if (!settings.isLaid() || settings.agentType >= world.map().agentTypes.size())
        return result;
    PathQuery query = settings.queryIn(world.map(), time);
    Result<> done;
    switch (settings.kind) {
    case ProbeKind::Path:
        comparePaths(navigator, world, settings, query, result);
        break;
    case ProbeKind::Reach: {
        const auto reach = std::make_shared<Reach>();
        done = navigator.findReach(world, query, settings.maxCost, *reach);
        result.reach = reach;
        result.maxCost = settings.maxCost;
        break;
    }
    case ProbeKind::Flee:
        query.corridorWidth = settings.corridorWidth;
        done = navigator.findFleePath(world, query, settings.maxCost, result.paths.emplace_back().path);
        break;
    case ProbeKind::Slide:
        done = slideToward(navigator, world, query, result);
        break;
    }
    return done ? result : ProbeResult{.error = done.error().message()};
}

} // namespace

PathQuery ProbeSettings::queryIn(const Map& map, double time) const {
    PathQuery query{.from = from.value_or(Place{}),
                    .to = to.value_or(Place{}),
                    .who = {map.agentTypes[std::min(agentType, map.agentTypes.size() - 1)].id, radius, costs},
                    .mode = modes.empty() || kind != ProbeKind::Path ? PathMode::Fast : *modes.begin(),
                    .snap = snap,
                    .lock = lock,
                    .time = time,
                    .corridorWidth = 0};
    for (const Place& toll : tolls)
        query.tolls.push_back({toll.surface, toll.at, tollRadius, tollCost});
    if (takesGoals()) {
        query.goalTag = goalTag;
        query.goals = moreGoals;
        if (usesTo() && !moreGoals.empty())
            query.goals.insert(query.goals.begin(), query.to);
    }
    return query;
}

void ProbeSettings::keepWhatIsIn(const Map& map) {
    std::erase_if(costs, [&](const TerrainCost& each) { return !indexOfId(map.terrains, each.terrain); });
    for (std::vector<Place>* places : {&moreGoals, &tolls})
        std::erase_if(*places, [&](const Place& each) {
            return !each.surface.empty() && !indexOfId(map.surfaces, each.surface);
        });
    if (!goalTag.empty() &&
        std::ranges::none_of(map.markers, [&](const Marker& each) { return each.data.hasTag(goalTag); }))
        goalTag.clear();
}

void Probe::request(const World& world, const ProbeSettings& settings, double time) {
    ProbeSettings onMesh = settings;
    ProbeSettings onGrid = settings;
    onGrid.modes.clear();
    if (onMesh.modes.erase(PathMode::Grid) > 0)
        onGrid.modes.insert(PathMode::Grid);
    if (!onMesh.modes.empty())
        onGrid.via.reset();
    if (settings.kind != ProbeKind::Path)
        onGrid = {};
    submit(mesh_, world, onMesh, time);
    submit(grid_, world, onGrid, time);
}

void Probe::submit(ProbeWorker& probeWorker, const World& world, const ProbeSettings& settings, double time) {
    probeWorker.worker.submit([this, &probeWorker, world, settings, time]() -> Task {
        return [this, &probeWorker, result = runProbe(probeWorker.navigator, world, settings, time)] {
            probeWorker.result = result;
            result_ = mesh_.result;
            result_.paths.insert(result_.paths.end(), grid_.result.paths.begin(), grid_.result.paths.end());
            if (!result_.detour)
                result_.detour = grid_.result.detour;
            if (result_.error.empty())
                result_.error = grid_.result.error;
            onResult_();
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
