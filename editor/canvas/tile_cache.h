#pragma once

#include "document/worker.h"
#include "picture/camera.h"

#include <waywright/draw/ground_layer.h>

#include <QColor>
#include <QImage>

class QPainter;

namespace waywright::editor {

/// Caches the static ground as square images, rendered on a worker thread. A frame only copies them, so its cost does
/// not grow with the map or its overlays. Until a tile is rendered again, its old image serves as a placeholder.
class TileCache {
public:
    TileCache(Dispatcher dispatcher, draw::GroundLayer ground, QColor background, Task onTiles);

    /// Replaces the ground, and invalidates the tiles that it changes.
    void setGround(draw::GroundLayer ground);
    void setBackground(QColor background);
    /// Paints a view of this size. The camera's offset must be whole device pixels.
    void paint(QPainter& painter, const Camera& camera, QSize size);
    /// Whether a tile in or near the last view has yet to be drawn.
    bool busy() const { return worker_.busy(); }

private:
    static constexpr int tilePixels = 256; ///< In device pixels.
    using Key = std::pair<std::int64_t, std::int64_t>;

    /// The tile grid of one zoom level.
    struct Zoom {
        double scale = 0;
        double ratio = 1; ///< Device pixels for each logical one.

        double tileLength() const { return tilePixels / (scale * ratio); }
        Box boxOf(Key key) const;
        std::vector<Key> keysIn(const Box& box) const;
        bool operator==(const Zoom&) const = default;
    };

    struct Tile {
        QImage image;
        std::uint64_t drawnVersion = 0;  ///< The ground version that the image shows, or 0 for a placeholder.
        std::uint64_t neededVersion = 1; ///< The latest ground version that changed this tile.
        bool edited = false;             ///< Whether an edit touched it. Such tiles are rendered first.
    };
    using Tiles = std::map<Key, Tile>;

    static QImage render(const draw::GroundLayer& ground, QColor background, Zoom zoom, Key key);
    QImage placeholder(Key key, const Tiles& earlier, Zoom earlierZoom) const;
    void requestTiles();

    draw::GroundLayer ground_;
    QColor background_;
    Task onTiles_;
    std::uint64_t version_ = 1;
    Zoom zoom_;
    Box visible_;
    Tiles tiles_;
    Worker worker_;
};

} // namespace waywright::editor
