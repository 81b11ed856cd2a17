#include "edits/agents.h"
#include "edits/shapes.h"
#include "panels/panels.h"
#include "shell/commands.h"
#include "shell/dialogs.h"
#include "shell/main_window.h"

namespace waywright::editor {
namespace {

/// Registers the editing commands, one menu section at a time.
class EditCommands {
public:
    EditCommands(ActionRegistry& actions, MainWindow& window) : actions_(actions), window_(window) {}

    void addHistory() {
        actions_.beginSection("Edit", "history");
        add(
            {"undo", "&Undo", {"Ctrl+Z"}},
            [&window = window_](MapPage& page) {
                window.showStatus({});
                page.open().document().undo();
            },
            [](const OpenMap& open) { return open.document().nextUndo() != nullptr; });
        add(
            {"redo", "&Redo", {"Ctrl+Shift+Z", "Ctrl+Y"}}, [](MapPage& page) { page.open().document().redo(); },
            [](const OpenMap& open) { return open.document().nextRedo() != nullptr; });
    }

    void addClipboard() {
        Clipboard& clipboard = window_.clipboard();
        actions_.beginSection("Edit", "clipboard");
        add(
            {"cut", "Cu&t", {"Ctrl+X"}}, [&clipboard](MapPage& page) { return cutSelection(page.open(), clipboard); },
            hasSelection);
        add(
            {"copy", "&Copy", {"Ctrl+C"}}, [&clipboard](MapPage& page) { clipboard = copySelection(page.open()); },
            hasSelection);
        add(
            {"paste", "&Paste", {"Ctrl+V"}, "Things land under the pointer. Cells become the brush's stamp."},
            [&clipboard](MapPage& page) {
                page.tools().choose(clipboard.stamp ? brushTool : selectTool);
                return paste(page.open(), clipboard, page.canvas().focusPoint());
            },
            [&clipboard](const OpenMap&) { return clipboard.stamp || !clipboard.entities.empty(); });
        add(
            {"duplicate", "Dupl&icate", {"Ctrl+D"}}, [](MapPage& page) { return duplicateSelection(page.open()); },
            hasThings);
        MainWindow& window = window_;
        actions_.add({"delete",
                      "&Delete",
                      {"Del", "Backspace"},
                      "Deletes the selection, or takes back the last click of a drawing.",
                      [&window] {
                          if (!window.page().tools().stepBack())
                              window.report(deleteSelection(window.page().open()));
                      }});
    }

    void addSelecting() {
        MainWindow& window = window_;
        actions_.beginSection("Edit", "selection");
        add({"select-all", "Select &All", {"Ctrl+A"}, "All cells with a grid tool, else all things."},
            [](MapPage& page) { selectAll(page.open(), page.tools().tool().family != ToolFamily::Terrain); });
        add(
            {"invert", "I&nvert Cell Selection", {"Ctrl+I"}}, [](MapPage& page) { invertCells(page.open()); },
            hasCells);
        actions_.add({"confirm",
                      "&Finish Drawing",
                      {"Return", "Enter"},
                      {},
                      [&window] { window.page().tools().confirm(); },
                      {},
                      [&window] { return window.page().tools().inGesture(); }});
        actions_.add({"cancel",
                      "Cancel &or Deselect",
                      {"Esc"},
                      "Cancels a gesture, else drops the stamp, else deselects, else leaves the lot.",
                      [&window] {
                          if (!window.page().tools().cancel())
                              stepOut(window.page().open());
                          window.page().takeFocus();
                      }});
        add(
            {"clear-probe", "Clear Pro&be", {"Shift+Q"}},
            [](MapPage& page) {
                page.open().set(&ProbeSettings::from, {});
                page.open().set(&ProbeSettings::to, {});
                page.open().set(&ProbeSettings::via, {});
                page.open().set(&ProbeSettings::moreGoals, {});
                page.open().set(&ProbeSettings::tolls, {});
            },
            [](const OpenMap& open) { return open.probeSettings().from.has_value(); });
        add(
            {"clear-goals", "Clear &Goals and Patrols", {}, "Of the selected agents and spawners."},
            [](MapPage& page) {
                Map map = page.open().map();
                editAgentsAndSpawners(map, page.open().selection().chosen, [](auto& walker) {
                    setGoal(walker, std::nullopt);
                    walker.behaviour.reset();
                });
                return page.open().document().edit("Clear Goals", std::move(map));
            },
            hasThings);
    }

    void addTransforms() {
        using enum Reorientation;
        actions_.beginSection("Edit/Flip and Rotate", "arrange");
        for (const auto& [id, text, key, how] : {std::tuple("flip-across", "Flip Horizontally", "X", FlipHorizontal),
                                                 {"flip-down", "Flip Vertically", "Y", FlipVertical},
                                                 {"turn-right", "Rotate Right", "Z", RotateRight},
                                                 {"turn-left", "Rotate Left", "Shift+Z", RotateLeft}})
            add(
                {id, text, {key}, "The stamp in hand, or the selection."},
                [operation = how](MapPage& page) {
                    const Tool* tool = &page.tools().tool();
                    return reorient(page.open(), operation,
                                    tool->family == ToolFamily::Terrain && tool != &cellSelectTool &&
                                        tool != &wandTool);
                },
                [](const OpenMap& open) { return open.toolSettings().stamp || hasSelection(open); });
        actions_.beginSection("Edit/Nudge", "arrange");
        for (const auto& [key, by] :
             {std::pair<QString, Cell>("Left", {-1, 0}), {"Right", {1, 0}}, {"Up", {0, -1}}, {"Down", {0, 1}}})
            add(
                {"nudge-" + key.toLower(), "Nudge " + key, {"Alt+" + key}},
                [step = by](MapPage& page) { return nudgeSelection(page.open(), step); }, hasThings);
        actions_.beginSection("Edit/Order of Shapes", "arrange");
        for (const auto& [id, text, key, how] : {std::tuple("to-top", "Bring to Front", "Ctrl+Shift+]", Restack::ToTop),
                                                 {"forward", "Bring Forward", "Ctrl+]", Restack::Up},
                                                 {"backward", "Send Backward", "Ctrl+[", Restack::Down},
                                                 {"to-bottom", "Send to Back", "Ctrl+Shift+[", Restack::ToBottom}})
            add(
                {id, text, {key}},
                [operation = how](MapPage& page) {
                    return page.open().document().edit(
                        "Reorder Shapes", restackShapes(page.open().map(), page.open().selection().chosen, operation));
                },
                hasThings);
    }

    void addMapMenu() {
        actions_.beginSection("Map", "size");
        add({"resize", "&Resize…", {}, "Add or cut cells at the edges."}, [](MapPage& page) {
            const auto& cells = page.open().map().world().cells;
            const auto range = askForResize(&page, cells.width(), cells.height());
            return range ? resizeWorld(page.open(), "Resize Map", *range) : Result<>();
        });
        add(
            {"crop", "&Crop to Selection"},
            [](MapPage& page) {
                return resizeWorld(page.open(), "Crop Map", CellRange(page.open().selectedCells()->bounds));
            },
            [](const OpenMap& open) { return hasCells(open) && open.selectedCells()->isOn(open.map().world()); });
        actions_.beginSection("Map", "lots");
        const auto hasBuilding = [](const OpenMap& open) { return currentBuilding(open).has_value(); };
        add(
            {"add-floor", "Add &Floor", {"Ctrl+Shift+F"}, "Over the selected lot."},
            [](MapPage& page) { return addStorey(page.open(), 1); }, hasBuilding);
        add(
            {"add-basement", "Add &Basement", {}, "Under the selected lot."},
            [](MapPage& page) { return addStorey(page.open(), -1); }, hasBuilding);
        actions_.beginSection("Map", "lists");
        add({"terrains", "&Terrains and Costs…"}, [](MapPage& page) { editTerrains(&page, page.open()); });
        add({"agent-types", "&Agent Types…"}, [](MapPage& page) { editAgentTypes(&page, page.open()); });
    }

private:
    static bool hasThings(const OpenMap& open) { return !open.selection().chosen.empty(); }
    static bool hasCells(const OpenMap& open) { return open.selectedCells() != nullptr; }

    /// Adds a command that first cancels any gesture. If `run` returns an error, the status bar shows it.
    template <class Run>
    void add(Command command, Run run, const std::function<bool(const OpenMap&)>& isEnabled = {}) {
        MainWindow& window = window_;
        command.run = [&window, run] {
            window.page().tools().cancel();
            if constexpr (std::is_void_v<std::invoke_result_t<Run, MapPage&>>)
                run(window.page());
            else
                window.report(run(window.page()));
        };
        if (isEnabled)
            command.isEnabled = [&window, isEnabled] { return isEnabled(window.page().open()); };
        actions_.add(std::move(command));
    }

    ActionRegistry& actions_;
    MainWindow& window_;
};

} // namespace

void addEditCommands(ActionRegistry& actions, MainWindow& window) {
    EditCommands commands(actions, window);
    commands.addHistory();
    commands.addClipboard();
    commands.addSelecting();
    commands.addTransforms();
    commands.addMapMenu();
}

} // namespace waywright::editor
