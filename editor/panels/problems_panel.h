#pragma once

#include "panels/panel.h"

namespace waywright::editor {

/// Lists the problems that validation found. Clicking one shows its location and any quick fix.
class ProblemsPanel : public Panel {
public:
    ProblemsPanel(OpenMap& openMap, Reveal reveal);

private:
    void refresh(Change change) override;
    const Problem* current() const;
    std::optional<QuickFix> currentFix() const;
    void goToCurrent();
    void showFix();
    void fixCurrent();

    Reveal reveal_;
    QLabel* note_;
    QListWidget* list_;
    QPushButton* fix_;
};

} // namespace waywright::editor
