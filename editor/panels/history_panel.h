#pragma once

#include "panels/panel.h"

class QListWidget;

namespace waywright::editor {

/// The undo steps. A click goes back or forward to one.
class HistoryPanel : public Panel {
public:
    explicit HistoryPanel(OpenMap& openMap);

private:
    void refresh(Change change) override;

    QListWidget* list_;
};

} // namespace waywright::editor
