#pragma once

#include "panels/panel.h"

namespace waywright::editor {

/// New agents, the solver's settings and how the run is going.
class CrowdPanel : public Panel {
public:
    explicit CrowdPanel(OpenMap& openMap);

private:
    void addSolver();
    void refresh(Change change) final;
    void showRun();
    void showSelection();

    QComboBox* newType_ = nullptr;
    QLabel* selection_ = nullptr;
    std::vector<std::pair<QDoubleSpinBox*, double CrowdSettings::*>> weights_;
    QTreeWidget* stats_ = nullptr;
    QLabel* problem_ = nullptr;
};

} // namespace waywright::editor
