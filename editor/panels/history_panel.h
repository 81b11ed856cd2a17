#pragma once

#include "panels/panel.h"

namespace waywright::editor {

/// Lists the undo steps. Clicking one undoes or redoes up to it.
class HistoryPanel : public Panel {
public:
    explicit HistoryPanel(OpenMap& openMap);

private:
    void refresh(Change change) override;

    QListWidget* list_;
};

} // namespace waywright::editor
