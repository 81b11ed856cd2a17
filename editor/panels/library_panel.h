#pragma once

#include "panels/panel.h"
#include "tools/library.h"
#include "tools/tool_box.h"

namespace waywright::editor {

/// Lists the objects that can be placed, and the user's stamps. Clicking an entry selects it and its tool.
class LibraryPanel : public Panel {
public:
    LibraryPanel(OpenMap& openMap, ToolBox& tools, Library library);

protected:
    void showEvent(QShowEvent*) override { reload(); }

private:
    void refresh(Change change) override;
    void reload();
    void activateRow(int row);
    void addSelection();
    void remove();

    ToolBox& tools_;
    Library library_;
    std::vector<std::filesystem::path> entries_; ///< The user's files, listed after the stock objects.
    QListWidget* list_;
    QLabel* note_;
    QPushButton* add_;
    QPushButton* remove_;
};

} // namespace waywright::editor
