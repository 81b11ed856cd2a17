#pragma once

#include <waywright/geometry/box.h>
#include <waywright/map/map.h>

#include <QImage>
#include <QWidget>

namespace waywright::editor {

/// Shows what an import would make: the world's terrain and entities, and the source's art if asked. The wheel zooms,
/// and the middle button pans. All points are in cells from the corner of the source.
class ImportPreview : public QWidget {
public:
    enum class PointerAction { Hover, Press, Drag, Release, Leave };
    using PointerCallback = std::function<void(PointerAction action, Vec2 point, Qt::MouseButton button)>;

    explicit ImportPreview(PointerCallback onPointer);

    /// Shows a map. `source` is the box that the source file covers, in the world's cells.
    void setMap(const Map& map, const Box& source);
    void setArt(QImage art);
    void setHighlight(std::vector<QPolygonF> outlines);
    QPointF toScreen(Vec2 point) const { return view().map(QPointF(point.x, point.y)); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    QTransform view() const;
    QTransform worldView() const; ///< Maps world units to pixels, as view() maps source cells.
    QRectF worldRect() const;
    Vec2 pointAt(QPointF position) const;
    void paintGround(QPainter& painter, const QImage& cells) const;
    void hatchWalls(QPainter& painter) const;
    void paintThings(QPainter& painter) const;
    void paintHighlight(QPainter& painter) const;

    PointerCallback onPointer_;
    Map map_ = Map::blank(1, 1);
    Box source_{{0, 0}, {1, 1}};
    QImage cells_;
    QImage heights_;
    QImage art_;
    std::vector<QPolygonF> highlight_;
    double zoom_ = 1; ///< At 1, the whole map fits.
    QPointF pan_;
    QPointF pointer_;
    Qt::MouseButton held_ = Qt::NoButton;
};

QPolygonF polygonOf(const Polygon& polygon);

} // namespace waywright::editor
