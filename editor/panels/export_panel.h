#pragma once

#include "panels/panel.h"

class QCheckBox;

namespace waywright::editor {

/// Chooses the export that is drawn over the map, and lists its losses. Clicking a loss shows its location.
class ExportPanel : public Panel {
public:
    ExportPanel(OpenMap& openMap, Reveal reveal);

private:
    void refresh(Change change) override;
    void showChoices();
    void showLosses();
    void choose(const ExportTarget& target);
    void goToCurrent();

    Reveal reveal_;
    std::vector<ExportTarget> choices_;
    QCheckBox* shown_;
    QComboBox* choice_;
    QLabel* note_ = nullptr;
    QListWidget* losses_;
};

} // namespace waywright::editor
