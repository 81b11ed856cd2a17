#include "shell/mapping_tree.h"

#include "canvas/source_art.h"
#include "panels/icons.h"
#include "panels/panel.h"
#include "picture/list_painter.h"

#include <QComboBox>
#include <QHeaderView>
#include <QPainter>

namespace waywright::editor {
namespace {

enum Column { NameColumn, CountColumn, OutcomeColumn, BasisColumn };
constexpr int layerRole = Qt::UserRole;
constexpr int valueRole = Qt::UserRole + 1;
constexpr int pictureSide = 32;

/// More rows than this in a layer would make the dialog slow. The rest can be clicked in the preview.
constexpr std::size_t maxValuesListed = 300;

QIcon swatchOf(const QColor& color, int side = 14) {
    QPixmap pixmap(side, side);
    pixmap.fill(Qt::gray);
    QPainter(&pixmap).fillRect(1, 1, side - 2, side - 2, color);
    return {pixmap};
}

} // namespace

void addTerrains(QComboBox& box, std::span<const Terrain> terrains) {
    for (const Terrain& terrain : terrains)
        box.addItem(swatchOf(toQt(terrainColor(terrain))), toQt(terrain.id), toQt(terrain.id));
}

void addEntityOutcomes(QComboBox& box, std::span<const AgentType> agentTypes) {
    for (const std::string_view outcome : entityOutcomes)
        box.addItem(QString::fromUtf8(outcome.substr(1)), QString::fromUtf8(outcome));
    for (const QString kind : {"agent", "spawner"})
        for (const AgentType& type : agentTypes.subspan(1))
            box.addItem(kind + ": " + toQt(type.id), "@" + kind + ":" + toQt(type.id));
}

QString titleOf(const SourceValue& value) {
    return toQt(value.label.empty() || value.name.starts_with(value.label) ? value.name
                                                                           : value.name + "  " + value.label);
}

MappingTree::MappingTree(std::function<void(const TerrainRule&)> onChoice,
                         std::function<void(const std::vector<ValueRef>&)> onPick)
    : onChoice_(std::move(onChoice)) {
    setObjectName("mapping");
    setHeaderLabels({"Layer or value", "Count", "Becomes", "Why"});
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    setColumnWidth(CountColumn, 56);
    setColumnWidth(OutcomeColumn, 136);
    setColumnWidth(BasisColumn, 92);
    setIconSize({pictureSide, pictureSide});
    setMinimumWidth(510);
    connect(this, &QTreeWidget::itemExpanded, this, &MappingTree::addValues);
    connect(this, &QTreeWidget::currentItemChanged, this,
            [this, pick = std::move(onPick)](const QTreeWidgetItem* item) { pick(valuesOf(item)); });
}

std::vector<ValueRef> MappingTree::valuesOf(const QTreeWidgetItem* item) const {
    if (!item)
        return {};
    const std::uint32_t layer = item->data(NameColumn, layerRole).toUInt();
    if (item->parent())
        return {{layer, static_cast<std::uint16_t>(item->data(NameColumn, valueRole).toUInt())}};
    std::vector<ValueRef> values;
    values.reserve(outcomes_.byLayer[layer].size());
    for (std::size_t value = 0; value < outcomes_.byLayer[layer].size(); ++value)
        values.push_back({layer, static_cast<std::uint16_t>(value)});
    return values;
}

void MappingTree::setFile(const ImportedFile& file, const Outcomes& outcomes, std::span<const AgentType> agentTypes) {
    setCurrentItem(nullptr);
    clear();
    file_ = file;
    outcomes_ = outcomes;
    agentTypes_.assign(agentTypes.begin(), agentTypes.end());
    pictures_.clear();
    // The front layer comes first, as in the tools that made the file.
    for (auto index = static_cast<uint>(file.layers().size()); index-- > 0;) {
        const SourceLayer& layer = file.layers()[index];
        std::size_t count = 0;
        for (const SourceValue& value : layer.values)
            count += value.count;
        if (count == 0)
            continue;
        auto* const item = new QTreeWidgetItem(this, {toQt(layer.name), QString::number(count)});
        item->setData(NameColumn, layerRole, index);
        item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
        addChoice(item, layer, nullptr);
        item->setExpanded(layer.values.size() <= 4 || file.layers().size() == 1);
    }
    // The last layer is always expanded, because it pushes no other layer's row out of view.
    if (topLevelItemCount() > 0)
        topLevelItem(topLevelItemCount() - 1)->setExpanded(true);
}

QIcon MappingTree::pictureOf(const SourceValue& value) {
    if (!value.sprite)
        return value.color.empty() ? QIcon() : swatchOf(QColor(toQt(value.color)), 20);
    const auto [atlas, isNew] = pictures_.try_emplace(value.sprite->picture);
    if (isNew)
        atlas->second = loadArt(file_.value().art().pictures[value.sprite->picture]);
    const auto& part = value.sprite->part;
    const QRectF source(part.min.x, part.min.y, part.size().x, part.size().y);
    QRectF target({}, source.size().scaled(pictureSide, pictureSide, Qt::KeepAspectRatio));
    QPixmap picture(pictureSide, pictureSide);
    picture.fill(QColor(128, 128, 128, 60));
    target.moveCenter(QRectF(picture.rect()).center());
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, target.width() < source.width());
    painter.drawImage(target, atlas->second, source);
    painter.end();
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

void MappingTree::addValues(QTreeWidgetItem* item) {
    if (item->childCount() > 0)
        return;
    std::vector<ValueRef> values = valuesOf(item);
    const SourceLayer& layer = file_.value().layers()[values.front().layer];
    // List guesses first, and then the most common values.
    std::ranges::stable_sort(values, std::greater{}, [&](ValueRef value) {
        return std::pair(outcomes_[value].basis == Basis::Guess, layer.values[value.value].count);
    });
    values.resize(std::min(values.size(), maxValuesListed));
    for (const ValueRef listed : values) {
        const SourceValue& value = layer.values[listed.value];
        auto* const child = new QTreeWidgetItem(item, {titleOf(value), QString::number(value.count)});
        child->setData(NameColumn, layerRole, listed.layer);
        child->setData(NameColumn, valueRole, listed.value);
        child->setIcon(NameColumn, pictureOf(value));
        addChoice(child, layer, &value);
    }
}

void MappingTree::addChoice(QTreeWidgetItem* item, const SourceLayer& layer, const SourceValue* value) {
    auto* const box = new QComboBox;
    const TerrainRule subject{layer.name, value ? value->name : ""};
    box->setObjectName(toQt(subject.layer + "=" + subject.value));
    box->setPlaceholderText("several");
    box->addItem("leave out", "");
    if (layer.kind != SourceLayer::Kind::References)
        addTerrains(*box, file_.value().terrains());
    else
        for (const PortalKind kind :
             {PortalKind::Teleport, PortalKind::Door, PortalKind::Stairs, PortalKind::Walk, PortalKind::Shore})
            box->addItem(QString::fromUtf8(nameOf(kind)) + " portal", QString::fromUtf8(nameOf(kind)));
    if (layer.kind == SourceLayer::Kind::Shapes)
        addEntityOutcomes(*box, agentTypes_);
    connect(box, &QComboBox::activated, this, [this, box, subject] {
        onChoice_({subject.layer, subject.value, box->currentData().toString().toStdString()});
    });
    setItemWidget(item, OutcomeColumn, box);
    showOutcomeOf(item);
}

/// A layer's row shows the least certain of its values.
void MappingTree::showOutcomeOf(QTreeWidgetItem* item) {
    constexpr std::array labels{"your choice", "project", "stated", "evident", "confirmed", "guess"};
    const std::vector<ValueRef> values = valuesOf(item);
    const Outcome& shown =
        outcomes_[*std::ranges::max_element(values, {}, [&](ValueRef value) { return outcomes_[value].basis; })];
    const bool isOne =
        std::ranges::all_of(values, [&](ValueRef value) { return outcomes_[value].becomes == shown.becomes; });
    auto* const box = static_cast<QComboBox*>(itemWidget(item, OutcomeColumn));
    box->setCurrentIndex(isOne ? box->findData(toQt(shown.becomes)) : -1);
    item->setText(BasisColumn, labels.at(static_cast<std::size_t>(shown.basis)));
    item->setIcon(BasisColumn, shown.basis == Basis::Guess ? QIcon(themedIcon("warning").pixmap(16)) : QIcon());
    item->setToolTip(BasisColumn, "<p>" + toQt(shown.reason).toHtmlEscaped());
}

void MappingTree::showOutcomes(const Outcomes& outcomes) {
    outcomes_ = outcomes;
    for (QTreeWidgetItemIterator item(this); *item; ++item)
        showOutcomeOf(*item);
}

void MappingTree::reveal(ValueRef value) {
    for (QTreeWidgetItemIterator item(this); *item; ++item)
        if (!(*item)->parent() && (*item)->data(NameColumn, layerRole).toUInt() == value.layer) {
            QTreeWidgetItem* const layer = *item;
            layer->setExpanded(true);
            for (int row = 0; row < layer->childCount(); ++row)
                if (valuesOf(layer->child(row)).front() == value)
                    scrollToItem(layer->child(row));
            return;
        }
}

} // namespace waywright::editor
