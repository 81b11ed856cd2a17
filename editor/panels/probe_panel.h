#pragma once

#include "panels/panel.h"

namespace waywright::editor {

/// The probe's question, and its answers side by side.
class ProbePanel : public Panel {
public:
    explicit ProbePanel(OpenMap& openMap);

private:
    void addQuestion();
    void addModes();
    void addLocks();

    void refresh(Change change) final;
    void listLocks();
    void showQuestion();
    void showModes();
    void showVerdict();
    void showCosts();

    QComboBox* agentType_ = nullptr;
    QDoubleSpinBox* radius_ = nullptr;
    QDoubleSpinBox* corridorWidth_ = nullptr;
    QDoubleSpinBox* snap_ = nullptr;
    QDoubleSpinBox* time_ = nullptr; ///< Null if nothing moves.
    QTreeWidget* modes_ = nullptr;
    QLabel* detour_ = nullptr;
    QLabel* verdict_ = nullptr;
    QLabel* bound_ = nullptr;
    QTreeWidget* costs_ = nullptr;
    QLabel* locksHeading_ = nullptr;
    QTreeWidget* locks_ = nullptr;
    std::vector<std::pair<std::string, const char*>> lockable_; ///< Each id with its kind.
};

} // namespace waywright::editor
