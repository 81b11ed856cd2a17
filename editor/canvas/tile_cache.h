#pragma once

#include "document/worker.h"
#include "picture/camera.h"

#include <waywright/draw/ground_layer.h>

#include <QColor>
#include <QImage>

class QPainter;

namespace waywright::editor {

/// The still ground as square pictures, drawn on a worker thread. A frame only copies them, so its cost does not grow
/// with the map or its overlays. Until a tile is redrawn, the picture that was there stands in for it.
class TileCache {
public:
    TileCache(Dispatcher dispatcher, draw::GroundLayer ground, QColor background, Task onTiles);

    /// Marks the tiles that look different.
    void setGround(draw::GroundLayer ground);
    void setBackground(QColor background);
    /// Paints a view of this size. The camera's offset must be whole device pixels.
    void paint(QPainter& painter, const Camera& camera, QSize size);
    /// Whether a tile in or near the last view has yet to be drawn.
    bool busy() const { return worker_.busy(); }

private:
    static constexpr int side = 256; ///< In device pixels.
    using Key = std::pair<std::int64_t, std::int64_t>;

    struct Zoom {
        double scale = 0;
        double ratio = 1; ///< Device pixels for each logical one.

        double tileLength() const { return side / (scale * ratio); }
        Box boxOf(Key key) const;
        std::vector<Key> keysIn(const Box& box) const;
        bool operator==(const Zoom&) const = default;
    };

    struct Tile {
        QImage image;
        std::uint64_t drawn = 0;  ///< The version of the ground that it shows; 0 for a stand-in.
        std::uint64_t needed = 1; ///< The last version that changed it.
        bool edited = false;      ///< Whether the author is waiting to see it.
    };
    using Tiles = std::map<Key, Tile>;

    static QImage render(const draw::GroundLayer& ground, QColor background, Zoom zoom, Key key);
    QImage standIn(Key key, const Tiles& earlier, Zoom earlierZoom) const;
    void requestTiles();

    draw::GroundLayer ground_;
    QColor background_;
    Task onTiles_;
    std::uint64_t version_ = 1;
    Zoom zoom_;
    Box seen_;
    Tiles tiles_;
    Worker worker_;
};

} // namespace waywright::editor
