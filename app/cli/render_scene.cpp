#include "render_scene.h"

#include "console.h"

#include <waywright/bake/bake.h>
#include <waywright/base/text.h>
#include <waywright/check/saved_checks.h>
#include <waywright/draw/agent_layer.h>
#include <waywright/draw/fixtures.h>
#include <waywright/draw/ground_layer.h>
#include <waywright/draw/heat.h>
#include <waywright/draw/paths.h>
#include <waywright/draw/search.h>
#include <waywright/nav/navigator.h>

#include <algorithm>

namespace waywright::cli {
namespace {

template <class Enum, class Names>
Enum chosen(const Names& names, std::string_view name) {
    return static_cast<Enum>(std::ranges::find(names, name) - names.begin());
}

Result<draw::Overlays> overlaysOf(const std::vector<std::string>& names) {
    using draw::Overlays;
    const std::map<std::string_view, bool Overlays::*> flags{
        {"grid", &Overlays::grid},   {"triangles", &Overlays::triangles}, {"levels", &Overlays::levels},
        {"graph", &Overlays::graph}, {"groups", &Overlays::groups},       {"density", &Overlays::density}};
    Overlays overlays;
    for (const std::string& name : names) {
        if (!flags.contains(name))
            return Error{.place = "--overlay",
                         .cause =
                             "expected grid, triangles, levels, graph, groups or density, but found " + inQuotes(name)};
        overlays.*flags.at(name) = true;
    }
    return overlays;
}

/// Returns the run, positioned at the chosen frame, or nothing if the options need no run.
Result<std::optional<Timeline>> runFor(const RenderOptions& options, const std::optional<Map>& map, bool needsRun) {
    if (!map) {
        auto run = openRun(options.input, options.frame);
        if (!run)
            return run.error();
        if (const auto diverged = run->timeline.divergence())
            warn(options.input + ": first diverges at frame " + std::to_string(*diverged));
        return std::optional(std::move(run->timeline));
    }
    if (!needsRun)
        return std::optional<Timeline>();
    constexpr int maxSteps = 5000;
    auto timeline = Timeline::start(*map, CrowdSettings::savedIn(*map));
    if (!timeline)
        return inFile(options.input, timeline.error());
    while (options.frame ? timeline->frame() < *options.frame
                         : timeline->frame() < maxSteps && !timeline->crowd().allArrived())
        timeline->step();
    return std::optional(*std::move(timeline));
}

/// Builds the picture layer by layer: ground, heat map, agents, then the path or its search.
class PictureBuilder {
public:
    PictureBuilder(const RenderOptions& options, const Map& map, const Timeline* run, draw::Overlays overlays)
        : options_(options), run_(run), world_(bakeOnDemand(map)), overlays_(overlays), query_(options.query) {
        query_.mode = chosen<PathMode>(pathModeNames, options.mode);
        query_.time = run ? run->crowd().seconds() : query_.time;
        query_.corridorWidth *= map.world().cellSize;
        query_.from = options.from.value_or(Place{});
        query_.to = options.to.value_or(Place{});
    }

    Result<editor::Picture> compose() {
        for (const auto part : {&PictureBuilder::useSavedCheck, &PictureBuilder::drawMap, &PictureBuilder::drawHeat,
                                &PictureBuilder::drawAgentLayer, &PictureBuilder::drawPath})
            if (const Result<> done = (this->*part)(); !done)
                return done.error();
        return std::move(picture_);
    }

private:
    bool hasStart() const { return options_.from || !options_.check.empty(); }
    bool hasPath() const { return hasStart() && (options_.to || !options_.check.empty()); }
    void addToLegend(const std::vector<draw::LegendEntry>& entries) {
        std::ranges::copy(entries, std::back_inserter(picture_.legend));
    }

    Result<> useSavedCheck() {
        if (options_.check.empty())
            return {};
        const auto check = indexOfId(world_.map().checks, options_.check);
        if (!check || !world_.map().checks[*check].isOfPath())
            return Error{.place = "--check", .cause = "there is no check of a path called " + inQuotes(options_.check)};
        query_ = queryOf(world_.map().checks[*check]);
        query_.mode = query_.mode == PathMode::Exists ? PathMode::Fast : query_.mode;
        return {};
    }

    Result<> drawMap() {
        const auto type = world_.findAgentType(query_.who.agent);
        if (!type)
            return Error{.place = "--agent", .cause = "there is no agent type or agent " + inQuotes(query_.who.agent)};
        type_ = *type;
        posedMap_ = std::make_shared<draw::PosedMap>(world_.map(), query_.time,
                                                     static_cast<int>(std::clamp(options_.storey, -1e6, 1e6)));
        const Box whole = posedMap_->bounds();
        const Box box = options_.corner && options_.farCorner
                            ? Box::around(posedMap_->toWorld(*options_.corner), posedMap_->toWorld(*options_.farCorner))
                            : whole.grown(std::max(whole.size().x, whole.size().y) / 100);
        const double pixel = std::max(box.size().x, box.size().y) / options_.size;
        if (!(pixel > 1e-9 && std::min(box.size().x, box.size().y) >= pixel))
            return Error{.place = "--corner", .cause = "the part to show is less than a pixel across"};
        picture_.viewport = {box, pixel};
        for (const draw::Surfaces which : {draw::Surfaces::Still, draw::Surfaces::Moving})
            draw::drawGround(picture_.list, {posedMap_, world_, type_, overlays_}, which, picture_.viewport);
        addToLegend(draw::legendOf(overlays_, std::nullopt));
        return {};
    }

    Result<> drawHeat() {
        if (options_.heat.empty())
            return {};
        const auto kind = chosen<HeatKind>(heatKindNames, options_.heat);
        if (!isOfRun(kind) && kind != HeatKind::Clearance && !hasStart())
            return Error{.place = "--heat", .cause = "a map of " + options_.heat + " needs --from"};
        Progress progress;
        const Result<HeatMap> heat = isOfRun(kind) ? run_->mapRun(kind, options_.since, run_->frame())
                                                   : mapGround(kind, world_, query_, progress);
        if (!heat)
            return heat.error();
        draw::drawHeat(picture_.list, *posedMap_, *heat, picture_.viewport);
        addToLegend(draw::legendOf(*heat));
        return {};
    }

    Result<> drawAgentLayer() {
        auto& [viewport, list, legend] = picture_;
        const auto frame =
            run_ ? std::optional(draw::CrowdFrame::capture(run_->crowd(), options_.why, overlays_.density))
                 : std::nullopt;
        const auto story = run_ ? run_->storyOf(options_.why) : std::nullopt;
        if (!story && !options_.why.empty())
            return Error{.place = "--why", .cause = "there is no agent " + inQuotes(options_.why) + " at this frame"};
        draw::LockContext access{query_.who.agent.empty() ? world_.map().agentTypes.front().id : query_.who.agent,
                                 query_.lock};
        if (run_)
            std::ranges::copy(run_->crowd().lockedPortals(), std::back_inserter(access.locked));
        draw::drawAgentLayer(list, *posedMap_,
                             {&world_, access, options_.why, frame ? &*frame : nullptr, story ? &*story : nullptr},
                             viewport);
        return {};
    }

    Result<> drawPath() {
        if (!hasPath() && (options_.to || options_.searchStep))
            return Error{.cause = "a path needs both --from and --to, or --check"};
        auto& [viewport, list, legend] = picture_;
        const double radius = query_.who.radius.value_or(world_.map().agentTypes[type_].radius);
        if (hasPath()) {
            Path path;
            SearchTrace trace;
            if (Result<> found = Navigator().tracePath(world_, query_, path, trace); !found)
                return found;
            if (options_.searchStep) {
                const std::size_t count = std::min<std::size_t>(*options_.searchStep, trace.size());
                draw::drawSearch(list, *posedMap_, trace, count, viewport);
                addToLegend(draw::legendOf(trace));
                if (count > 0)
                    print("step " + std::to_string(count) + " of " + std::to_string(trace.size()) + ": " +
                          trace.describe(count - 1));
            } else {
                draw::drawCorridor(list, *posedMap_, path);
                draw::drawPath(list, *posedMap_, path, draw::strokeOf(query_.mode));
                draw::drawPathNotes(list, *posedMap_, path, radius, viewport);
                legend.push_back(draw::legendOf(query_.mode));
                legend.back().text += ", " + std::string(nameOf(path.status)) + ", cost " + formatNumber(path.cost, 2);
            }
            draw::drawPathEnd(list, *posedMap_, query_.to, draw::PathEnd::Goal, radius, viewport);
        }
        if (hasStart())
            draw::drawPathEnd(list, *posedMap_, query_.from, draw::PathEnd::Start, radius, viewport);
        return {};
    }

    const RenderOptions& options_;
    const Timeline* run_;
    World world_;
    draw::Overlays overlays_;
    PathQuery query_;
    std::size_t type_ = 0;
    std::shared_ptr<const draw::PosedMap> posedMap_;
    editor::Picture picture_;
};

} // namespace

Result<editor::Picture> composePicture(const RenderOptions& options, WriteGuard& guard) {
    const auto overlays = overlaysOf(options.overlays);
    if (!overlays)
        return overlays.error();
    std::optional<Map> map;
    if (extensionOf(options.input) != recordingExtension) {
        auto opened = openMap(options.input);
        if (!opened)
            return opened.error();
        map = *std::move(opened);
        if (const Result<> checked = guard.protect(*map).check({{options.output, OutputKind::Picture}}); !checked)
            return checked.error();
    }
    const bool isHeatOfRun = !options.heat.empty() && isOfRun(chosen<HeatKind>(heatKindNames, options.heat));
    const auto run = runFor(options, map, options.frame || overlays->density || isHeatOfRun || !options.why.empty());
    if (!run)
        return run.error();
    const Timeline* const timeline = *run ? &**run : nullptr;
    auto picture =
        PictureBuilder(options, timeline ? timeline->map() : map.value_or(Map{}), timeline, *overlays).compose();
    return picture ? std::move(picture) : inFile(options.input, picture.error());
}

} // namespace waywright::cli
