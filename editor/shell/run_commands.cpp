#include "shell/commands.h"
#include "shell/main_window.h"

namespace waywright::editor {
namespace {

void addTimelineCommands(ActionRegistry& actions, MainWindow& window) {
    const auto playback = [&window]() -> Playback& { return window.page().open().playback(); };
    const auto addNeedingRun = [&](Command command) {
        command.isEnabled = [=] { return playback().started(); };
        actions.add(std::move(command));
    };
    actions.beginSection("Run", "run");
    actions.add(
        {"play", "Play", {"F5"}, "Run or pause the agents.", [=] { playback().setPlaying(!playback().playing()); }});
    actions.add({"step", "Step", {"F6", "."}, "Go on one frame.", [=] { playback().step(); }});
    addNeedingRun({"reset", "Reset", {"Shift+F5"}, "Drop the run, and put the agents back at their starts.", [=] {
                       playback().reset();
                   }});
    actions.beginSection("Run", "timeline");
    addNeedingRun({"step-back", "Step Back", {"Shift+F6", ","}, "Go back one frame.", [=] { playback().step(-1); }});
    addNeedingRun(
        {"rewind", "First Frame", {"Home"}, "Wind back to the start, and keep the run.", [=] { playback().seek(0); }});
    addNeedingRun(
        {"to-end", "Last Frame", {"End"}, "Go to the last recorded frame.", [=] { playback().seek(INT64_MAX); }});
    actions.add({"next-event", "Next Event", {"F8", ">"}, "Jump to the next event of the timeline's kind.", [=] {
                     playback().jump(false);
                 }});
    addNeedingRun({"previous-event", "Previous Event", {"Shift+F8", "<"}, "Jump to the event before.", [=] {
                       playback().jump(true);
                   }});
}

void addDebuggerCommands(ActionRegistry& actions, MainWindow& window) {
    actions.beginSection("Run", "debugger");
    actions.add({"debugger",
                 "Debugger",
                 {"F7"},
                 "Show or hide the pages under the timeline.",
                 [&] { window.page().toggleDebugger(); },
                 [&] { return !window.page().debugger().isHidden(); }});
    const auto stepSearch = [&window](int steps) {
        OpenMap& open = window.page().open();
        window.page().debugger().showPage(Debugger::Page::Search);
        if (open.search().trace())
            open.search().goTo(static_cast<std::int64_t>(open.search().step()) + steps);
        else
            open.traceProbe(open.probedQuery().mode);
    };
    actions.add({"search-on", "Step the Search", {"F9"}, "Go through the probe's search, one step at a time.", [=] {
                     stepSearch(1);
                 }});
    actions.add({"search-back", "Step the Search Back", {"Shift+F9"}, "Go back one step of the search.", [=] {
                     stepSearch(-1);
                 }});
    for (const auto& [id, text, page] : {std::tuple("show-compare", "Compare Paths", Debugger::Page::Compare),
                                         {"show-heat", "Heat Maps", Debugger::Page::Heat},
                                         {"show-plots", "Plots of the Run", Debugger::Page::Plots},
                                         {"show-breakpoints", "Breakpoints", Debugger::Page::Breakpoints},
                                         {"show-checks", "Saved Checks", Debugger::Page::Checks}})
        actions.add({id, text, {}, "Open this page of the debugger.", [&window, shown = page] {
                         window.page().debugger().showPage(shown);
                     }});
}

} // namespace

void addRunCommands(ActionRegistry& actions, MainWindow& window) {
    addTimelineCommands(actions, window);
    addDebuggerCommands(actions, window);
}

} // namespace waywright::editor
