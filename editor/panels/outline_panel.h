#pragma once

#include "panels/panel.h"

class QLineEdit;
class QTreeWidgetItem;

namespace waywright::editor {

/// Shows everything on the map as a tree, in which entities can be found, selected, hidden and locked.
class OutlinePanel : public Panel {
public:
    OutlinePanel(OpenMap& openMap, Reveal reveal);

private:
    /// One row of the tree. A heading has a `title`, and its `thing` has no id.
    struct Row {
        int depth = 0;
        EntityRef thing;
        const char* icon = "";
        const char* title = nullptr;
        std::string name; ///< A marker's name. Empty for other entities.

        bool operator==(const Row&) const = default;
    };

    static std::vector<Row> rowsOf(const Map& map);
    void refresh(Change change) override;
    void rebuild();
    void showMarks();
    void filter();
    void toggle(const QTreeWidgetItem& item, int mark);
    /// Returns the item's entity or, for a heading, the entities under it.
    EntityRefs thingsOf(const QTreeWidgetItem& item) const;

    Reveal reveal_;
    QLineEdit* search_;
    QTreeWidget* tree_;
    std::vector<Row> rows_;
    std::vector<QTreeWidgetItem*> items_; ///< Parallel to `rows_`.
    bool isSelecting_ = false;
};

} // namespace waywright::editor
