#include "shell/map_page.h"

#include "panels/crowd_panel.h"
#include "panels/probe_panel.h"
#include "panels/terrain_panel.h"
#include "shell/dialogs.h"

#include <QtWidgets>

namespace waywright::editor {

MapPage::MapPage(Document document, const Dispatcher& dispatcher)
    : open_(std::move(document), dispatcher), tools_(open_), canvas_(new Canvas(open_, tools_, dispatcher)),
      panels_(new QTabWidget) {
    const auto addPanel = [&](QWidget* panel, const QString& name) {
        auto* scroller = new QScrollArea;
        scroller->setWidget(panel);
        scroller->setWidgetResizable(true);
        scroller->setFrameShape(QFrame::NoFrame);
        scroller->setFocusPolicy(Qt::NoFocus);
        panels_->addTab(scroller, name);
    };
    // In the order of ToolFamily.
    addPanel(new TerrainPanel(open_), "Terrain");
    addPanel(new ProbePanel(open_), "Probe");
    addPanel(new CrowdPanel(open_), "Crowd");
    panels_->setObjectName("panels");
    panels_->setDocumentMode(true);
    panels_->tabBar()->setExpanding(true);
    panels_->tabBar()->setDrawBase(false);
    panels_->tabBar()->setFocusPolicy(Qt::NoFocus);
    panels_->setMinimumWidth(25 * fontMetrics().horizontalAdvance('m') + 10);
    connect(panels_, &QTabWidget::tabBarClicked, this, [this](int tab) {
        const auto first = std::ranges::find(allTools, static_cast<ToolFamily>(tab), &Tool::family);
        if (first != allTools.end() && tools_.tool().family != (*first)->family)
            choose(**first);
    });

    addWidget(canvas_);
    addWidget(panels_);
    setHandleWidth(1);
    setCollapsible(0, false);
    setStretchFactor(0, 1);
    setSizes({1, panels_->minimumWidth()});

    ticker_.setTimerType(Qt::PreciseTimer);
    connect(&ticker_, &QTimer::timeout, this,
            [this] { open_.playback().tick(static_cast<double>(sinceTick_.restart()) / 1000); });
    onChange_ = open_.subscribe([this](Change change) {
        if (change != Change::Run)
            return;
        // A run that has just been refused says why in its panel.
        if (ticker_.isActive() && !open_.playback().error().empty())
            choose(agentTool);
        keepTime();
    });
}

MapPage::~MapPage() {
    // The widgets refer to members, which would otherwise go first.
    tools_.cancel();
    delete panels_;
    delete canvas_;
}

QString MapPage::title() const {
    const std::filesystem::path& file = open_.document().file();
    return file.empty() ? "Untitled" : fromPath(file.filename());
}

void MapPage::choose(const Tool& tool) {
    tools_.choose(tool);
    panels_->setCurrentIndex(static_cast<int>(tool.family));
    canvas_->setFocus();
    canvas_->update();
    toolChosen.notify();
}

void MapPage::keepTime() {
    constexpr int frameMilliseconds = 16;
    if (!open_.playback().playing()) {
        ticker_.stop();
    } else if (!ticker_.isActive()) {
        sinceTick_.start();
        ticker_.start(frameMilliseconds);
    }
}

} // namespace waywright::editor
