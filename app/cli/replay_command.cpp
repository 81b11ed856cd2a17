#include "commands.h"
#include "console.h"

#include <waywright/base/text.h>

#include <cmath>

namespace waywright::cli {
namespace {

struct ReplayOptions {
    std::string run;
    std::optional<int> frame;
    std::string agent;
    bool events = false;
    bool json = false;
};

constexpr auto replayExamples =
    R"(The run is simulated again and held against its record. If a frame differs, the exit code is 1.

Examples:
  waywright simulate maps/doorway.wwmap --record jam.wwrun
  waywright replay jam.wwrun
  waywright replay jam.wwrun --frame 20 --why west-3)";

void writeStory(JsonWriter& json, const AgentStory& story, const Crowd& crowd) {
    const auto& [surface, at] = story.agent.location;
    json.beginObject().field("id", story.agent.id).field("state", nameOf(story.agent.state));
    json.field("surface", crowd.world().map().surfaces[surface].id)
        .field("at", at)
        .field("blockedBy", story.agent.blockedBy);
    json.field("lengthLeft", story.way.length).field("remark", story.decision.remark).key("moves").beginArray();
    for (const WeighedMove& move : story.decision.moves) {
        json.beginObject()
            .field("name", move.name)
            .field("to", move.to.at)
            .field("distance", move.distance)
            .field("density", move.density);
        json.field("manners", move.manners)
            .field("onward", move.onward)
            .field("blockedBy", move.blockedBy)
            .field("chosen", move.isChosen)
            .end();
    }
    json.end().key("jam").beginArray();
    for (const Wait& wait : story.jam) {
        const CrowdAgent& agent = crowd.agents()[wait.agent];
        json.beginObject()
            .field("agent", agent.id)
            .field("waitsFor", agent.blockedBy)
            .field("inCircle", wait.isInCircle)
            .end();
    }
    json.end().end();
}

void printStory(const AgentStory& story, const Crowd& crowd) {
    print(inQuotes(story.agent.id) + " at frame " + std::to_string(crowd.steps()) + ": " +
          std::string(nameOf(story.agent.state)) + " at " + describe(story.agent.location.at) + ", with " +
          formatNumber(story.way.length, 2) + " to go. " + story.decision.remark);
    for (const WeighedMove& move : story.decision.moves)
        print((move.isChosen ? "  > " : "    ") + move.name + ": distance " + formatNumber(move.distance, 2) +
              ", density " + formatNumber(move.density, 2) + ", manners " + formatNumber(move.manners, 2) +
              (std::isfinite(move.onward) ? ", onward " + formatNumber(move.onward, 2) : ", no way on") +
              (move.blockedBy.empty() ? "" : ", blocked by " + inQuotes(move.blockedBy)));
    for (const Wait& wait : story.jam)
        print("  " + describe(wait, crowd.agents()));
}

void printJson(const RecordedRun& run, const std::vector<RunEvent>& events, const std::optional<AgentStory>& story) {
    const Timeline& timeline = run.timeline;
    JsonWriter json;
    json.beginObject()
        .field("lastFrame", timeline.lastFrame())
        .field("edits", timeline.edits().size())
        .field("cutOff", run.isCutOff)
        .key("divergedAt");
    if (const auto frame = timeline.divergence())
        json.value(*frame);
    else
        json.raw("null");
    json.key("events").beginArray();
    for (const RunEvent& event : events)
        json.beginObject()
            .field("frame", event.frame)
            .field("kind", runEventNames.at(static_cast<std::size_t>(event.kind)))
            .field("agent", event.agent)
            .field("other", event.other)
            .end();
    json.end();
    if (story)
        writeStory(json.key("why"), *story, timeline.crowd());
    print(json.end().text());
}

ExitCode runReplay(const ReplayOptions& options) {
    const auto run = openRun(options.run, options.frame);
    if (!run)
        return reportError(run.error());
    const Timeline& timeline = run->timeline;
    const auto story = options.agent.empty() ? std::nullopt : timeline.storyOf(options.agent);
    if (!story && !options.agent.empty())
        return reportError(
            {options.run, "--why",
             "there is no agent " + inQuotes(options.agent) + " at frame " + std::to_string(timeline.frame())});
    const auto events = options.events || story ? timeline.events(0, timeline.frame(), {.agent = options.agent})
                                                : std::vector<RunEvent>();
    const auto diverged = timeline.divergence();
    if (options.json) {
        printJson(*run, events, story);
    } else {
        for (const RunEvent& event : events)
            print("frame " + std::to_string(event.frame) + ": " + inQuotes(event.agent) + " " + event.deed());
        if (story)
            printStory(*story, timeline.crowd());
        print(options.run +
              (diverged ? ": first diverges at frame " + std::to_string(*diverged) + " of "
                        : ": replays as recorded, up to frame ") +
              std::to_string(timeline.lastFrame()));
        if (diverged)
            print(
                "  Its map, settings and edits are whole. From that frame on, agents move as this release moves them.");
    }
    return diverged ? ExitCode::CheckFailed : ExitCode::Ran;
}

} // namespace

void addReplayCommand(Command program) {
    const auto options = std::make_shared<ReplayOptions>();
    const Command command = program.add("replay", "Run a recording again, and say where it diverges", replayExamples);
    command.argument("RUN", options->run, "A .wwrun file");
    command.option("--frame", "N", options->frame, "The frame to look at (default: the last)");
    command.option("--why", "AGENT", options->agent,
                   "Tell an agent's history, the moves that it weighs and whom it waits for");
    command.flag("--events", options->events, "List the events up to the frame");
    command.flag("--json", options->json, "Print JSON");
    command.onRunWithExitCode([options] { return runReplay(*options); });
}

} // namespace waywright::cli
