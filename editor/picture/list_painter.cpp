#include "picture/list_painter.h"

#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>

namespace waywright::editor {
namespace {

QPen penOf(const draw::Stroke& stroke) {
    if (stroke.color.alpha == 0)
        return Qt::NoPen;
    QPen pen(toQt(stroke.color), stroke.width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
    if (stroke.dashed)
        pen.setDashPattern({3, 2});
    return pen;
}

QBrush brushOf(Color fill) {
    return fill.alpha == 0 ? QBrush() : QBrush(toQt(fill));
}

/// Paints the items of a draw list. It transforms points itself, so that pen widths stay in pixels.
class ItemPainter {
public:
    ItemPainter(QPainter& painter, const Camera& camera) : painter_(painter), camera_(camera) {}

    void paint(const draw::Layer& layer) {
        toScreen_ = camera_.transformFor(layer.toWorld);
        painter_.save();
        painter_.setOpacity(layer.opacity);
        if (!layer.clip.empty())
            clipTo(onScreen(layer.clip));
        for (const draw::Item& item : layer.items)
            std::visit(*this, item);
        painter_.restore();
    }

    void paintLabels() {
        QFont font = painter_.font();
        font.setPixelSize(11);
        painter_.setFont(font);
        painter_.setRenderHint(QPainter::Antialiasing);
        std::vector<QRectF> taken;
        for (auto label = labels_.rbegin(); label != labels_.rend(); ++label) {
            const QString text =
                painter_.fontMetrics().elidedText(QString::fromStdString(label->second->text), Qt::ElideRight, 380);
            QRectF plate(0, 0, painter_.fontMetrics().horizontalAdvance(text) + 10, 17);
            plate.moveCenter(label->first);
            if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(plate); }))
                continue;
            taken.push_back(plate);
            prepare({}, label->second->plate);
            painter_.drawRoundedRect(plate, 4, 4);
            painter_.setPen(toQt(label->second->color));
            painter_.drawText(plate, Qt::AlignCenter | Qt::TextSingleLine, text);
        }
    }

    void operator()(const draw::Raster& raster) {
        const QImage image(reinterpret_cast<const uchar*>(raster.pixels.data()), raster.width, raster.height,
                           QImage::Format_RGBA8888);
        painter_.save();
        painter_.setRenderHint(QPainter::Antialiasing, false);
        painter_.setRenderHint(QPainter::SmoothPixmapTransform, raster.smooth);
        painter_.setTransform(toScreen_, true);
        painter_.drawImage(QRectF(raster.box.min.x, raster.box.min.y, raster.box.size().x, raster.box.size().y),
                           image.convertToFormat(QImage::Format_ARGB32_Premultiplied));
        painter_.restore();
    }

    void operator()(const draw::Triangles& triangles) {
        prepare({}, triangles.fill);
        painter_.setRenderHint(QPainter::Antialiasing, false);
        for (const auto& [a, b, c] : triangles.corners) {
            const std::array corners{onScreen(a), onScreen(b), onScreen(c)};
            painter_.drawConvexPolygon(corners.data(), corners.size());
        }
    }

    void operator()(const draw::Area& area) {
        prepare(area.stroke, area.fill);
        painter_.drawPolygon(onScreen(area.polygon));
    }

    void operator()(const draw::Lines& lines) {
        prepare(lines.stroke, {});
        QList<QLineF> screen;
        screen.reserve(static_cast<qsizetype>(lines.segments.size()));
        for (const Segment& segment : lines.segments)
            screen.emplace_back(onScreen(segment.a), onScreen(segment.b));
        painter_.drawLines(screen);
    }

    void operator()(const draw::Polyline& line) {
        prepare(line.stroke, {});
        painter_.drawPolyline(onScreen(line.points));
    }

    void operator()(const draw::Discs& discs) {
        const double radius = discs.radius * camera_.scale;
        if (discs.centres.size() > 48 && radius < 24 && painter_.paintEngine()->type() != QPaintEngine::SVG)
            return paintAsSprites(discs, radius);
        prepare(discs.stroke, discs.fill);
        for (const Vec2 centre : discs.centres)
            painter_.drawEllipse(onScreen(centre), radius, radius);
    }

    void operator()(const draw::Label& label) {
        labels_.emplace_back(onScreen(label.at) - QPointF(0, label.lift), &label);
    }

private:
    QPointF onScreen(Vec2 point) const { return toScreen_.map(QPointF(point.x, point.y)); }

    QPolygonF onScreen(std::span<const Vec2> points) const {
        QPolygonF polygon;
        polygon.reserve(static_cast<qsizetype>(points.size()));
        for (const Vec2 point : points)
            polygon.append(onScreen(point));
        return polygon;
    }

    void prepare(const draw::Stroke& stroke, Color fill) {
        painter_.setRenderHint(QPainter::Antialiasing);
        painter_.setPen(penOf(stroke));
        painter_.setBrush(brushOf(fill));
    }

    void clipTo(const QPolygonF& border) {
        const QRectF bounds = border.boundingRect();
        const auto isCorner = [&](QPointF point) {
            return (point.x() == bounds.left() || point.x() == bounds.right()) &&
                   (point.y() == bounds.top() || point.y() == bounds.bottom());
        };
        if (border.size() == 4 && std::ranges::all_of(border, isCorner))
            return painter_.setClipRect(bounds, Qt::IntersectClip);
        QPainterPath path;
        path.addPolygon(border);
        painter_.setClipPath(path, Qt::IntersectClip);
    }

    /// Draws many equal discs by copying one sprite, which is much faster than rasterising each.
    void paintAsSprites(const draw::Discs& discs, double radius) {
        const double ratio = painter_.device()->devicePixelRatioF();
        const double half = std::ceil(radius + discs.stroke.width);
        QImage sprite((QSizeF(2 * half, 2 * half) * ratio).toSize(), QImage::Format_ARGB32_Premultiplied);
        sprite.setDevicePixelRatio(ratio);
        sprite.fill(Qt::transparent);
        QPainter onSprite(&sprite);
        ItemPainter(onSprite, camera_).prepare(discs.stroke, discs.fill);
        onSprite.drawEllipse(QPointF(half, half), radius, radius);
        onSprite.end();
        for (const Vec2 centre : discs.centres)
            painter_.drawImage(onScreen(centre) - QPointF(half, half), sprite);
    }

    QPainter& painter_;
    Camera camera_;
    QTransform toScreen_;
    std::vector<std::pair<QPointF, const draw::Label*>> labels_;
};

} // namespace

void paintList(QPainter& painter, const draw::DrawList& list, const Camera& camera) {
    ItemPainter items(painter, camera);
    for (const draw::Layer& layer : list)
        items.paint(layer);
    painter.save();
    items.paintLabels();
    painter.restore();
}

} // namespace waywright::editor
