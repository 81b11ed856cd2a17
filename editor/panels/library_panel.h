#pragma once

#include "panels/panel.h"
#include "tools/library.h"
#include "tools/tool_box.h"

class QListWidget;

namespace waywright::editor {

/// Lists the objects that can be placed, and the user's stamps. Clicking an entry selects it and its tool.
class LibraryPanel : public Panel {
public:
    LibraryPanel(OpenMap& openMap, ToolBox& tools, Library library);

protected:
    void showEvent(QShowEvent*) override { list(); }

private:
    void refresh(Change change) override;
    void list();
    void takeUp(int row);
    void keep();
    void remove();

    ToolBox& tools_;
    Library library_;
    std::vector<std::filesystem::path> entries_; ///< The user's files, listed after the stock objects.
    QListWidget* list_;
    QLabel* note_;
    QPushButton* keep_;
    QPushButton* remove_;
};

} // namespace waywright::editor
