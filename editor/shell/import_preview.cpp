#include "shell/import_preview.h"

#include <QPainter>
#include <waywright/draw/color.h>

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

QColor colorOf(const Terrain& terrain) {
    return {QString::fromStdString(draw::hexOf(draw::terrainColor(terrain)))};
}

ImportPreview::ImportPreview() {
    setObjectName("import-preview");
    setMinimumSize(420, 320);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ImportPreview::setMap(const Map& map) {
    map_ = map;
    const auto& cells = map.world().cells;
    cells_ = QImage(cells.width(), cells.height(), QImage::Format_Indexed8);
    QList<QRgb> colors;
    for (const Terrain& terrain : map.terrains)
        colors << colorOf(terrain).rgb();
    cells_.setColorTable(colors);
    for (int y = 0; y < cells.height(); ++y)
        cells.readRow({0, y}, {cells_.scanLine(y), static_cast<std::size_t>(cells.width())});
    if (!map.world().heights.empty()) {
        cells_.convertTo(QImage::Format_RGB32);
        QPainter painter(&cells_);
        painter.setOpacity(0.6);
        painter.drawImage(0, 0, heightsOf(map.world()));
    }
    update();
}

void ImportPreview::setArt(QImage art) {
    art_ = std::move(art);
    update();
}

void ImportPreview::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().dark());
    const Vec2 size = map_.world().gridBounds().size();
    const double scale = std::min((width() - 16) / size.x, (height() - 16) / size.y);
    painter.translate((width() - size.x * scale) / 2, (height() - size.y * scale) / 2);
    painter.scale(scale, scale);
    const QRectF world(0, 0, size.x, size.y);
    painter.setClipRect(world);
    painter.drawImage(world, cells_);
    paintMap(painter);
    painter.setOpacity(0.5);
    painter.drawImage(world, art_);
}

void ImportPreview::paintMap(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (const Shape& shape : map_.world().shapes) {
        QPolygonF polygon;
        for (const Vec2 point : shape.polygon)
            polygon << QPointF(point.x, point.y);
        painter.setBrush(colorOf(map_.terrains[shape.terrain]));
        painter.drawPolygon(polygon);
    }
    QPen pen(QColor(QString::fromStdString(draw::hexOf(draw::colors::vermilion))), 2, Qt::DashLine);
    pen.setCosmetic(true);
    painter.setPen(pen);
    for (const Portal& portal : map_.portals)
        if (portal.from.surface == map_.world().id && portal.to.surface == map_.world().id)
            painter.drawLine(
                QLineF(portal.from.span.a.x, portal.from.span.a.y, portal.to.span.a.x, portal.to.span.a.y));
}

} // namespace waywright::editor
