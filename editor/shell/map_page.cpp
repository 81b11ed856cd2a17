#include "shell/map_page.h"

#include "panels/panels.h"
#include "shell/dialogs.h"
#include "shell/docks.h"
#include "shell/tracing/backgrounds.h"

#include <QtWidgets>

namespace waywright::editor {

MapPage::MapPage(Document document, QString untitled, Dispatcher dispatcher, Library library,
                 std::shared_ptr<RecoveryFile> recoveryFile, RunCommand runCommand)
    : untitled_(std::move(untitled)), dispatcher_(std::move(dispatcher)), library_(std::move(library)),
      open_(std::move(document), dispatcher_), tools_(open_), canvas_(new Canvas(open_, tools_, dispatcher_)),
      scene_(new SceneView(open_, tools_, dispatcher_)), splitter_(new QSplitter),
      debugger_(new Debugger(open_, [this](const Box& box) { reveal(box); })),
      disk_(new DiskNotice(open_.document(), std::move(runCommand))),
      autosave_(open_.document(), dispatcher_, std::move(recoveryFile),
                [this](const Result<>& outcome) { disk_->showAutosave(outcome); }) {
    auto* layout = marginlessLayout<QVBoxLayout>(this, 0);
    layout->addWidget(disk_);
    layout->addWidget(makeToolOptions(open_, tools_));
    layout->addWidget(makeBackgroundBar(open_, tools_, canvas_->backgrounds()));
    auto* views = new QWidget;
    auto* viewsLayout = marginlessLayout<QVBoxLayout>(views, 0);
    viewsLayout->addWidget(splitter_, 1);
    viewsLayout->addWidget(makeTimelineBar(open_, [this] { toggleDebugger(); }));
    auto* drawer = new QSplitter(Qt::Vertical);
    drawer->setChildrenCollapsible(false);
    drawer->addWidget(views);
    drawer->addWidget(debugger_);
    drawer->setSizes({640, 360});
    debugger_->hide();
    layout->addWidget(drawer, 1);
    splitter_->setChildrenCollapsible(false);
    splitter_->addWidget(canvas_);
    splitter_->addWidget(scene_);
    scene_->hide();
    onTool_ = tools_.chosen.subscribe([this] {
        if (tools_.tool().family == ToolFamily::Inspect)
            debugger_->show();
        takeFocus();
    });
    onStop_ = open_.playback().stopped.subscribe([this](const RunNotice& notice) {
        if (notice.isBreak)
            debugger_->showPage(Debugger::Page::Agent);
    });
    for (const PanelKind& kind : panelKinds())
        panels_.emplace_back(kind.make(*this));

    ticker_.setTimerType(Qt::PreciseTimer);
    connect(&ticker_, &QTimer::timeout, this,
            [this] { open_.playback().tick(static_cast<double>(sinceTick_.restart()) / 1000); });
    onChange_ = open_.subscribe([this](Change change) {
        if (change != Change::Run)
            return;
        // If the run could not start, choose the Agent tool, which raises the Crowd panel with the reason.
        if (ticker_.isActive() && !open_.playback().error().empty() && !open_.playback().frame())
            tools_.choose(agentTool);
        updateTicker();
    });
}

MapPage::~MapPage() {
    // The child widgets refer to members, so they must be destroyed before the members are.
    tools_.cancel();
    panels_.clear();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QString MapPage::title() const {
    const std::filesystem::path& file = open_.document().file();
    return file.empty() ? untitled_ : fromPath(file.filename());
}

void MapPage::setViewMode(ViewMode viewMode) {
    viewMode_ = viewMode;
    canvas_->setVisible(viewMode != ViewMode::Only3D);
    scene_->setVisible(viewMode != ViewMode::Only2D);
    splitter_->setSizes({width() / 2, width() / 2});
    takeFocus();
    open_.document().changed.notify(Change::ToolSettings);
}

void MapPage::reveal(const Box& box) {
    if (box.empty())
        return;
    canvas_->reveal(box);
    scene_->reveal(box);
}

void MapPage::takeFocus() {
    (viewMode_ == ViewMode::Only3D ? static_cast<QWidget*>(scene_) : canvas_)->setFocus();
    canvas_->update();
}

void MapPage::updateTicker() {
    constexpr int frameMilliseconds = 16;
    if (!open_.playback().playing()) {
        ticker_.stop();
    } else if (!ticker_.isActive()) {
        sinceTick_.start();
        ticker_.start(frameMilliseconds);
    }
}

} // namespace waywright::editor
