#include "debugger/debug_panel.h"
#include "debugger/debugger.h"
#include "panels/icons.h"
#include "picture/list_painter.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace waywright::editor {
namespace {

/// Indexed by RunEventKind. Each kind is drawn in its own row.
constexpr std::array eventColors{colors::green, colors::sky, colors::purple, colors::orange, colors::vermilion};

/// The timeline's track. It shows a run's frames with marks for events and edits, and dragging seeks.
class Scrubber final : public QWidget {
public:
    explicit Scrubber(Playback& playback) : playback_(playback) {
        setObjectName("scrubber");
        setMinimumSize(100, 30);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        setToolTip("Drag to any frame.\nMarks, from the top: arrivals, replans, portals, waits, stuck.\nA triangle is "
                   "an edit.");
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const QRectF area = track();
        painter.fillRect(area, palette().base());
        const RunView* run = playback_.run();
        if (!run)
            return;
        const auto xOf = [&](std::int64_t frame) {
            return area.left() + area.width() * static_cast<double>(frame) /
                                     static_cast<double>(std::max<std::int64_t>(run->lastFrame, 1));
        };
        const double lane = area.height() / eventColors.size();
        for (std::int64_t point = 0; point < std::ssize(run->plot.points); ++point)
            for (std::size_t kind = 0; kind < eventColors.size(); ++kind)
                if (run->plot.points[point].events >> kind & 1U)
                    painter.fillRect(QRectF(xOf(point * run->plot.stride) - 1,
                                            area.top() + lane * static_cast<double>(kind), 2, lane),
                                     toQt(eventColors[kind]));
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(palette().windowText());
        for (const std::int64_t frame : run->editFrames)
            painter.drawPolygon(QPolygonF{{xOf(frame) - 4, 1}, {xOf(frame) + 4, 1}, {xOf(frame), area.top()}});
        if (run->divergence)
            painter.fillRect(
                QRectF(QPointF(xOf(*run->divergence), area.bottom() + 1), QPointF(area.right(), height() - 1)),
                toQt(colors::vermilion));
        painter.drawRoundedRect(QRectF(xOf(run->crowd.stats.steps) - 2, 3, 4, height() - 4), 2, 2);
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (const RunView* run = playback_.run())
            playback_.seek(std::llround(static_cast<double>(run->lastFrame) * (event->position().x() - track().left()) /
                                        track().width()));
    }

private:
    QRectF track() const { return QRectF(rect()).adjusted(6, 7, -6, -5); }

    Playback& playback_;
};

/// The playback controls under the map.
class TimelineBar final : public Panel {
public:
    TimelineBar(OpenMap& openMap, const std::function<void()>& toggleDebugger)
        : Panel(openMap), scrubber_(new Scrubber(open.playback())), frame_(plainLabel("frameNumber")) {
        Playback* const playback = &open.playback();
        column->setContentsMargins(4, 2, 4, 2);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        runButtons_ = {makeIconButton("rewindRun", "rewind", "To the first frame  (Home)", [=] { playback->seek(0); }),
                       makeIconButton("stepRunBack", "step-back", "One frame back  (,)", [=] { playback->step(-1); }),
                       makeIconButton("windRunOn", "to-end", "To the last recorded frame  (End)",
                                      [=] { playback->seek(INT64_MAX); }),
                       makeIconButton("previousEvent", "previous-event", "To the event before  (<)",
                                      [=] { playback->jump(true); })};
        play_ = makeIconButton("playRun", "play", "Play or pause  (F5)",
                               [=] { playback->setPlaying(!playback->playing()); });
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
        addWidgets(*row,
                   {runButtons_[0], runButtons_[1], play_, step, runButtons_[2], scrubber_, frame_, runButtons_[3],
                    jumpFilter,
                    makeIconButton("nextEvent", "next-event", "To the next event  (>)", [=] { playback->jump(false); }),
                    speedBox, debugger});
        column->addLayout(row);
        refresh(Change::Run);
    }

private:
    void refresh(Change change) override {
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

    std::vector<QWidget*> runButtons_;
    QToolButton* play_;
    QWidget* scrubber_;
    QLabel* frame_;
};

} // namespace

QWidget* makeTimelineBar(OpenMap& open, const std::function<void()>& toggleDebugger) {
    return new TimelineBar(open, toggleDebugger);
}

} // namespace waywright::editor
