#include "document/pick_shape.h"
#include "edits/basics.h"
#include "panels/icons.h"
#include "panels/panels.h"

#include <QtWidgets>

#include <cassert>

namespace waywright::editor {
namespace {

enum Column { NameColumn, HiddenColumn, LockedColumn };

const char* iconOf(SurfaceKind kind) {
    return std::array{"grid", "lot", "add-floor", "object"}[static_cast<std::size_t>(kind)];
}

/// Draws the hidden or locked icon of a row: opaque if it is set, and faint if it is not.
class MarkDelegate : public QStyledItemDelegate {
public:
    MarkDelegate(const char* icon, QObject* parent) : QStyledItemDelegate(parent), icon_(themedIcon(icon)) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        painter->save();
        painter->setOpacity(index.data(Qt::UserRole).toBool()        ? 1
                            : option.state & QStyle::State_MouseOver ? 0.6
                                                                     : 0.16);
        icon_.paint(painter, QStyle::alignedRect(option.direction, Qt::AlignCenter, {15, 15}, option.rect));
        painter->restore();
    }

private:
    QIcon icon_;
};

/// Shows everything on the map as a tree, in which entities can be found, selected, hidden and locked.
class OutlinePanel final : public Panel {
public:
    OutlinePanel(OpenMap& openMap, Reveal reveal)
        : Panel(openMap), reveal_(std::move(reveal)), search_(new QLineEdit), tree_(new QTreeWidget) {
        column->setContentsMargins(8, 6, 8, 6);
        search_->setObjectName("outlineSearch");
        search_->setPlaceholderText("Find by name");
        search_->setClearButtonEnabled(true);
        connect(search_, &QLineEdit::textChanged, this, &OutlinePanel::filter);
        tree_->setObjectName("outline");
        tree_->setColumnCount(3);
        tree_->setHeaderHidden(true);
        tree_->setUniformRowHeights(true);
        tree_->setIndentation(14);
        tree_->setMinimumHeight(40);
        tree_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
        tree_->setFocusPolicy(Qt::TabFocus);
        tree_->setExpandsOnDoubleClick(false);
        tree_->setSelectionMode(QAbstractItemView::ExtendedSelection);
        tree_->setToolTip("Double-click goes to a thing. The eye hides it, and the padlock keeps the pointer off it.");
        tree_->header()->setStretchLastSection(false);
        tree_->header()->setMinimumSectionSize(22);
        tree_->header()->setDefaultSectionSize(22);
        tree_->header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
        tree_->setItemDelegateForColumn(HiddenColumn, new MarkDelegate("hide", tree_));
        tree_->setItemDelegateForColumn(LockedColumn, new MarkDelegate("lock", tree_));
        connect(tree_, &QTreeWidget::itemSelectionChanged, this, [this] {
            if (isSelecting_)
                return;
            const QScopedValueRollback selecting(isSelecting_, true);
            EntityRefs things;
            for (const QTreeWidgetItem* item : tree_->selectedItems())
                things.merge(thingsOf(*item));
            open.select(std::move(things));
        });
        connect(tree_, &QTreeWidget::itemPressed, this,
                [this](QTreeWidgetItem* item, int mark) { toggle(*item, mark); });
        connect(tree_, &QTreeWidget::itemDoubleClicked, this, [this](QTreeWidgetItem* item, int mark) {
            const EntityRefs things = thingsOf(*item);
            if (mark != NameColumn)
                return toggle(*item, mark);
            std::optional<SurfaceIndex> surface;
            forEachPickShape(open.posedMap(), things,
                             [&](const PickShape& pickShape) { surface = surface ? surface : pickShape.surface; });
            open.set(&ViewOptions::storey, surface ? open.posedMap().placed(*surface).storey : 0);
            reveal_(boundsOf(open.posedMap(), things));
        });
        column->addWidget(search_);
        column->addWidget(tree_, 1);
        refresh(Change::History);
    }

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

    static std::vector<Row> rowsOf(const Map& map) {
        std::vector<Row> rows;
        const auto addList = [&](const auto& list, int depth, const char* title, const char* icon, EntityKind kind,
                                 const std::string& surface) {
            if (!list.empty())
                rows.push_back({depth, {kind, {}, surface}, icon, title});
            for (const auto& thing : list) {
                rows.push_back({depth + 1, {kind, thing.id, surface}, icon});
                if constexpr (requires { thing.name; })
                    rows.back().name = thing.name;
            }
        };
        std::map<std::string_view, std::vector<const Surface*>> children;
        for (const Surface& surface : map.surfaces)
            children[surface.parent].push_back(&surface);
        const std::function<void(const Surface&, int)> addSurface = [&](const Surface& surface, int depth) {
            rows.push_back({depth, {EntityKind::Surface, surface.id}, iconOf(surface.kind)});
            addList(surface.shapes, depth + 1, "Shapes", "polygon", EntityKind::Shape, surface.id);
            for (const Surface* child : children[surface.id])
                addSurface(*child, depth + 1);
        };
        addSurface(map.world(), 0);
        addList(map.portals, 0, "Portals", "portal", EntityKind::Portal, {});
        addList(map.agents, 0, "Agents", "agent", EntityKind::Agent, {});
        addList(map.spawners, 0, "Spawners", "spawner", EntityKind::Spawner, {});
        addList(map.obstacles, 0, "Obstacles", "obstacle", EntityKind::Obstacle, {});
        addList(map.markers, 0, "Markers", "marker", EntityKind::Marker, {});
        return rows;
    }

    void refresh(Change change) override {
        if (change == Change::History)
            rebuild();
        else if (change == Change::Selection)
            showMarks();
    }

    void rebuild() {
        std::vector<Row> rows = rowsOf(open.map());
        if (rows == rows_)
            return;
        EntityRefs expanded{{EntityKind::Surface, open.map().world().id}};
        for (std::size_t index = 0; index < rows_.size(); ++index)
            if (items_[index]->childCount() > 0 && items_[index]->isExpanded())
                expanded.insert(rows_[index].thing);
        const int scrolled = tree_->verticalScrollBar()->value();
        rows_ = std::move(rows);
        items_.clear();
        QList<QTreeWidgetItem*> tops;
        std::vector<QTreeWidgetItem*> ancestors;
        std::map<const char*, QIcon> icons;
        for (const Row& row : rows_) {
            ancestors.resize(row.depth);
            auto* item =
                ancestors.empty() ? tops.emplace_back(new QTreeWidgetItem) : new QTreeWidgetItem(ancestors.back());
            item->setText(NameColumn,
                          row.title ? row.title
                                    : toQt(row.name.empty() ? row.thing.id : row.name + " (" + row.thing.id + ")"));
            item->setIcon(NameColumn,
                          icons.contains(row.icon) ? icons[row.icon] : icons[row.icon] = themedIcon(row.icon));
            item->setData(NameColumn, Qt::UserRole, static_cast<int>(items_.size()));
            ancestors.push_back(items_.emplace_back(item));
        }
        {
            const QScopedValueRollback selecting(isSelecting_, true);
            tree_->clear();
            tree_->addTopLevelItems(tops);
        }
        for (std::size_t index = 0; index < rows_.size(); ++index) {
            if (rows_[index].title)
                items_[index]->setText(NameColumn,
                                       QString("%1 (%2)").arg(rows_[index].title).arg(items_[index]->childCount()));
            if (expanded.contains(rows_[index].thing))
                items_[index]->setExpanded(true);
        }
        tree_->doItemsLayout();
        tree_->verticalScrollBar()->setValue(scrolled);
        if (!search_->text().isEmpty())
            filter();
        showMarks();
    }

    void showMarks() {
        assert(items_.size() == rows_.size());
        const Selection& selection = open.selection();
        QItemSelection chosen;
        QTreeWidgetItem* only = nullptr;
        std::vector<QModelIndex> ancestors;
        for (std::size_t index = 0; index < rows_.size(); ++index) {
            const Row& row = rows_[index];
            const int position = std::cmp_less(row.depth, ancestors.size()) ? ancestors[row.depth].row() + 1 : 0;
            ancestors.resize(row.depth);
            ancestors.push_back(
                tree_->model()->index(position, 0, ancestors.empty() ? QModelIndex() : ancestors.back()));
            // A heading shows the hidden and locked state of its first child.
            const EntityRef& thing = rows_[index + (row.title ? 1 : 0)].thing;
            for (const auto& [mark, marked] :
                 {std::pair(HiddenColumn, &selection.hidden), {LockedColumn, &selection.locked}})
                if (items_[index]->data(mark, Qt::UserRole).toBool() != marked->contains(thing))
                    items_[index]->setData(mark, Qt::UserRole, marked->contains(thing));
            if (row.title || !selection.chosen.contains(thing))
                continue;
            only = items_[index];
            // Qt is slow with thousands of selection ranges, so adjacent rows share one.
            const bool continues = !chosen.empty() && chosen.back().parent() == ancestors.back().parent() &&
                                   chosen.back().bottom() + 1 == position;
            chosen.append({continues ? QModelIndex(chosen.takeLast().topLeft()) : ancestors.back(),
                           ancestors.back().siblingAtColumn(LockedColumn)});
        }
        if (isSelecting_)
            return;
        const QScopedValueRollback selecting(isSelecting_, true);
        tree_->selectionModel()->select(chosen, QItemSelectionModel::ClearAndSelect);
        if (only && selection.chosen.size() == 1)
            tree_->scrollToItem(only);
    }

    void filter() {
        // Go from the last row up, so that children are tested before their parent.
        QSet<const QTreeWidgetItem*> withMatches;
        for (auto item = items_.rbegin(); item != items_.rend(); ++item) {
            const bool isShown =
                withMatches.contains(*item) || (*item)->text(NameColumn).contains(search_->text(), Qt::CaseInsensitive);
            if ((*item)->isHidden() == isShown)
                (*item)->setHidden(!isShown);
            if (withMatches.contains(*item) && !search_->text().isEmpty())
                (*item)->setExpanded(true);
            if (isShown)
                withMatches.insert((*item)->parent());
        }
    }

    void toggle(const QTreeWidgetItem& item, int mark) {
        if (mark == NameColumn)
            return;
        Selection selection = open.selection();
        EntityRefs& marked = mark == HiddenColumn ? selection.hidden : selection.locked;
        for (const EntityRef& thing : thingsOf(item)) {
            selection.chosen.erase(thing);
            if (item.data(mark, Qt::UserRole).toBool())
                marked.erase(thing);
            else
                marked.insert(thing);
        }
        open.set(std::move(selection));
    }

    /// Returns the item's entity or, for a heading, the entities under it.
    EntityRefs thingsOf(const QTreeWidgetItem& item) const {
        const std::size_t index = item.data(NameColumn, Qt::UserRole).toInt();
        if (!rows_[index].title)
            return {rows_[index].thing};
        EntityRefs things;
        for (int child = 1; child <= item.childCount(); ++child)
            things.insert(rows_[index + child].thing);
        return things;
    }

    Reveal reveal_;
    QLineEdit* search_;
    QTreeWidget* tree_;
    std::vector<Row> rows_;
    std::vector<QTreeWidgetItem*> items_; ///< Parallel to `rows_`.
    bool isSelecting_ = false;
};

} // namespace

QWidget* makeOutlinePanel(OpenMap& open, const Reveal& reveal) {
    return new OutlinePanel(open, reveal);
}

} // namespace waywright::editor
