#pragma once

#include <waywright/geometry/box.h>
#include <waywright/geometry/vec2.h>
#include <waywright/map/color.h>

#include <QWidget>

#include <functional>
#include <optional>

namespace waywright::editor {

/// One line of a Plot.
struct Series {
    Color color;
    std::vector<Vec2> points; ///< Sorted by x.
    bool isDashed = false;
};

/// A small line chart whose axes fit its data. Hovering shows the values under the pointer.
class Plot : public QWidget {
public:
    Plot(const char* name, QString title, QString xUnit);

    void setSeries(std::vector<Series> series, std::optional<double> mark = {});
    const std::vector<Series>& series() const { return series_; }

    std::function<void(double x)> onPick; ///< Called on a click or a drag.

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QRectF frame() const;
    QPointF toScreen(Vec2 point) const;
    void paintHoverValues(QPainter& painter, double x) const;

    QString title_;
    QString xUnit_;
    std::vector<Series> series_;
    Box range_;
    std::optional<double> mark_;
    std::optional<double> hoveredX_;
};

} // namespace waywright::editor
