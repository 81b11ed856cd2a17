#include "shell/map_page.h"

#include "shell/dialogs.h"
#include "shell/panel_list.h"

#include <QtWidgets>

namespace waywright::editor {

MapPage::MapPage(Document document, Dispatcher dispatcher)
    : dispatcher_(std::move(dispatcher)), open_(std::move(document), dispatcher_), tools_(open_),
      canvas_(new Canvas(open_, tools_, dispatcher_)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(canvas_);
    for (const PanelKind& kind : panelKinds())
        panels_.emplace_back(kind.make(*this));

    ticker_.setTimerType(Qt::PreciseTimer);
    connect(&ticker_, &QTimer::timeout, this,
            [this] { open_.playback().tick(static_cast<double>(sinceTick_.restart()) / 1000); });
    onChange_ = open_.subscribe([this](Change change) {
        if (change != Change::Run)
            return;
        // A run that has just been refused says why in its panel.
        if (ticker_.isActive() && !open_.playback().error().empty() && !open_.playback().frame())
            choose(agentTool);
        keepTime();
    });
}

MapPage::~MapPage() {
    // The widgets refer to members, which would otherwise go first.
    tools_.cancel();
    panels_.clear();
    delete canvas_;
}

QString MapPage::title() const {
    const std::filesystem::path& file = open_.document().file();
    return file.empty() ? "Untitled" : fromPath(file.filename());
}

void MapPage::choose(const Tool& tool) {
    tools_.choose(tool);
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
