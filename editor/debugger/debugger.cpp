#include "debugger/debugger.h"

#include "debugger/debug_panel.h"

#include <QTabBar>

#include <cassert>

namespace waywright::editor {

Debugger::Debugger(OpenMap& open, const Reveal& reveal) {
    setObjectName("debugger");
    setDocumentMode(true);
    setFocusPolicy(Qt::TabFocus);
    tabBar()->setExpanding(false);
    tabBar()->setDrawBase(false);
    setMinimumHeight(150);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    addTab(makeAgentPanel(open, reveal), "Agent");
    addTab(makeSearchPanel(open), "Search");
    addTab(makeComparePanel(open), "Compare");
    addTab(makeHeatPanel(open), "Heat Maps");
    addTab(makePlotsPanel(open), "Plots");
    addTab(makeBreakpointsPanel(open), "Breakpoints");
    addTab(makeChecksPanel(open), "Checks");
    assert(count() == static_cast<int>(Page::Checks) + 1);
}

void Debugger::showPage(Page page) {
    setCurrentIndex(static_cast<int>(page));
    show();
}

} // namespace waywright::editor
