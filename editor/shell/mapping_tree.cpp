#include "shell/mapping_tree.h"

#include <QComboBox>
#include <QHeaderView>
#include <QPainter>

#include "shell/import_preview.h"

namespace waywright::editor {
namespace {

enum Column { NameColumn, CountColumn, OutcomeColumn };

/// More choices than this would make the dialog slow. The rest follow their layer.
constexpr std::size_t mostValuesListed = 300;

QIcon swatchOf(const QColor& color) {
    QPixmap pixmap(14, 14);
    pixmap.fill(Qt::gray);
    QPainter(&pixmap).fillRect(1, 1, 12, 12, color);
    return {pixmap};
}

} // namespace

void addTerrains(QComboBox& box, std::span<const Terrain> terrains) {
    for (const Terrain& terrain : terrains)
        box.addItem(swatchOf(colorOf(terrain)), QString::fromStdString(terrain.id), QString::fromStdString(terrain.id));
}

MappingTree::MappingTree(Source& source, std::function<void()> onChange)
    : source_(source), onChange_(std::move(onChange)) {
    setObjectName("mapping");
    setHeaderLabels({"Layer or value", "Count", "Becomes"});
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    setColumnWidth(CountColumn, 64);
    setColumnWidth(OutcomeColumn, 150);
    setSelectionMode(NoSelection);
    setMinimumWidth(460);
    connect(this, &QTreeWidget::itemExpanded, this, &MappingTree::addValues);
}

const SourceLayer& MappingTree::layerOf(const QTreeWidgetItem* item) const {
    return file_.value().layers()[item->data(NameColumn, Qt::UserRole).toUInt()];
}

void MappingTree::setFile(const ImportedFile& file) {
    clear();
    file_ = file;
    // The front layer comes first, as in the tools that made the file.
    for (auto index = static_cast<uint>(file.layers().size()); index-- > 0;) {
        const SourceLayer& layer = file.layers()[index];
        std::size_t count = 0;
        for (const SourceValue& value : layer.values)
            count += value.count;
        if (count == 0)
            continue;
        auto* const item = new QTreeWidgetItem(this, {QString::fromStdString(layer.name), QString::number(count)});
        item->setData(NameColumn, Qt::UserRole, index);
        item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
        addChoice(item, layer, nullptr);
        item->setExpanded(layer.values.size() <= 8 || file.layers().size() == 1);
    }
    showOutcomes();
}

void MappingTree::addValues(QTreeWidgetItem* item) {
    const SourceLayer& layer = layerOf(item);
    for (auto index = static_cast<std::size_t>(item->childCount());
         index < std::min(layer.values.size(), mostValuesListed); ++index) {
        const SourceValue& value = layer.values[index];
        const std::string label = value.label.empty() || value.name.starts_with(value.label) ? "" : "  " + value.label;
        auto* const child =
            new QTreeWidgetItem(item, {QString::fromStdString(value.name + label), QString::number(value.count)});
        if (!value.color.empty())
            child->setIcon(NameColumn, swatchOf(QColor(QString::fromStdString(value.color))));
        addChoice(child, layer, &value);
    }
    showOutcomes();
}

void MappingTree::addChoice(QTreeWidgetItem* item, const SourceLayer& layer, const SourceValue* value) {
    auto* const box = new QComboBox;
    const TerrainRule subject{layer.name, value ? value->name : ""};
    box->setObjectName(QString::fromStdString(subject.layer + "=" + subject.value));
    box->setPlaceholderText("several");
    box->addItem("leave out", "");
    if (layer.kind != SourceLayer::Kind::References)
        addTerrains(*box, file_.value().terrains());
    else
        for (const PortalKind kind :
             {PortalKind::Teleport, PortalKind::Door, PortalKind::Stairs, PortalKind::Walk, PortalKind::Shore})
            box->addItem(QString::fromUtf8(nameOf(kind)) + " portal", QString::fromUtf8(nameOf(kind)));
    connect(box, &QComboBox::activated, this, [this, box, subject] {
        std::erase_if(source_.rules, [&](const TerrainRule& rule) {
            return rule.layer == subject.layer && (subject.value.empty() || rule.value == subject.value);
        });
        source_.rules.push_back({subject.layer, subject.value, box->currentData().toString().toStdString()});
        showOutcomes();
        onChange_();
    });
    setItemWidget(item, OutcomeColumn, box);
}

void MappingTree::showOutcomes() {
    const auto choose = [&](QTreeWidgetItem* item, const std::string* outcome) {
        auto* const box = static_cast<QComboBox*>(itemWidget(item, OutcomeColumn));
        box->setCurrentIndex(outcome ? box->findData(QString::fromStdString(*outcome)) : -1);
    };
    for (int row = 0; row < topLevelItemCount(); ++row) {
        QTreeWidgetItem* const item = topLevelItem(row);
        const SourceLayer& layer = layerOf(item);
        const std::string& first = outcomeOf(source_, layer, layer.values.front());
        const bool isOne = std::ranges::all_of(
            layer.values, [&](const SourceValue& value) { return outcomeOf(source_, layer, value) == first; });
        choose(item, isOne ? &first : nullptr);
        for (int index = 0; index < item->childCount(); ++index)
            choose(item->child(index), &outcomeOf(source_, layer, layer.values[index]));
    }
}

} // namespace waywright::editor
