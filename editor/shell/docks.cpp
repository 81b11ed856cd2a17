#include "shell/docks.h"

#include "panels/panels.h"
#include "shell/actions.h"
#include "shell/map_page.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

template <QWidget* (*Make)(OpenMap&)>
QWidget* makePanel(MapPage& page) {
    return Make(page.open());
}

template <QWidget* (*Make)(OpenMap&, const Reveal&)>
QWidget* makeRevealing(MapPage& page) {
    return Make(page.open(), [&page](const Box& box) { page.reveal(box); });
}

} // namespace

std::span<const PanelKind> panelKinds() {
    using enum DockPosition;
    static const std::vector<PanelKind> kinds{
        {"terrain",
         "Terrain",
         "What to paint and draw with.",
         Upper,
         makePanel<makeTerrainPanel>,
         {ToolFamily::Terrain}},
        {"probe", "Probe", "The probe's agent and its paths.", Upper, makePanel<makeProbePanel>, {ToolFamily::Probe}},
        {"crowd", "Crowd", "The solver and the run.", Upper, makePanel<makeCrowdPanel>, {ToolFamily::Crowd}},
        {"properties",
         "Properties",
         "The selected things, or the world.",
         Upper,
         makePanel<makePropertiesPanel>,
         {ToolFamily::Town}},
        {"export", "Export", "An export over the map, and what it loses.", Upper, makeRevealing<makeExportPanel>},
        {"outline", "Outline", "Everything on the map, to find, hide and lock.", Lower,
         makeRevealing<makeOutlinePanel>},
        {"problems", "Problems", "What is unfinished or cannot work.", Lower, makeRevealing<makeProblemsPanel>},
        {"library",
         "Library",
         "Objects to place, and your stamps.",
         Lower,
         [](MapPage& page) { return makeLibraryPanel(page.open(), page.tools(), page.library()); },
         {ToolFamily::Library}},
        {"history", "History", "The undo steps.", Lower, makePanel<makeHistoryPanel>},
        {"minimap", "Minimap", "The whole map.", Lower,
         [](MapPage& page) { return makeMinimap(page.open(), page.canvas()); }},
    };
    return kinds;
}

Docks::Docks(QMainWindow& window) : window_(window) {
    window.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
    window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    for (const PanelKind& kind : panelKinds()) {
        auto* dock = new QDockWidget(kind.title, &window);
        dock->setObjectName(QString(kind.id) + "Dock");
        QScrollArea* scroller = makeScrollArea();
        dock->setWidget(scroller);
        QObject::connect(
            dock, &QDockWidget::dockLocationChanged, &window, [this] { fitTitles(); }, Qt::QueuedConnection);
        QObject::connect(
            dock, &QDockWidget::visibilityChanged, &window, [this] { fitTitles(); }, Qt::QueuedConnection);
        window.addDockWidget(Qt::RightDockWidgetArea, dock);
        slots_.push_back({dock, scroller});
    }
    hideAll();
}

void Docks::addCommands(ActionRegistry& actions) {
    actions.beginSection("Window", "panels");
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        const PanelKind& kind = panelKinds()[index];
        QDockWidget* dock = slots_[index].dock;
        actions.add({.id = QString("panel-") + kind.id,
                     .text = QString(kind.title) + " Panel",
                     .tip = kind.tip,
                     .run =
                         [this, dock, id = kind.id] {
                             if (dock->visibleRegion().isEmpty())
                                 reveal(id);
                             else
                                 dock->close();
                         },
                     .isChecked = [dock] { return !dock->isHidden(); }});
    }
    actions.beginSection("Window", "layout");
    actions.add({"arrange-panels",
                 "&Arrange Panels",
                 {},
                 "Give each panel a title bar to drag it by.",
                 [this] {
                     movable_ = !movable_;
                     fitTitles();
                 },
                 [this] { return movable_; }});
    actions.add(
        {"reset-layout", "&Reset Layout", {}, "Put every panel back where it began.", [this] { resetLayout(); }});
}

void Docks::follow(MapPage* page) {
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        slots_[index].scroller->takeWidget();
        if (page)
            slots_[index].scroller->setWidget(&page->panel(index));
    }
    if (!page && !allHidden_) {
        pendingLayout_ = layout();
        hideAll();
    } else if (page && allHidden_) {
        allHidden_ = false;
        resetLayout();
        setLayout(pendingLayout_);
    }
}

void Docks::fitTitles() {
    // Qt leaves an empty tab bar lying over the panels when it regroups them.
    for (QTabBar* bar : window_.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
        if (bar->count() == 0)
            bar->hide();
    for (const Slot& slot : slots_) {
        const bool hasTab = !slot.dock->isFloating() && std::ranges::any_of(window_.tabifiedDockWidgets(slot.dock),
                                                                            std::not_fn(&QWidget::isHidden));
        if (QWidget* bare = slot.dock->titleBarWidget(); (hasTab && !movable_) != (bare != nullptr)) {
            slot.dock->setTitleBarWidget(bare ? nullptr : new QWidget);
            delete bare;
        }
    }
}

void Docks::hideAll() {
    allHidden_ = true;
    for (const Slot& slot : slots_)
        slot.dock->hide();
}

void Docks::reveal(const QString& id) {
    auto* dock = window_.findChild<QDockWidget*>(id + "Dock");
    if (!dock)
        throw std::logic_error("no such panel: " + id.toStdString());
    dock->show();
    dock->raise();
}

void Docks::raiseFor(ToolFamily family) {
    for (std::size_t index = 0; index < slots_.size(); ++index)
        if (std::ranges::count(panelKinds()[index].raisedBy, family) > 0 && !slots_[index].dock->isHidden())
            slots_[index].dock->raise();
}

void Docks::resetLayout() {
    for (const Slot& slot : slots_) {
        slot.dock->setFloating(false);
        window_.removeDockWidget(slot.dock);
    }
    QList<QDockWidget*> fronts;
    QList<int> heights;
    for (const auto& [position, percent] : {std::pair(DockPosition::Upper, 60), {DockPosition::Lower, 40}}) {
        QDockWidget* front = nullptr;
        for (std::size_t index = 0; index < slots_.size(); ++index) {
            if (panelKinds()[index].position != position)
                continue;
            QDockWidget* dock = slots_[index].dock;
            window_.addDockWidget(Qt::RightDockWidgetArea, dock);
            dock->show();
            if (front)
                window_.tabifyDockWidget(front, dock);
            else
                front = dock;
        }
        if (front) {
            front->raise();
            fronts << front;
            heights << window_.height() * percent / 100;
        }
    }
    const int width = std::max(28 * window_.fontMetrics().horizontalAdvance('m'), window_.width() / 7);
    window_.resizeDocks({fronts.front()}, {width}, Qt::Horizontal);
    window_.resizeDocks(fronts, heights, Qt::Vertical);
}

QByteArray Docks::layout() const {
    return allHidden_ ? pendingLayout_ : window_.saveState();
}

void Docks::setLayout(const QByteArray& layout) {
    if (allHidden_)
        pendingLayout_ = layout;
    else
        window_.restoreState(layout);
}

} // namespace waywright::editor
