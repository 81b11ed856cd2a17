#pragma once

#include "document/open_map.h"
#include "document/worker.h"
#include "picture/camera.h"

#include <waywright/formats/import.h>

#include <QImage>

namespace waywright::editor {

/// Loads one of the source's images, with its EXIF rotation applied. Returns a null image on failure.
QImage loadArt(const std::string& file);
/// Draws all sprites into one image that covers this many cells. Returns a null image if there are no sprites.
QImage composeArt(const Art& art, QSize cells);

/// Loads and paints the artwork (such as tile graphics) of the file that a map was imported from.
class SourceArt {
public:
    SourceArt(const Dispatcher& dispatcher, Task onReady) : onReady_(std::move(onReady)), worker_(dispatcher) {}

    /// Reloads the art on a worker thread if the map's source settings or the source file have changed.
    void follow(const Map& map);
    /// Paints the art translucently over the terrain, except where lots and objects cover it.
    void paint(QPainter& painter, const Camera& camera, const draw::PosedMap& posedMap) const;
    bool busy() const { return worker_.busy(); }

private:
    /// The inputs that the cached image was made from.
    struct CacheKey {
        Source source;
        std::filesystem::file_time_type written;
        QSize cells;

        bool operator==(const CacheKey&) const = default;
    };

    CacheKey key_;
    QImage image_;
    Task onReady_;
    Worker worker_;
};

} // namespace waywright::editor
