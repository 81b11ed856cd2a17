#include "canvas/background_images.h"

#include <QFile>
#include <QImageReader>
#include <QPainter>

namespace waywright::editor {
namespace {

constexpr double maxImagePixels = 1 << 27;   ///< The limit on the pixels of one image file.
constexpr double totalPixelBudget = 1 << 25; ///< The pixels kept in memory for all of a map's images together.
constexpr double maxSidePixels = 16384;

double pixelsIn(QSize size) {
    return static_cast<double>(size.width()) * size.height();
}

} // namespace

Result<QSize> measureImage(const std::string& file) {
    // Reading a pipe would never end.
    if (std::error_code missing; !std::filesystem::is_regular_file(file, missing))
        return Error{file, {}, "the file is missing"};
    QImageReader reader(QFile::decodeName(file.c_str()));
    reader.setDecideFormatFromContent(true);
    if (reader.format() != "png" && reader.format() != "jpeg")
        return Error{file, {}, "it cannot be read as a PNG or JPEG image"};
    const QSize size = reader.size();
    if (size.isEmpty())
        return Error{file, {}, "the image is damaged"};
    if (pixelsIn(size) > maxImagePixels)
        return Error{file, {}, "the image is past the limit of 134 million pixels"};
    return reader.transformation().testFlag(QImageIOHandler::TransformationRotate90) ? size.transposed() : size;
}

Box boxOf(const Background& background, QSize pixels) {
    const Vec2 size{static_cast<double>(pixels.width()), static_cast<double>(pixels.height())};
    return {background.position, background.position + size * background.pixelSize};
}

std::optional<SurfaceIndex> surfaceOf(const draw::PosedMap& posedMap, const Background& background) {
    return background.surface.empty() ? posedMap.map().worldIndex() : posedMap.find(background.surface);
}

std::optional<SurfaceIndex> visibleSurfaceOf(const draw::PosedMap& posedMap, const Background& background) {
    const auto surface = surfaceOf(posedMap, background);
    const bool shows = surface && background.opacity > 0 && !posedMap.placed(*surface).hidden &&
                       posedMap.placed(*surface).storey == posedMap.storey();
    return shows ? surface : std::nullopt;
}

BackgroundImages::BackgroundImages(const Dispatcher& dispatcher, Task onReady)
    : onReady_(std::move(onReady)), worker_(dispatcher) {
    // Qt's default allocation limit would refuse a large scan.
    constexpr int megabytes = static_cast<int>(maxImagePixels * 4 / (1 << 20)) + 1;
    if (QImageReader::allocationLimit() < megabytes)
        QImageReader::setAllocationLimit(megabytes);
}

BackgroundImages::Image BackgroundImages::read(const std::string& file, double maxPixels) {
    const Result<QSize> size = measureImage(file);
    if (!size)
        return {.error = size.error().cause};
    QImageReader reader(QFile::decodeName(file.c_str()));
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    const double shrink =
        std::min(std::sqrt(maxPixels / pixelsIn(*size)), maxSidePixels / std::max(size->width(), size->height()));
    QImage level = reader.read();
    if (level.isNull())
        return {.error = "the image is damaged"};
    level.convertTo(level.hasAlphaChannel() ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
    // The image is scaled after reading, because QImageReader's own scaling turns a two-colour image grey.
    if (shrink < 1)
        level =
            level.scaled((level.size() * shrink).expandedTo({1, 1}), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    Image image{.size = *size, .levels = {level}};
    while (std::max(level.width(), level.height()) > 32) {
        level = level.scaled((level.size() / 2).expandedTo({1, 1}), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        image.levels.push_back(level);
    }
    return image;
}

void BackgroundImages::follow(const Map& map) {
    Versions wanted;
    std::error_code missing;
    for (const Background& background : map.backgrounds)
        wanted[background.file] = std::filesystem::last_write_time(background.file, missing);
    if (std::exchange(wanted_, wanted) == wanted)
        return;
    std::erase_if(images_, [&](const auto& known) {
        return !wanted.contains(known.first) || wanted.at(known.first) != known.second.written;
    });
    worker_.submit(Worker::LongJob([this, wanted, known = images_](Progress& progress) -> Task {
        std::map<std::string, Image> images = known;
        for (const auto& [file, written] : wanted)
            if (!images.contains(file) && !progress.cancelled())
                (images[file] = read(file, totalPixelBudget / static_cast<double>(wanted.size()))).written = written;
        return [this, images = std::move(images)] {
            images_ = images;
            onReady_();
            loaded.notify();
        };
    }));
}

std::string BackgroundImages::errorOf(const std::string& file) const {
    const auto image = images_.find(file);
    return image == images_.end() ? "" : image->second.error;
}

void BackgroundImages::paint(QPainter& painter, const Image& image, const QTransform& toScreen) {
    // Pick the smallest mipmap level that has a pixel for each screen pixel, and draw only its visible part.
    const double across =
        image.size.width() * std::hypot(toScreen.m11(), toScreen.m12()) * painter.device()->devicePixelRatioF();
    const QImage* level = &image.levels.front();
    for (const QImage& smaller : image.levels)
        level = smaller.width() >= across ? &smaller : level;
    const QTransform place = QTransform::fromScale(static_cast<double>(image.size.width()) / level->width(),
                                                   static_cast<double>(image.size.height()) / level->height()) *
                             toScreen;
    const QRect part = place.inverted()
                           .mapRect(QRectF(painter.window()))
                           .adjusted(-1, -1, 1, 1)
                           .intersected(level->rect())
                           .toAlignedRect();
    if (part.isEmpty())
        return;
    painter.save();
    painter.setTransform(place);
    // Enlarged pixels stay sharp, to be traced exactly.
    painter.setRenderHint(QPainter::SmoothPixmapTransform, across < 3.0 * level->width());
    painter.drawImage(part.topLeft(), *level, part);
    painter.restore();
}

void BackgroundImages::paint(QPainter& painter, const Camera& camera, const draw::PosedMap& posedMap) const {
    for (const Background& background : posedMap.map().backgrounds) {
        const auto surface = visibleSurfaceOf(posedMap, background);
        const auto image = images_.find(background.file);
        if (!surface || image == images_.end() || image->second.levels.empty())
            continue;
        const QTransform toScreen =
            QTransform(background.pixelSize, 0, 0, background.pixelSize, background.position.x, background.position.y) *
            camera.transformFor(posedMap.placed(*surface).toWorld);
        const Box world = posedMap.map().world().gridBounds();
        const QRegion ground(
            QRectF(camera.toScreen(world.min), camera.toScreen(world.max)).intersected(painter.window()).toRect());
        painter.save();
        painter.setOpacity(background.opacity);
        painter.setClipRegion(QRegion(painter.window()) - ground);
        paint(painter, image->second, toScreen);
        // Over the map the image is multiplied, so that its white areas leave the map's colours unchanged.
        painter.setCompositionMode(QPainter::CompositionMode_Multiply);
        painter.setClipRegion(ground);
        paint(painter, image->second, toScreen);
        painter.restore();
    }
}

} // namespace waywright::editor
