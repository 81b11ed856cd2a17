#include "canvas/source_art.h"

#include <QImageReader>
#include <QPainter>

namespace waywright::editor {
namespace {

QImage artOf(const Source& source, QSize cells) {
    const auto file = ImportedFile::read(source, builtInTerrains(), true);
    if (!file)
        return {};
    Art art = file->art();
    // The file may have grown, or the map been resized, since it was imported.
    for (Sprite& sprite : art.sprites)
        sprite.toCells.origin += file->bounds().min - source.origin;
    return composeArt(art, cells);
}

/// Returns the part of the view that no lot, floor or object covers.
QRegion uncovered(const QRect& view, const Camera& camera, const draw::PosedMap& posedMap) {
    QRegion region(view);
    const Box visible = camera.viewport(view).box;
    for (const SurfaceIndex index : posedMap.drawn()) {
        const Surface& surface = posedMap.map().surfaces[index];
        const draw::PlacedSurface& placed = posedMap.placed(index);
        if (surface.kind == SurfaceKind::World || !placed.bounds.overlaps(visible))
            continue;
        QPolygonF border;
        for (const Vec2 corner : placed.toWorld.apply(surface.border()))
            border.append(camera.toScreen(corner));
        // A QRegion's cost grows with its height, which is unbounded when zoomed in, so clip the polygon first.
        if (!QRectF(view).contains(border.boundingRect()))
            border = border.intersected(QRectF(view));
        region -= QRegion(border.toPolygon());
    }
    return region;
}

} // namespace

QImage loadArt(const std::string& file) {
    QImageReader reader(QString::fromStdString(file));
    reader.setAutoTransform(true);
    return reader.read();
}

QImage composeArt(const Art& art, QSize cells) {
    constexpr double maxArtSide = 4096;
    if (art.sprites.empty())
        return {};
    const double natural = 1 / std::max(length(art.sprites.front().toCells.xAxis), 1.0 / 64);
    const double scale = std::min(std::ceil(natural), maxArtSide / std::max(cells.width(), cells.height()));
    QImage image((cells * scale).expandedTo({1, 1}), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    std::vector<QImage> pictures(art.pictures.size());
    std::ranges::transform(art.pictures, pictures.begin(), loadArt);
    QPainter painter(&image);
    for (const Sprite& sprite : art.sprites) {
        const Affine place = Affine::scaling(scale, scale) * sprite.toCells;
        const Vec2 size = sprite.part.size();
        const QImage& picture = pictures[sprite.picture];
        painter.setTransform(
            {place.xAxis.x, place.xAxis.y, place.yAxis.x, place.yAxis.y, place.origin.x, place.origin.y});
        painter.setOpacity(sprite.opacity);
        painter.drawImage(QPointF{}, picture,
                          size == Vec2{} ? QRectF(picture.rect())
                                         : QRectF(sprite.part.min.x, sprite.part.min.y, size.x, size.y));
    }
    painter.end();
    return image;
}

void SourceArt::follow(const Map& map) {
    CacheKey key;
    for (const Source& source : map.sources)
        if (std::error_code missing; !source.height)
            key = {
                {.file = source.file, .level = source.level, .origin = source.origin, .cellPixels = source.cellPixels},
                std::filesystem::last_write_time(source.file, missing),
                {map.world().cells.width(), map.world().cells.height()}};
    if (std::exchange(key_, key) == key)
        return;
    image_ = {};
    worker_.submit(Worker::Job([this, key]() -> Task {
        std::error_code missing;
        return [this, image = std::filesystem::is_regular_file(key.source.file, missing) ? artOf(key.source, key.cells)
                                                                                         : QImage()] {
            image_ = image;
            onReady_();
        };
    }));
}

void SourceArt::paint(QPainter& painter, const Camera& camera, const draw::PosedMap& posedMap) const {
    if (image_.isNull())
        return;
    const Box world = posedMap.map().world().gridBounds();
    painter.save();
    painter.setClipRegion(uncovered(painter.window(), camera, posedMap));
    painter.setOpacity(0.6);
    painter.drawImage(QRectF(camera.toScreen(world.min), camera.toScreen(world.max)), image_);
    painter.restore();
}

} // namespace waywright::editor
