#include "debugger/timeline_bar.h"

#include "debugger/debug_panel.h"
#include "debugger/scrubber.h"
#include "panels/icons.h"

namespace waywright::editor {

TimelineBar::TimelineBar(OpenMap& openMap, const std::function<void()>& toggleDebugger)
    : Panel(openMap), scrubber_(new Scrubber(open.playback())), frame_(plainLabel("frameNumber")) {
    Playback* const playback = &open.playback();
    column->setContentsMargins(4, 2, 4, 2);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    runButtons_ = {
        makeIconButton("rewindRun", "rewind", "To the first frame  (Home)", [=] { playback->seek(0); }),
        makeIconButton("stepRunBack", "step-back", "One frame back  (,)", [=] { playback->step(-1); }),
        makeIconButton("windRunOn", "to-end", "To the last recorded frame  (End)", [=] { playback->seek(INT64_MAX); }),
        makeIconButton("previousEvent", "previous-event", "To the event before  (<)", [=] { playback->jump(true); })};
    play_ =
        makeIconButton("playRun", "play", "Play or pause  (F5)", [=] { playback->setPlaying(!playback->playing()); });
    QToolButton* step = makeIconButton("stepRun", "step", "One frame on  (.)", [=] { playback->step(); });
    QComboBox* jumpFilter = makeChoice("eventKind", {"Any event", "Arrival", "Replan", "Portal", "Wait", "Stuck"},
                                       "The kind of event to jump to");
    connect(jumpFilter, &QComboBox::currentIndexChanged, this, [=](int index) {
        playback->jumpFilter.kind = index > 0 ? std::optional(static_cast<RunEventKind>(index - 1)) : std::nullopt;
    });
    QDoubleSpinBox* speedBox = makeNumber("speed", 0.05, 100, 2, "×");
    speedBox->setToolTip("Speed: simulated seconds for each real one");
    speedBox->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    speedBox->setFixedWidth(76);
    speedBox->setValue(playback->speed);
    connect(speedBox, &QDoubleSpinBox::valueChanged, this, [=](double speed) { playback->speed = speed; });
    frame_->setFixedWidth(fontMetrics().horizontalAdvance("0000 of 0000, 000.0 s"));
    QToolButton* debugger =
        makeIconButton("showDebugger", "debugger", "Show or hide the debugger  (F7)", toggleDebugger);
    debugger->setText("Debugger");
    debugger->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    for (QWidget* widget : std::initializer_list<QWidget*>{
             runButtons_[0], runButtons_[1], play_, step, runButtons_[2], scrubber_, frame_, runButtons_[3], jumpFilter,
             makeIconButton("nextEvent", "next-event", "To the next event  (>)", [=] { playback->jump(false); }),
             speedBox, debugger})
        row->addWidget(widget);
    column->addLayout(row);
    refresh(Change::Run);
}

void TimelineBar::refresh(Change change) {
    if (change != Change::Run)
        return;
    const RunView* run = open.playback().run();
    for (QWidget* widget : runButtons_)
        widget->setEnabled(run != nullptr);
    if (const bool isPlaying = open.playback().playing(); play_->property("isPlaying").toBool() != isPlaying) {
        play_->setProperty("isPlaying", isPlaying);
        play_->setIcon(themedIcon(isPlaying ? "pause" : "play"));
    }
    frame_->setText(run ? QString("%1 of %2, %3 s")
                              .arg(run->crowd.stats.steps)
                              .arg(run->lastFrame)
                              .arg(run->crowd.stats.seconds, 0, 'f', 1)
                        : "Not started");
    scrubber_->update();
}

} // namespace waywright::editor
