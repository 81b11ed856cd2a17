#include "panels/icons.h"
#include "panels/panels.h"

#include <waywright/base/text.h>

#include <QtWidgets>

namespace waywright::editor {
namespace {

QString describeCosts(const Terrain& terrain) {
    QStringList parts;
    for (const ModeCost& entry : terrain.costs)
        parts << toQt(entry.mode + " " + formatNumber(entry.cost));
    return parts.empty() ? "blocks everyone" : parts.join(", ");
}

/// Shows a terrain's name over its costs.
class TerrainDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
        return {100, 2 * option.fontMetrics.height() + 6};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        if (option.state & QStyle::State_Selected)
            painter->fillRect(option.rect, option.palette.highlight());
        const QRect inside = option.rect.adjusted(8, 2, -4, -3);
        index.data(Qt::DecorationRole)
            .value<QIcon>()
            .paint(painter, QRect(inside.left(), inside.top(), 26, inside.height()));
        const QRect text = inside.adjusted(36, 0, 0, 0);
        const auto write = [&](int role, Qt::Alignment alignment, QPalette::ColorRole color) {
            painter->setPen(option.palette.color(color));
            painter->drawText(text, alignment | Qt::TextSingleLine,
                              option.fontMetrics.elidedText(index.data(role).toString(), Qt::ElideRight, text.width()));
        };
        write(Qt::DisplayRole, Qt::AlignTop, QPalette::Text);
        write(Qt::UserRole, Qt::AlignBottom,
              option.state & QStyle::State_Selected ? QPalette::Text : QPalette::PlaceholderText);
    }
};

/// Lists the terrains, and chooses the one to paint with.
class TerrainPanel final : public Panel {
public:
    explicit TerrainPanel(OpenMap& openMap) : Panel(openMap), palette_(new QListWidget) {
        column->setContentsMargins(8, 8, 8, 8);
        palette_->setObjectName("terrains");
        palette_->setItemDelegate(new TerrainDelegate(palette_));
        palette_->setFocusPolicy(Qt::TabFocus);
        palette_->setToolTip("What to paint, with its cost for each unit of length in each movement mode");
        connect(palette_, &QListWidget::currentRowChanged, this,
                [this](int row) { open.set(&ToolSettings::terrain, static_cast<TerrainIndex>(row)); });
        connect(palette_, &QListWidget::itemPressed, this, [this] { open.set(&ToolSettings::stamp, nullptr); });
        connect(palette_, &QListWidget::itemDoubleClicked, this, [this] { editTerrains(this, open); });
        column->addWidget(palette_, 1);
        column->addWidget(makeButton("editTerrains", "Edit Terrains and Costs…", [this] { editTerrains(this, open); }));
        refresh(Change::Map);
    }

private:
    void refresh(Change change) override {
        if (change != Change::Map && change != Change::ToolSettings)
            return;
        const QSignalBlocker blocker(palette_);
        if (listed_ != open.map().terrains) {
            listed_ = open.map().terrains;
            palette_->clear();
            for (const Terrain& terrain : listed_) {
                auto* item = new QListWidgetItem(terrainIcon(terrain), toQt(terrain.id));
                item->setData(Qt::UserRole, describeCosts(terrain));
                palette_->addItem(item);
            }
        }
        palette_->setCurrentRow(open.toolSettings().terrain);
    }

    QListWidget* palette_;
    std::vector<Terrain> listed_;
};

} // namespace

QWidget* makeTerrainPanel(OpenMap& open) {
    return new TerrainPanel(open);
}

} // namespace waywright::editor
