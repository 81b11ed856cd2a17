#pragma once

#include "panels/panel.h"

namespace waywright::editor {

/// Edits the path probe's query, and shows the result of each path mode side by side.
class ProbePanel : public Panel {
public:
    explicit ProbePanel(OpenMap& openMap);

private:
    void addQueryFields();
    void addModes();
    void addLocks();

    void refresh(Change change) final;
    void listLocks();
    void showQuery();
    void showModes();
    void showOutcome();
    void showCosts();

    QComboBox* agentType_ = nullptr;
    QDoubleSpinBox* radius_ = nullptr;
    QDoubleSpinBox* corridorWidth_ = nullptr;
    QDoubleSpinBox* snap_ = nullptr;
    QDoubleSpinBox* time_ = nullptr; ///< Null if the map has no moving object.
    QTreeWidget* modes_ = nullptr;
    QLabel* detour_ = nullptr;
    QLabel* verdict_ = nullptr;
    QLabel* bound_ = nullptr;
    QTreeWidget* costs_ = nullptr;
    QLabel* locksHeading_ = nullptr;
    QTreeWidget* locks_ = nullptr;
    std::vector<std::pair<std::string, const char*>> lockable_; ///< The id and kind of each lockable entity.
};

} // namespace waywright::editor
