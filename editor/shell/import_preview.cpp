#include "shell/import_preview.h"

#include "picture/list_painter.h"

#include <QMouseEvent>
#include <QPainter>

namespace waywright::editor {
namespace {

QImage heightsOf(const Surface& world) {
    float lowest = 0;
    float highest = 1e-9F;
    QImage image(world.heights.width(), world.heights.height(), QImage::Format_Grayscale8);
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x) {
            lowest = std::min(lowest, world.heights.at({x, y}));
            highest = std::max(highest, world.heights.at({x, y}));
        }
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            image.scanLine(y)[x] = static_cast<uchar>(255 * (world.heights.at({x, y}) - lowest) / (highest - lowest));
    return image;
}

} // namespace

QPolygonF polygonOf(const Polygon& polygon) {
    QPolygonF made;
    for (const Vec2 point : polygon)
        made << QPointF(point.x, point.y);
    return made;
}

ImportPreview::ImportPreview(PointerCallback onPointer) : onPointer_(std::move(onPointer)) {
    setMouseTracking(true);
    setCursor(Qt::CrossCursor);
    setObjectName("import-preview");
    setMinimumSize(420, 320);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ImportPreview::setMap(const Map& map, const Box& source) {
    source_ = source;
    map_ = map;
    const auto& cells = map.world().cells;
    cells_ = QImage(cells.width(), cells.height(), QImage::Format_Indexed8);
    QList<QRgb> colors;
    for (const Terrain& terrain : map.terrains)
        colors << toQt(terrainColor(terrain)).rgb();
    cells_.setColorTable(colors);
    for (int y = 0; y < cells.height(); ++y)
        cells.readRow({0, y}, {cells_.scanLine(y), static_cast<std::size_t>(cells.width())});
    heights_ = map.world().heights.empty() ? QImage() : heightsOf(map.world());
    update();
}

void ImportPreview::setArt(QImage art) {
    art_ = std::move(art);
    update();
}

void ImportPreview::setHighlight(std::vector<QPolygonF> outlines) {
    highlight_ = std::move(outlines);
    update();
}

QTransform ImportPreview::view() const {
    const QSizeF size(map_.world().cells.width(), map_.world().cells.height());
    const double scale = zoom_ * std::min((width() - 16) / size.width(), (height() - 16) / size.height());
    QTransform transform;
    transform.translate(width() / 2.0 + pan_.x(), height() / 2.0 + pan_.y()).scale(scale, scale);
    return transform.translate(source_.min.x - size.width() / 2, source_.min.y - size.height() / 2);
}

Vec2 ImportPreview::pointAt(QPointF position) const {
    const QPointF point = view().inverted().map(position);
    return {point.x(), point.y()};
}

void ImportPreview::mousePressEvent(QMouseEvent* event) {
    if (held_ != Qt::NoButton)
        return;
    held_ = event->button();
    pointer_ = event->position();
    if (held_ != Qt::MiddleButton)
        onPointer_(PointerAction::Press, pointAt(pointer_), held_);
}

void ImportPreview::mouseMoveEvent(QMouseEvent* event) {
    const QPointF from = std::exchange(pointer_, event->position());
    if (held_ == Qt::NoButton)
        return onPointer_(PointerAction::Hover, pointAt(pointer_), held_);
    if (held_ == Qt::MiddleButton) {
        pan_ += pointer_ - from;
        return update();
    }
    // A quick drag must not skip tiles.
    const int steps =
        1 + static_cast<int>(std::min(QLineF(from, pointer_).length(), 3 * distance(pointAt(from), pointAt(pointer_))));
    for (int step = 1; step <= steps; ++step)
        onPointer_(PointerAction::Drag, pointAt(from + (pointer_ - from) * step / steps), held_);
}

void ImportPreview::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == held_ && std::exchange(held_, Qt::NoButton) != Qt::MiddleButton)
        onPointer_(PointerAction::Release, pointAt(event->position()), event->button());
}

void ImportPreview::wheelEvent(QWheelEvent* event) {
    const Vec2 under = pointAt(event->position());
    zoom_ = std::clamp(zoom_ * std::pow(1.25, event->angleDelta().y() / 120.0), 1.0, 500.0);
    pan_ = zoom_ == 1 ? QPointF() : pan_ + event->position() - toScreen(under);
    update();
}

void ImportPreview::leaveEvent(QEvent*) {
    onPointer_(PointerAction::Leave, {}, Qt::NoButton);
}

QTransform ImportPreview::worldView() const {
    const double scale = 1 / map_.world().cellSize;
    return view().translate(-source_.min.x, -source_.min.y).scale(scale, scale);
}

QRectF ImportPreview::worldRect() const {
    return {QPointF(), QSizeF(cells_.size()) * map_.world().cellSize};
}

void ImportPreview::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().dark());
    painter.setClipRect(worldView().mapRect(worldRect()));
    paintGround(painter, cells_);
    if (!art_.isNull()) {
        painter.setTransform(view());
        painter.setOpacity(0.6);
        painter.setRenderHint(QPainter::SmoothPixmapTransform, view().m11() * source_.size().x < 2 * art_.width());
        painter.drawImage(QRectF(0, 0, source_.size().x, source_.size().y), art_);
        painter.setOpacity(1);
        hatchWalls(painter);
    }
    if (!heights_.isNull()) {
        painter.setTransform(worldView());
        painter.setOpacity(0.6);
        painter.drawImage(worldRect(), heights_);
        painter.setOpacity(1);
    }
    paintThings(painter);
    paintHighlight(painter);
}

/// The colour table of `cells` gives the shapes their colours too.
void ImportPreview::paintGround(QPainter& painter, const QImage& cells) const {
    painter.setTransform(worldView());
    painter.drawImage(worldRect(), cells);
    painter.setPen(Qt::NoPen);
    for (const Shape& shape : map_.world().shapes) {
        painter.setBrush(QColor::fromRgba(cells.color(shape.terrain)));
        painter.drawPolygon(polygonOf(shape.polygon));
    }
}

/// Hatches the walls in red, because under the art a wall's own colour looks like any dark tile.
void ImportPreview::hatchWalls(QPainter& painter) const {
    QImage walls = cells_;
    for (int index = 0; index < walls.colorCount(); ++index)
        walls.setColor(index, map_.terrains[index].costs.empty() ? qRgb(0, 0, 0) : qRgba(0, 0, 0, 0));
    QImage layer(size(), QImage::Format_ARGB32_Premultiplied);
    layer.fill(Qt::transparent);
    QPainter inner(&layer);
    inner.setCompositionMode(QPainter::CompositionMode_Source);
    paintGround(inner, walls);
    inner.resetTransform();
    inner.setCompositionMode(QPainter::CompositionMode_SourceAtop);
    inner.fillRect(rect(), QColor(220, 20, 40));
    inner.fillRect(rect(), QBrush(Qt::white, Qt::BDiagPattern));
    inner.end();
    painter.resetTransform();
    painter.setOpacity(0.35);
    painter.drawImage(0, 0, layer);
    painter.setOpacity(1);
}

void ImportPreview::paintThings(QPainter& painter) const {
    painter.setTransform(worldView());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    const auto usePen = [&](Color color, double width, Qt::PenStyle style = Qt::SolidLine) {
        QPen pen(toQt(color), width, style, Qt::RoundCap);
        pen.setCosmetic(true);
        painter.setPen(pen);
    };
    const auto isOnWorld = [&](const std::string& surface) { return surface.empty() || surface == map_.world().id; };
    usePen(colors::vermilion, 2, Qt::DashLine);
    for (const Portal& portal : map_.portals)
        if (isOnWorld(portal.from.surface) && isOnWorld(portal.to.surface))
            painter.drawPolyline(polygonOf({portal.from.span.at(0.5), portal.to.span.at(0.5)}));
    const auto dot = [&](const Place& place, Color color) {
        usePen(color, 7);
        if (isOnWorld(place.surface))
            painter.drawPoint(QPointF(place.at.x, place.at.y));
    };
    for (const Marker& marker : map_.markers) {
        dot(marker.place, colors::purple);
        usePen(colors::purple, 1.5);
        if (isOnWorld(marker.place.surface))
            painter.drawPolygon(polygonOf(marker.area).translated(marker.place.at.x, marker.place.at.y));
    }
    for (const Agent& agent : map_.agents)
        dot(agent.start, colors::blue);
    for (const Spawner& spawner : map_.spawners)
        dot(spawner.start, colors::green);
}

/// Draws the highlight into a layer first and then blends that, so that overlapping outlines are no darker.
void ImportPreview::paintHighlight(QPainter& painter) const {
    if (highlight_.empty())
        return;
    QImage layer(size(), QImage::Format_ARGB32_Premultiplied);
    layer.fill(Qt::transparent);
    QPainter inner(&layer);
    inner.setTransform(view());
    inner.setPen(QPen(toQt(colors::orange), 0));
    inner.setBrush(toQt(colors::orange));
    for (const QPolygonF& outline : highlight_)
        inner.drawPolygon(outline);
    inner.end();
    painter.resetTransform();
    painter.setOpacity(0.65);
    painter.drawImage(0, 0, layer);
}

} // namespace waywright::editor
