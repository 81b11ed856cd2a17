#include "shell/status_bar.h"

#include "document/overlays.h"
#include "document/point_info.h"
#include "panels/icons.h"
#include "panels/panel.h"

#include <QtWidgets>

namespace waywright::editor {

StatusBar::StatusBar(const std::function<void()>& showProblems)
    : hint_(plainLabel("hint")), pointInfo_(plainLabel("pointInfo")), position_(plainLabel("position")),
      bake_(plainLabel("bake")), progress_(new QProgressBar), stop_(new QToolButton), problems_(new QToolButton) {
    setSizeGripEnabled(false);
    // A long text must not widen the window.
    hint_->setMinimumWidth(1);
    pointInfo_->setMinimumWidth(1);
    position_->setMinimumWidth(fontMetrics().horizontalAdvance("0000.0, 0000.0") + 20);
    bake_->setMinimumWidth(fontMetrics().horizontalAdvance("Baked in 000 ms") + 20);
    position_->setToolTip("The pointer's position in the world");
    bake_->setToolTip("The navigation data follows each edit in the background");
    addWidget(hint_, 1);
    for (QLabel* label : {pointInfo_, position_, bake_}) {
        label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        addPermanentWidget(label);
    }
    progress_->setFixedSize(90, 12);
    progress_->setTextVisible(false);
    stop_->setObjectName("stopWork");
    problems_->setObjectName("problemCount");
    problems_->setToolTip("Show the Problems panel");
    problems_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    for (QWidget* widget : std::initializer_list<QWidget*>{progress_, stop_, problems_}) {
        widget->setFocusPolicy(Qt::NoFocus);
        addPermanentWidget(widget);
    }
    // A long message needs the room.
    connect(this, &QStatusBar::messageChanged, this,
            [this](const QString& text) { pointInfo_->setHidden(text.size() > 80); });
    connect(problems_, &QToolButton::clicked, this, showProblems);
    connect(stop_, &QToolButton::clicked, this, [this] {
        if (OpenMap& open = page_->open(); open.isStopped() && !open.busy())
            open.resumeWork();
        else
            open.stopWork();
    });
    connect(&watch_, &QTimer::timeout, this, [this] { showBake(page_->open()); });
}

void StatusBar::follow(MapPage* page) {
    subscriptions_.clear();
    page_ = page;
    watch_.stop();
    for (QWidget* widget : std::initializer_list<QWidget*>{progress_, stop_, problems_})
        widget->hide();
    for (QLabel* label : {hint_, pointInfo_, position_, bake_})
        label->clear();
    if (page)
        listenTo(*page);
}

void StatusBar::listenTo(MapPage& page) {
    const auto showHint = [this, &page] { hint_->setText(toQt(page.tools().tool().hint)); };
    const auto showHovered = [this, &page](std::optional<Vec2> point) { showPointInfo(page, point); };
    subscriptions_ = {
        page.tools().chosen.subscribe(showHint),
        page.tools().refused.subscribe([this](const Error& error) { showMessage(toQt(error.message()), 6000); }),
        page.open().userMessage.subscribe([this](const std::string& text) { showMessage(toQt(text), 20000); }),
        page.canvas().hovered.subscribe(showHovered),
        page.scene().hovered.subscribe(showHovered),
        page.open().subscribe([this, &page](Change change) {
            if (change == Change::Map || change == Change::Bake)
                showPointInfo(page, hovered_);
            if (change == Change::Bake || change == Change::Run || change == Change::ProbeSettings)
                showBake(page.open());
            else if (change == Change::Problems)
                showProblemCount(page.open());
        }),
    };
    showHint();
    showProblemCount(page.open());
    showPointInfo(page, std::nullopt);
    showBake(page.open());
}

void StatusBar::showPointInfo(MapPage& page, std::optional<Vec2> point) {
    hovered_ = point;
    const auto& cells = page.open().map().world().cells;
    position_->setText(point ? QString("%1, %2").arg(point->x, 0, 'f', 1).arg(point->y, 0, 'f', 1)
                             : QString("%1 × %2").arg(cells.width()).arg(cells.height()));
    pointInfo_->setText(point ? toQt(describePoint(page.open(), *point, 1 / page.canvas().camera().scale)) : QString());
}

void StatusBar::showBake(const OpenMap& open) {
    const auto& baked = open.baker().latest();
    const auto work = open.pendingWork();
    const bool isLong = work && work->second.seconds > 0.4;
    const double fraction = isLong ? work->second.fraction : 0;
    bake_->setText(isLong                          ? QString(work->first) + "…"
                   : open.isStopped()              ? "Stopped"
                   : open.baker().busy() || !baked ? "Baking…"
                                                   : "Baked in " + formatDuration(baked->seconds));
    progress_->setVisible(isLong);
    // Without a maximum the bar shows that work goes on, but not how far it is.
    progress_->setMaximum(isLong && fraction == 0 ? 0 : 100);
    progress_->setValue(qRound(100 * fraction));
    stop_->setVisible(isLong || open.isStopped());
    stop_->setText(isLong ? "Cancel" : "Resume");
    if (!work && !open.playback().playing())
        watch_.stop();
    else if (!watch_.isActive())
        watch_.start(100);
}

void StatusBar::showProblemCount(const OpenMap& open) {
    const std::vector<Problem>& problems = open.validator().problems();
    problems_->setVisible(!problems.empty());
    problems_->setText(QString::number(problems.size()));
    problems_->setIcon(
        themedIcon(!problems.empty() && problems.front().severity == Severity::Error ? "error" : "warning"));
}

} // namespace waywright::editor
