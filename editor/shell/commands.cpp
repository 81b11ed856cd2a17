#include "shell/commands.h"

#include "panels/panel.h"
#include "shell/dialogs.h"
#include "shell/main_window.h"
#include "shell/theme.h"
#include "shell/tracing/backgrounds.h"

namespace waywright::editor {
namespace {

void addFileCommands(ActionRegistry& actions, MainWindow& window) {
    MapFiles& files = window.files();
    actions.beginSection("File", "open");
    actions.add(
        worksWithoutMap({"new", "&New…", {"Ctrl+N"}, "Start an empty map in a new tab.", [&] { files.newMap(); }}));
    actions.add(worksWithoutMap({"open", "&Open…", {"Ctrl+O"}, "Open or import a map.", [&] { files.openMap(); }}));
    actions.beginSection("File/Open Example", "open");
    for (const Example& example : examples)
        actions.add(worksWithoutMap(
            {QString("example-") + example.id, example.title, {}, example.shows, [&] { files.openExample(example); }}));
    actions.beginSection("File", "save");
    actions.add({"save", "&Save", {"Ctrl+S"}, "Write the map as .wwmap.", [&] { files.save(); }});
    actions.add({"save-as", "Save &As…", {"Ctrl+Shift+S"}, "Save under another name.", [&] { files.saveAs(); }});
    actions.add({.id = "reload",
                 .text = "Reload from Disk",
                 .keys = {"Ctrl+Alt+R"},
                 .tip = "Take the map that the file holds now. Undo brings yours back.",
                 .run = [&] { files.reload(); },
                 .isEnabled = [&] { return window.page().open().document().canReload(); }});
    actions.beginSection("File", "import");
    const auto hasSource = [&] { return !window.page().open().map().sources.empty(); };
    actions.add({.id = "import",
                 .text = "&Import…",
                 .keys = {"Ctrl+Shift+O"},
                 .tip = "Make a map from a Tiled or LDtk file, an image or a CSV file.",
                 .run = [&] { files.importMap(); },
                 .needsMap = false});
    actions.add({"import-into",
                 "Import into This &Map…",
                 {},
                 "Take this map's cells, or its heights, from another tool's file.",
                 [&] { files.exchange().importIntoMap(); }});
    actions.add({.id = "import-settings",
                 .text = "Import Settin&gs…",
                 .tip = "Change what the source's layers become.",
                 .run = [&] { files.exchange().changeMapping(); },
                 .isEnabled = hasSource});
    actions.add({.id = "import-again",
                 .text = "Import Again",
                 .keys = {"Ctrl+Alt+I"},
                 .tip = "Catch up with the source, and keep your edits.",
                 .run = [&] { files.exchange().importAgain(); },
                 .isEnabled = hasSource});
    actions.beginSection("File", "export");
    actions.add({"export", "&Export…", {"Ctrl+E"}, "Write the map for a game, an engine or another tool.", [&] {
                     files.exchange().exportMap();
                 }});
    actions.add({"export-again", "E&xport Again", {"Ctrl+Alt+E"}, "Write each export that the map remembers.", [&] {
                     files.exchange().exportAgain();
                 }});
    actions.add({.id = "exportStatistics",
                 .text = "Export Run S&tatistics…",
                 .keys = {"Ctrl+Shift+E"},
                 .tip = "Write each agent's journey so far, as CSV or JSON.",
                 .run = [&] { files.exportStatistics(); },
                 .isEnabled = [&] { return window.page().open().playback().started(); }});
    actions.add({.id = "save-run",
                 .text = "Save &Run…",
                 .keys = {"Ctrl+Shift+R"},
                 .tip = "Save the run with its map and edits, to replay here or by the command line.",
                 .run = [&] { files.saveRun(); },
                 .isEnabled = [&] { return window.page().open().playback().started(); }});
    actions.beginSection("File", "close");
    actions.add({"close", "&Close", {"Ctrl+W"}, "Close this map's tab.", [&] { window.closePage(window.page()); }});
    actions.add(worksWithoutMap({"quit", "&Quit", {"Ctrl+Q"}, "Close every map and leave.", [&] { window.close(); }}));
}

void addToolCommands(ActionRegistry& actions, MainWindow& window) {
    for (const std::vector<const Tool*>& tools : toolGroups) {
        actions.beginSection("Tools", toQt(tools.front()->id));
        for (const Tool* tool : tools)
            actions.add({toQt(tool->id),
                         toQt(tool->name),
                         {toQt(tool->key)},
                         toQt(tool->hint),
                         [=, &window] { window.page().tools().choose(*tool); },
                         [=, &window] { return &window.page().tools().tool() == tool; }});
    }
    const auto resize = [&window](int by) {
        OpenMap& open = window.page().open();
        const Tool* tool = &window.page().tools().tool();
        const auto size = tool == &raiseTool || tool == &smoothTool || tool == &levelTool
                              ? &ToolSettings::heightBrushSize
                              : &ToolSettings::brushSize;
        open.set(size, std::clamp(open.toolSettings().*size + by, 1, 64));
    };
    actions.beginSection("Tools", "size");
    actions.add({"smaller-brush", "Smaller Brush", {"["}, {}, [=] { resize(-1); }});
    actions.add({"larger-brush", "Larger Brush", {"]"}, {}, [=] { resize(1); }});
}

void addOverlayCommands(ActionRegistry& actions, MainWindow& window) {
    using draw::Overlays;
    const auto add = [&](const char* id, const char* text, const char* key, const char* tip, bool Overlays::*shown,
                         bool Overlays::*exclusive = nullptr) {
        const auto toggle = [=, &window] {
            Overlays overlays = window.page().open().view().overlays;
            overlays.*shown = !(overlays.*shown);
            if (exclusive)
                overlays.*exclusive = false;
            window.page().open().set(&ViewOptions::overlays, overlays);
        };
        actions.add(
            {id, text, {key}, tip, toggle, [=, &window] { return window.page().open().view().overlays.*shown; }});
    };
    actions.beginSection("View", "zoom");
    add("grid", "Grid", "Ctrl+G", "Lines between cells, when zoomed in.", &Overlays::grid);
    actions.add(
        {.id = "art",
         .text = "Source Art",
         .keys = {"6"},
         .tip = "The art of the file that the map was imported from.",
         .run = [&window] { window.page().open().set(&ViewOptions::showsArt, !window.page().open().view().showsArt); },
         .isChecked = [&window] { return window.page().open().view().showsArt; },
         .isEnabled = [&window] { return !window.page().open().map().sources.empty(); }});
    actions.beginSection("View", "overlays");
    add("triangles", "Triangles", "1", "The mesh of open ground and its constrained edges.", &Overlays::triangles);
    // Levels and groups both colour the triangles, so only one can show.
    add("levels", "Levels", "2", "TRA* levels: dead ends, corridors and junctions.", &Overlays::levels,
        &Overlays::groups);
    add("graph", "Graph", "3", "The junction graph, with the choke of each corridor.", &Overlays::graph);
    add("groups", "Groups", "4", "Ground that is connected has one colour.", &Overlays::groups, &Overlays::levels);
    add("density", "Density", "5", "The cost that agents add to the cells round them.", &Overlays::density);
    const auto showsExport = [&window] { return window.page().open().view().showsExport; };
    const auto toggleExport = [=, &window] {
        window.page().open().set(&ViewOptions::showsExport, !showsExport());
        if (showsExport())
            window.docks().reveal("export");
    };
    actions.add({"show-export",
                 "Exported Mesh",
                 {"7"},
                 "The polygons and links that an engine gets.",
                 toggleExport,
                 showsExport});
}

void addViewCommands(ActionRegistry& actions, MainWindow& window) {
    actions.beginSection("View", "zoom");
    actions.add({"zoom-in", "Zoom &In", {"Ctrl++", "Ctrl+="}, {}, [&] { window.page().canvas().zoomBy(1.5); }});
    actions.add({"zoom-out", "Zoom &Out", {"Ctrl+-"}, {}, [&] { window.page().canvas().zoomBy(1 / 1.5); }});
    actions.add({"fit", "&Fit Map", {"Ctrl+/"}, "Ctrl+wheel zooms. Middle-drag or Space-drag pans.", [&] {
                     window.page().canvas().fit();
                     window.page().scene().fit();
                 }});
    const auto addStorey = [&](const char* id, const char* text, const char* key, int by) {
        const auto next = [=, &window] { return window.page().open().posedMap().storey() + by; };
        actions.add({.id = id,
                     .text = text,
                     .keys = {key},
                     .run = [=, &window] { window.page().open().set(&ViewOptions::storey, next()); },
                     .isEnabled =
                         [=, &window] {
                             const draw::PosedMap& posedMap = window.page().open().posedMap();
                             return next() >= posedMap.lowestStorey() && next() <= posedMap.highestStorey();
                         }});
    };
    actions.beginSection("View", "storeys");
    addStorey("storey-up", "Storey &Up", "PgUp", 1);
    addStorey("storey-down", "Storey &Down", "PgDown", -1);
    const auto addViewMode = [&](const char* id, const char* text, const char* key, ViewMode viewMode) {
        actions.add(
            {id,
             text,
             {key},
             viewMode == ViewMode::Only2D ? "" : "In 3D, right-drag orbits, middle-drag pans and the wheel zooms.",
             [=, &window] { window.page().setViewMode(viewMode); },
             [=, &window] { return window.page().viewMode() == viewMode; }});
    };
    actions.beginSection("View", "views");
    addViewMode("view-2d", "&2D", "F2", ViewMode::Only2D);
    addViewMode("view-both", "2D &Beside 3D", "F3", ViewMode::Split);
    addViewMode("view-3d", "&3D", "F4", ViewMode::Only3D);
    actions.add({"follow",
                 "Follow &Agent",
                 {"Shift+F"},
                 "Keep the selected agent in the middle of the 3D view.",
                 [&] { window.page().scene().setFollowing(!window.page().scene().isFollowing()); },
                 [&] { return window.page().scene().isFollowing(); },
                 [&] { return window.page().viewMode() != ViewMode::Only2D; }});
}

void addWindowCommands(ActionRegistry& actions, MainWindow& window) {
    window.docks().addCommands(actions);
    actions.add(worksWithoutMap(
        {"light-theme",
         "&Light Theme",
         {},
         "Light or dark colours.",
         [&] {
             saveTheme(window.settings(), savedTheme(window.settings()) == Theme::Dark ? Theme::Light : Theme::Dark);
             applyTheme(savedTheme(window.settings()));
         },
         [&] { return savedTheme(window.settings()) == Theme::Light; }}));
    actions.beginSection("Window", "tabs");
    actions.add({"next-map", "&Next Map", {"Ctrl+Tab", "Ctrl+PgDown"}, "Go to the tab on the right.", [&] {
                     window.cycleTabs(1);
                 }});
    actions.add({"previous-map", "&Previous Map", {"Ctrl+Shift+Tab", "Ctrl+PgUp"}, "Go to the tab on the left.", [&] {
                     window.cycleTabs(-1);
                 }});
}

void addHelpCommands(ActionRegistry& actions, MainWindow& window) {
    actions.beginSection("Help", "commands");
    actions.add(worksWithoutMap(
        {"palette", "&Find a Command…", {"Ctrl+Shift+P", "Ctrl+K"}, "Run any command by its name.", [&] {
             showCommandPalette(window, actions);
         }}));
    actions.add(worksWithoutMap({"shortcuts", "&Keyboard Shortcuts…", {"F1"}, "See and change every key.", [&] {
                                     editShortcuts(window, actions);
                                 }}));
}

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

void addCommands(ActionRegistry& actions, MainWindow& window) {
    addFileCommands(actions, window);
    addEditCommands(actions, window);
    addBackgroundCommands(actions, window);
    addToolCommands(actions, window);
    addViewCommands(actions, window);
    addOverlayCommands(actions, window);
    addTimelineCommands(actions, window);
    addDebuggerCommands(actions, window);
    addWindowCommands(actions, window);
    addHelpCommands(actions, window);
}

} // namespace waywright::editor
