#pragma once

#include "document/open_map.h"
#include "document/worker.h"
#include "picture/camera.h"

#include <waywright/formats/import.h>

#include <QImage>

namespace waywright::editor {

/// One of the art's pictures, turned upright. Null if it cannot be read.
QImage loadArt(const std::string& file);
/// The art as one picture that covers this many cells. Null if there is none.
QImage composeArt(const Art& art, QSize cells);

/// The art of the file that a map was imported from, read in the background.
class SourceArt {
public:
    SourceArt(const Dispatcher& dispatcher, Task onReady) : onReady_(std::move(onReady)), worker_(dispatcher) {}

    /// Reads the map's source again if that, or its file, has changed.
    void follow(const Map& map);
    /// Lets the terrain show through, and leaves out what lots and objects cover.
    void paint(QPainter& painter, const Camera& camera, const draw::PosedMap& posedMap) const;
    bool busy() const { return worker_.busy(); }

private:
    struct Subject {
        Source source;
        std::filesystem::file_time_type written;
        QSize cells;

        bool operator==(const Subject&) const = default;
    };

    Subject subject_;
    QImage image_;
    Task onReady_;
    Worker worker_;
};

} // namespace waywright::editor
