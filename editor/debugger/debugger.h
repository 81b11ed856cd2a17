#pragma once

#include "panels/panel.h"

#include <QTabWidget>

namespace waywright::editor {

/// The debugger's tab widget, under the timeline.
class Debugger : public QTabWidget {
public:
    enum class Page { Agent, Search, Compare, Heat, Plots, Breakpoints, Checks };

    Debugger(OpenMap& open, const Reveal& reveal);

    void showPage(Page page);
};

/// Creates the playback controls under the map.
QWidget* makeTimelineBar(OpenMap& open, const std::function<void()>& toggleDebugger);

} // namespace waywright::editor
