#include "debugger/plot.h"

#include "panels/panel.h"
#include "picture/list_painter.h"

#include <waywright/base/text.h>

#include <QMouseEvent>
#include <QPainter>

namespace waywright::editor {
namespace {

QString axisLabel(double value) {
    return toQt(formatNumber(value, std::abs(value) >= 100   ? 0
                                    : std::abs(value) >= 10  ? 1
                                    : std::abs(value) >= 0.1 ? 2
                                                             : 3));
}

} // namespace

Plot::Plot(const char* name, QString title, QString xUnit) : title_(std::move(title)), xUnit_(std::move(xUnit)) {
    setObjectName(name);
    setMinimumSize(120, 90);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMouseTracking(true);
    setSeries({});
}

void Plot::setSeries(std::vector<Series> series, std::optional<double> mark) {
    series_ = std::move(series);
    mark_ = mark;
    range_ = {{0, 0}, {0, 0}};
    for (const Series& each : series_)
        range_.add(Box::around(each.points));
    range_.max = {range_.size().x > 0 ? range_.max.x : 1, range_.size().y > 0 ? range_.max.y : 1};
    update();
}

QRectF Plot::frame() const {
    return QRectF(rect()).adjusted(36, 24, -8, -18);
}

QPointF Plot::toScreen(Vec2 point) const {
    const Vec2 offset = point - range_.min;
    return frame().bottomLeft() +
           QPointF(offset.x / range_.size().x * frame().width(), -offset.y / range_.size().y * frame().height());
}

void Plot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    const QRectF area = frame();
    painter.fillRect(area.adjusted(0, -3, 0, 2), palette().base());
    painter.drawText(QRectF(area.left(), 0, area.width(), 20), Qt::AlignVCenter, hoveredX_ ? QString() : title_);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    for (const double fraction : {0.0, 0.5, 1.0}) {
        const Vec2 value = lerp(range_.min, range_.max, fraction);
        painter.drawText(QRectF(0, toScreen(value).y() - 8, area.left() - 4, 16), Qt::AlignRight | Qt::AlignVCenter,
                         axisLabel(value.y));
        if (fraction != 0.5 || area.width() > 180)
            painter.drawText(QRectF(area.left(), area.bottom() + 3, area.width(), 15),
                             fraction == 0   ? Qt::AlignLeft
                             : fraction == 1 ? Qt::AlignRight
                                             : Qt::AlignHCenter,
                             axisLabel(value.x) + (fraction == 1 ? " " + xUnit_ : ""));
    }
    painter.setPen(palette().color(QPalette::WindowText));
    for (const auto& x : {mark_, hoveredX_})
        if (x)
            painter.drawLine(toScreen({*x, range_.min.y}), toScreen({*x, range_.max.y}));
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Series& each : series_) {
        QPolygonF line;
        for (const Vec2 point : each.points)
            line << toScreen(point);
        // Qt is slow to stroke a wide line of many points.
        painter.setPen(
            QPen(toQt(each.color), line.size() > 300 ? 1 : 1.6, each.isDashed ? Qt::DashLine : Qt::SolidLine));
        painter.drawPolyline(line);
    }
    if (hoveredX_)
        paintHoverValues(painter, *hoveredX_);
}

void Plot::paintHoverValues(QPainter& painter, double x) const {
    QRectF line(frame().left(), 0, frame().width(), 20);
    const auto write = [&](const QColor& color, const QString& text) {
        painter.setPen(color);
        painter.drawText(line, Qt::AlignVCenter, text);
        line.setLeft(line.left() + painter.fontMetrics().horizontalAdvance(text) + 8);
    };
    write(palette().color(QPalette::WindowText), axisLabel(x) + " " + xUnit_ + ":");
    for (const Series& each : series_)
        if (const auto point = std::ranges::lower_bound(each.points, x, {}, &Vec2::x); point != each.points.end())
            write(toQt(each.color), axisLabel(point->y));
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
    const double x = range_.min.x +
                     range_.size().x * std::clamp((event->position().x() - frame().left()) / frame().width(), 0.0, 1.0);
    hoveredX_ = x;
    update();
    if (onPick && event->buttons().testFlag(Qt::LeftButton))
        onPick(x);
}

void Plot::leaveEvent(QEvent* /*event*/) {
    hoveredX_.reset();
    update();
}

} // namespace waywright::editor
