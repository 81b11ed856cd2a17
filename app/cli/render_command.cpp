#include "commands.h"
#include "console.h"
#include "picture/picture_file.h"

#include <waywright/bake/bake.h>
#include <waywright/base/text.h>
#include <waywright/draw/agent_layer.h>
#include <waywright/draw/fixtures.h>
#include <waywright/draw/ground_layer.h>
#include <waywright/draw/heat.h>
#include <waywright/draw/paths.h>
#include <waywright/draw/search.h>
#include <waywright/nav/navigator.h>
#include <waywright/survey/heat_map.h>

#include <algorithm>

namespace waywright::cli {
namespace {

struct RenderOptions {
    std::string input;
    std::string output;
    std::vector<std::string> overlays;
    std::string heat;
    std::optional<Place> from;
    std::optional<Place> to;
    PathQuery query{.snap = 0.5, .corridorWidth = 4};
    std::string mode = "fast";
    std::string check;
    std::optional<int> searchStep;
    std::optional<int> frame;
    int since = 0;
    std::string why;
    double storey = 0;
    std::optional<Place> corner;
    std::optional<Place> farCorner;
    int size = 1200;
    bool force = false;
};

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
    auto timeline = Timeline::start(*map, CrowdSettings::savedIn(*map).onAllCores());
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

/// Loads the input, runs the queries or simulation that the options ask for, and draws the result.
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

constexpr auto renderExamples = R"(A map's crowd is run if a frame, its density, traffic or waiting is asked for.

Examples:
  waywright render maps/harbour-town.wwmap town.png --overlay levels --overlay graph
  waywright render maps/doorway.wwmap way.svg --from 2,2 --to 20,9 --heat clearance
  waywright render jam.wwrun jam.png --frame 20 --heat waiting --why west-3)";

Result<> runRender(const RenderOptions& options) {
    if (Result<> named = editor::checkPictureName(options.output); !named)
        return named;
    if (options.size < 16 || options.size > editor::Picture::maxSide)
        return Error{.place = "--size",
                     .cause = "must be from 16 to its limit of " + std::to_string(editor::Picture::maxSide)};
    if (options.corner.has_value() != options.farCorner.has_value())
        return Error{.cause = "--corner and --far-corner go together"};
    WriteGuard guard = WriteGuard().force(options.force).protect(options.input);
    if (Result<> checked = guard.check({{options.output, OutputKind::Picture}}); !checked)
        return checked;
    const auto picture = composePicture(options, guard);
    return picture ? editor::savePicture(*picture, options.output, guard) : picture.error();
}

} // namespace

void addRenderCommand(Command program) {
    const auto options = std::make_shared<RenderOptions>();
    const Command command =
        program.add("render", "Draw a map, an overlay, a path or a frame to PNG or SVG", renderExamples);
    command.argument("INPUT", options->input, "A map in any readable format, or a .wwrun");
    command.argument("OUTPUT", options->output, "A .png or .svg file");
    command.option("--overlay", "NAME", options->overlays,
                   "grid, triangles, levels, graph, groups or density; may be repeated");
    command.choice("--heat", options->heat, {heatKindNames.begin(), heatKindNames.end()},
                   "A map of the whole; cost and reach need --from");
    addPlaceOption(command, "--from", options->from, "The start of a path");
    addPlaceOption(command, "--to", options->to, "Its goal");
    addTravellerOptions(command, options->query.who, options->query.time);
    command.choice("--mode", options->mode, {"fast", "shortest", "grid"}, "The path's mode (default fast)");
    command.option("--lock", "ID", options->query.lock, "Closes a portal, lot or object for the path; may be repeated");
    command.option("--check", "ID", options->check, "Take the path from a saved check");
    command.option("--search-step", "N", options->searchStep, "Draw the path's search after this many steps");
    command.option("--frame", "N", options->frame, "The frame of the run (default: the last)");
    command.option("--since", "N", options->since, "The frame from which traffic and waiting count (default 0)");
    command.option("--why", "AGENT", options->why, "Add an agent's trail, corridor, weighed moves and jam");
    command.signedOption("--storey", "N", options->storey, "Cut buildings away at this storey (default 0)");
    addPlaceOption(command, "--corner", options->corner, "Show only the part from here...");
    addPlaceOption(command, "--far-corner", options->farCorner, "...to here");
    command.option("--size", "PIXELS", options->size, "The length of the longer side (default 1200)");
    addForceFlag(command, options->force);
    command.onRun([options] { return runRender(*options); });
}

} // namespace waywright::cli
