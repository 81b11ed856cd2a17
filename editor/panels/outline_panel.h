#pragma once

#include "panels/panel.h"

class QLineEdit;
class QTreeWidgetItem;

namespace waywright::editor {

/// Everything on the map as a tree, to find, select, hide and lock.
class OutlinePanel : public Panel {
public:
    OutlinePanel(OpenMap& openMap, Reveal reveal);

private:
    /// A heading has a title and no thing.
    struct Row {
        int depth = 0;
        Ref thing;
        const char* icon = "";
        const char* title = nullptr;
        std::string name; ///< Of a marker.

        bool operator==(const Row&) const = default;
    };

    static std::vector<Row> rowsOf(const Map& map);
    void refresh(Change change) override;
    void rebuild();
    void showMarks();
    void filter();
    void toggle(const QTreeWidgetItem& item, int mark);
    /// The item's own, or those under a heading.
    Refs thingsOf(const QTreeWidgetItem& item) const;

    Reveal reveal_;
    QLineEdit* search_;
    QTreeWidget* tree_;
    std::vector<Row> rows_;
    std::vector<QTreeWidgetItem*> items_; ///< For each row.
    bool isSelecting_ = false;
};

} // namespace waywright::editor
