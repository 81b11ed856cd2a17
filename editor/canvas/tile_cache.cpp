#include "canvas/tile_cache.h"

#include "picture/list_painter.h"

#include <QPainter>

#include <cassert>
#include <utility>

namespace waywright::editor {
namespace {

const void* bakeOf(const draw::GroundLayer& ground) {
    return ground.world ? &ground.world->data() : nullptr;
}

} // namespace

Box TileCache::Zoom::boxOf(Key key) const {
    const Vec2 corner{static_cast<double>(key.first), static_cast<double>(key.second)};
    return {corner * tileLength(), (corner + Vec2{1, 1}) * tileLength()};
}

std::vector<TileCache::Key> TileCache::Zoom::keysIn(const Box& box) const {
    const auto index = [&](double at) { return static_cast<std::int64_t>(std::floor(at / tileLength())); };
    std::vector<Key> keys;
    for (std::int64_t y = index(box.min.y); y <= index(box.max.y); ++y)
        for (std::int64_t x = index(box.min.x); x <= index(box.max.x); ++x)
            keys.emplace_back(x, y);
    return keys;
}

TileCache::TileCache(Dispatcher dispatcher, draw::GroundLayer ground, QColor background, Task onTiles)
    : ground_(std::move(ground)), background_(background), onTiles_(std::move(onTiles)),
      worker_(std::move(dispatcher)) {}

void TileCache::setGround(draw::GroundLayer ground) {
    const std::vector<Box> edits = draw::changedGround(*ground_.posedMap, *ground.posedMap);
    const bool overlaysChanged = ground.overlays != ground_.overlays || bakeOf(ground) != bakeOf(ground_) ||
                                 ground.agentType != ground_.agentType;
    ground_ = std::move(ground);
    ++version_;
    for (auto& [key, tile] : tiles_) {
        const Box padded = zoom_.boxOf(key).grown(2 / zoom_.scale);
        const bool edited = std::ranges::any_of(edits, [&](const Box& box) { return box.overlaps(padded); });
        if (edited || overlaysChanged)
            tile.neededVersion = version_;
        tile.edited = tile.edited || edited;
    }
    requestTiles();
}

void TileCache::setBackground(QColor background) {
    if (std::exchange(background_, background) == background)
        return;
    ++version_;
    tiles_.clear();
}

void TileCache::paint(QPainter& painter, const Camera& camera, QSize size) {
    assert(camera.scale > 0);
    const Zoom earlierZoom = std::exchange(zoom_, {camera.scale, painter.device()->devicePixelRatioF()});
    const Tiles earlier = zoom_ == earlierZoom ? Tiles() : std::exchange(tiles_, {});
    visible_ = camera.viewport(QRectF({}, size)).box;
    for (const Key& key : zoom_.keysIn(visible_)) {
        Tile& tile = tiles_[key];
        if (tile.image.isNull())
            tile.image = placeholder(key, earlier, earlierZoom);
        const QPointF corner = camera.toScreen(zoom_.boxOf(key).min) * zoom_.ratio;
        // At a fractional pixel ratio a corner may fall on half a pixel. The bias makes all tiles round the same way.
        constexpr QPointF tieBreak(0.1, 0.1);
        painter.drawImage((corner.toPoint() + tieBreak) / zoom_.ratio, tile.image);
    }
    const Box kept = visible_.grown(3 * zoom_.tileLength());
    std::erase_if(tiles_, [&](const auto& entry) { return !zoom_.boxOf(entry.first).overlaps(kept); });
    requestTiles();
}

QImage TileCache::render(const draw::GroundLayer& ground, QColor background, Zoom zoom, Key key) {
    QImage image(tilePixels, tilePixels, QImage::Format_RGB32);
    image.setDevicePixelRatio(zoom.ratio);
    image.fill(background);
    const Box box = zoom.boxOf(key);
    draw::DrawList list;
    draw::drawGround(list, ground, draw::Surfaces::Still, {box, 1 / zoom.scale});
    QPainter painter(&image);
    paintList(painter, list, {zoom.scale, -box.min * zoom.scale});
    return image;
}

QImage TileCache::placeholder(Key key, const Tiles& earlier, Zoom earlierZoom) const {
    const Box box = zoom_.boxOf(key);
    std::vector<std::pair<QRectF, const QImage*>> pieces;
    double covered = 0;
    for (const auto& [earlierKey, tile] : earlier) {
        const Camera onTile{zoom_.scale * zoom_.ratio, -box.min * (zoom_.scale * zoom_.ratio)};
        const Box piece = earlierZoom.boxOf(earlierKey);
        const QRectF target(onTile.toScreen(piece.min), onTile.toScreen(piece.max));
        if (const QRectF inside = target & QRectF(0, 0, tilePixels, tilePixels);
            !inside.isEmpty() && !tile.image.isNull()) {
            covered += inside.width() * inside.height();
            pieces.emplace_back(target, &tile.image);
        }
    }
    // Fill gaps with the terrain alone, whose cost depends on the pixel count and not on the size of the map.
    QImage image = covered < tilePixels * tilePixels - 1
                       ? render({.posedMap = ground_.posedMap, .overlays = ground_.overlays}, background_, zoom_, key)
                       : QImage(tilePixels, tilePixels, QImage::Format_RGB32);
    image.setDevicePixelRatio(1);
    QPainter painter(&image);
    for (const auto& [target, piece] : pieces)
        painter.drawImage(QRectF(target.toAlignedRect()), *piece);
    painter.end();
    image.setDevicePixelRatio(zoom_.ratio);
    return image;
}

void TileCache::requestTiles() {
    if (worker_.busy() || visible_.empty())
        return;
    std::vector<Key> keys = zoom_.keysIn(visible_.grown(zoom_.tileLength()));
    std::erase_if(keys, [&](const Key& key) { return tiles_[key].drawnVersion >= tiles_[key].neededVersion; });
    if (keys.empty())
        return;
    std::ranges::sort(keys, {}, [&](const Key& key) {
        const Box box = zoom_.boxOf(key);
        return std::tuple(!box.overlaps(visible_), !tiles_[key].edited, tiles_[key].drawnVersion,
                          distance(box.centre(), visible_.centre()));
    });
    worker_.submit([this, keys, ground = ground_, background = background_, zoom = zoom_,
                    version = version_]() -> Task {
        // Batches are short, so that a new edit or zoom never waits long.
        constexpr double batchSeconds = 0.01;
        const Stopwatch stopwatch;
        std::vector<std::pair<Key, QImage>> images;
        for (std::size_t index = 0; index < keys.size() && (index == 0 || stopwatch.seconds() < batchSeconds); ++index)
            images.emplace_back(keys[index], render(ground, background, zoom, keys[index]));
        return [this, images, zoom, version] {
            for (const auto& [key, image] : images)
                if (const auto found = tiles_.find(key); zoom == zoom_ && found != tiles_.end()) {
                    Tile& tile = found->second;
                    // A tile that was evicted and recreated during the batch may have missed a change.
                    const std::uint64_t neededVersion = tile.drawnVersion == 0 ? version_ : tile.neededVersion;
                    tile = {image, version, neededVersion, tile.edited && neededVersion > version};
                }
            requestTiles();
            onTiles_();
        };
    });
}

} // namespace waywright::editor
