#pragma once

#include "document/open_map.h"
#include "document/worker.h"
#include "picture/camera.h"

#include <QImage>

#include <map>

namespace waywright::editor {

/// Returns an image's size in pixels, after its EXIF rotation. Reads only the header. Accepts only PNG and JPEG.
Result<QSize> measureImage(const std::string& file);

/// Returns the box that an image of this size covers, in its surface's coordinates.
Box boxOf(const Background& background, QSize pixels);
/// Returns the surface that the image lies on, or nothing if the map has no such surface.
std::optional<SurfaceIndex> surfaceOf(const draw::PosedMap& posedMap, const Background& background);
/// Returns the image's surface if the image is visible: not transparent, not hidden, and on the current storey.
std::optional<SurfaceIndex> visibleSurfaceOf(const draw::PosedMap& posedMap, const Background& background);

/// Loads a map's background images on a worker thread and paints them.
class BackgroundImages {
public:
    BackgroundImages(const Dispatcher& dispatcher, Task onReady);

    /// Loads the image files that are new to the map or have changed on disk.
    void follow(const Map& map);
    void paint(QPainter& painter, const Camera& camera, const draw::PosedMap& posedMap) const;
    bool busy() const { return worker_.busy(); }
    /// Returns why a file cannot be shown, or an empty string.
    std::string errorOf(const std::string& file) const;

    Signal<> loaded;

private:
    struct Image {
        std::filesystem::file_time_type written;
        QSize size;                 ///< The size in the file, before any downscaling.
        std::vector<QImage> levels; ///< Mipmap levels, each half as wide as the one before.
        std::string error;
    };
    using Versions = std::map<std::string, std::filesystem::file_time_type>;

    static Image read(const std::string& file, double maxPixels);
    static void paint(QPainter& painter, const Image& image, const QTransform& toScreen);

    Versions wanted_;
    std::map<std::string, Image> images_;
    Task onReady_;
    Worker worker_;
};

} // namespace waywright::editor
