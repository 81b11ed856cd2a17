#include "debugger/scrubber.h"

#include "picture/list_painter.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace waywright::editor {
namespace {

/// Indexed by RunEventKind. Each kind is drawn in its own row.
constexpr std::array eventColors{colors::green, colors::sky, colors::purple, colors::orange, colors::vermilion};

} // namespace

Scrubber::Scrubber(Playback& playback) : playback_(playback) {
    setObjectName("scrubber");
    setMinimumSize(100, 30);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setToolTip(
        "Drag to any frame.\nMarks, from the top: arrivals, replans, portals, waits, stuck.\nA triangle is an edit.");
}

void Scrubber::paintEvent(QPaintEvent* /*event*/) {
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
                painter.fillRect(
                    QRectF(xOf(point * run->plot.stride) - 1, area.top() + lane * static_cast<double>(kind), 2, lane),
                    toQt(eventColors[kind]));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().windowText());
    for (const std::int64_t frame : run->editFrames)
        painter.drawPolygon(QPolygonF{{xOf(frame) - 4, 1}, {xOf(frame) + 4, 1}, {xOf(frame), area.top()}});
    if (run->divergence)
        painter.fillRect(QRectF(QPointF(xOf(*run->divergence), area.bottom() + 1), QPointF(area.right(), height() - 1)),
                         toQt(colors::vermilion));
    painter.drawRoundedRect(QRectF(xOf(run->crowd.stats.steps) - 2, 3, 4, height() - 4), 2, 2);
}

void Scrubber::mouseMoveEvent(QMouseEvent* event) {
    if (const RunView* run = playback_.run())
        playback_.seek(std::llround(static_cast<double>(run->lastFrame) * (event->position().x() - track().left()) /
                                    track().width()));
}

} // namespace waywright::editor
