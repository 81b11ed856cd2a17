#include "debugger/debugger.h"

#include "debugger/debug_panel.h"

#include <QTabBar>

namespace waywright::editor {

Debugger::Debugger(OpenMap& open, const Reveal& reveal) {
    setObjectName("debugger");
    setDocumentMode(true);
    setFocusPolicy(Qt::TabFocus);
    tabBar()->setExpanding(false);
    tabBar()->setDrawBase(false);
    setMinimumHeight(150);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    for (const auto& [title, make] : {std::pair("Agent", &makeAgentPanel),
                                      {"Search", &makeSearchPanel},
                                      {"Compare", &makeComparePanel},
                                      {"Heat Maps", &makeHeatPanel},
                                      {"Plots", &makePlotsPanel},
                                      {"Breakpoints", &makeBreakpointsPanel},
                                      {"Checks", &makeChecksPanel}})
        addTab(make(open, reveal), title);
}

void Debugger::showPage(Page page) {
    setCurrentIndex(static_cast<int>(page));
    show();
}

} // namespace waywright::editor
