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

} // namespace waywright::editor
