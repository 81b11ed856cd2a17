#pragma once

#include "panels/panel.h"

namespace waywright::editor {

/// Edits the crowd solver's settings, and shows the run's statistics and the selected agent.
class CrowdPanel : public Panel {
public:
    explicit CrowdPanel(OpenMap& openMap);

private:
    void addSolver();
    void addRun();
    /// Settings are part of the map, so a change can be undone and the command line runs as the editor does.
    void editSettings(const std::string& what, const std::function<void(SavedCrowdSettings&)>& change);
    void showSolver();
    void refresh(Change change) final;
    void showRun();
    void showSelection();

    QLabel* selection_ = nullptr;
    std::vector<std::pair<QDoubleSpinBox*, double CrowdSettings::*>> weights_;
    QComboBox* solver_ = nullptr;
    QComboBox* moves_ = nullptr;
    QDoubleSpinBox* seed_ = nullptr;
    QLabel* advice_ = nullptr;
    QTreeWidget* stats_ = nullptr;
    QLabel* problem_ = nullptr;
};

} // namespace waywright::editor
