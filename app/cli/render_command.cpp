#include "commands.h"
#include "console.h"
#include "query_options.h"
#include "render_scene.h"

#include <waywright/survey/heat_map.h>

namespace waywright::cli {
namespace {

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
