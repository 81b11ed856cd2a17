#pragma once

#include "document/open_map.h"
#include "document/worker.h"
#include "picture/camera.h"

#include <QImage>

#include <map>

namespace waywright::editor {

/// In pixels, turned as its EXIF orientation says. Reads only the header, and refuses all but a PNG or a JPEG.
Result<QSize> measureImage(const std::string& file);

/// Where an image of this size lies on its surface.
Box boxOf(const Background& background, QSize pixels);
/// Nothing if the map has no such surface.
std::optional<SurfaceIndex> surfaceOf(const draw::PosedMap& posedMap, const Background& background);
/// Its surface, if the image is to be seen on this stage.
std::optional<SurfaceIndex> surfaceShowing(const draw::PosedMap& posedMap, const Background& background);

/// A map's background images, read on another thread.
class BackgroundImages {
public:
    BackgroundImages(const Dispatcher& dispatcher, Task onReady);

    /// Reads the files that are new to the map, or have changed.
    void follow(const Map& map);
    void paint(QPainter& painter, const Camera& camera, const draw::PosedMap& posedMap) const;
    bool busy() const { return worker_.busy(); }
    /// Why a file cannot be shown, or nothing.
    std::string faultOf(const std::string& file) const;

    Signal<> loaded;

private:
    struct Image {
        std::filesystem::file_time_type written;
        QSize size;                 ///< Of the file's own pixels.
        std::vector<QImage> levels; ///< Each is half as wide as the one before.
        std::string fault;
    };
    using Versions = std::map<std::string, std::filesystem::file_time_type>;

    static Image read(const std::string& file, double mostPixels);
    static void paint(QPainter& painter, const Image& image, const QTransform& toScreen);

    Versions wanted_;
    std::map<std::string, Image> images_;
    Task onReady_;
    Worker worker_;
};

} // namespace waywright::editor
