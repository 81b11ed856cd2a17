#include "shell/tool_bars.h"

#include "panels/panel.h"
#include "shell/main_window.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

constexpr QSize barIconSize(20, 20);

QString storeyName(int storey) {
    if (storey == 0)
        return "Ground level";
    return QString(storey > 0 ? "Floor %1" : "Basement %1").arg(std::abs(storey));
}

QStringList idsInSection(const ActionRegistry& actions, const QString& section) {
    QStringList ids;
    for (const ActionRegistry::Entry& entry : actions.entries())
        if (entry.section == section && !entry.action->icon().isNull())
            ids << entry.command.id;
    return ids;
}

void fixBar(QToolBar& bar, const QString& name) {
    bar.setObjectName(name);
    bar.setMovable(false);
    bar.setIconSize(barIconSize);
}

} // namespace

QToolBar* makeToolPalette(const ActionRegistry& actions) {
    auto* bar = new QToolBar;
    fixBar(*bar, "Tools");
    for (const std::vector<const Tool*>& tools : toolGroups) {
        if (&tools != &toolGroups.front())
            bar->addSeparator();
        auto* group = new QWidget;
        auto* grid = marginlessLayout<QGridLayout>(group, 2);
        bar->addWidget(group);
        for (const Tool* tool : tools) {
            auto* button = new QToolButton;
            button->setObjectName(toQt(tool->id) + "Button");
            button->setDefaultAction(actions.action(toQt(tool->id)));
            button->setIconSize(barIconSize);
            button->setFocusPolicy(Qt::NoFocus);
            grid->addWidget(button, grid->count() / 2, grid->count() % 2);
        }
    }
    return bar;
}

MainBar::MainBar(MainWindow& window)
    : window_(window), storeys_(makeChoice("storey", {}, "The storey that is shown, edited and probed")) {
    fixBar(*this, "Main");
    const ActionRegistry& actions = window.commands();
    actions.fill(*this, QStringList{"new", "open", "save", "export", "-", "undo", "redo", "-", "fit", "grid", "-"} +
                            idsInSection(actions, "overlays") + QStringList{"-"} + idsInSection(actions, "views"));

    storeys_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(storeys_, &QComboBox::activated, this,
            [this] { window_.page().open().set(&ViewOptions::storey, storeys_->currentData().toInt()); });
    storeysInBar_ = addWidget(storeys_);

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    addWidget(gap);
    actions.fill(*this, idsInSection(actions, "run"));
}

void MainBar::refresh() {
    if (window_.hasPage())
        showStoreys();
    if (const bool wanted = window_.hasPage() && storeys_->count() > 1; wanted != storeysInBar_->isVisible()) {
        storeysInBar_->setVisible(wanted);
        fitLabels();
    }
}

void MainBar::showStoreys() {
    const draw::PosedMap& posedMap = window_.page().open().posedMap();
    const int count = posedMap.highestStorey() - posedMap.lowestStorey() + 1;
    if (storeys_->count() != count || storeys_->itemData(0) != posedMap.highestStorey()) {
        storeys_->clear();
        for (int storey = posedMap.highestStorey(); storey >= posedMap.lowestStorey(); --storey)
            storeys_->addItem(storeyName(storey), storey);
    }
    storeys_->setCurrentIndex(posedMap.highestStorey() - posedMap.storey());
}

void MainBar::resizeEvent(QResizeEvent* event) {
    QToolBar::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitLabels();
}

void MainBar::fitLabels() {
    const auto label = [this](const char* section, Qt::ToolButtonStyle style) {
        for (const QString& id : idsInSection(window_.commands(), section))
            static_cast<QToolButton*>(widgetForAction(window_.commands().action(id)))->setToolButtonStyle(style);
        layout()->invalidate();
    };
    // When the bar is too narrow, drop the labels before any button overflows.
    const std::array sections{"overlays", "run"};
    for (const char* section : sections)
        label(section, Qt::ToolButtonTextBesideIcon);
    for (const char* section : sections)
        if (sizeHint().width() > width())
            label(section, Qt::ToolButtonIconOnly);
}

} // namespace waywright::editor
