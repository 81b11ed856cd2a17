#include "picture/picture_file.h"

#include "picture/legend_painter.h"
#include "picture/list_painter.h"

#include <waywright/formats/files.h>

#include <QBuffer>
#include <QGuiApplication>
#include <QPainter>
#include <QPalette>
#include <QSvgGenerator>

#include <cassert>
#include <cmath>
#include <iostream>

namespace waywright::editor {
namespace {

const QColor backdrop(0xf4f5f7);

/// The layout of a picture: the map, with the legend in a footer below it.
struct Page {
    explicit Page(const Picture& shown)
        : picture(shown), camera{1 / shown.viewport.pixel, shown.viewport.box.min / -shown.viewport.pixel} {
        const Vec2 extent = shown.viewport.box.size() / shown.viewport.pixel;
        map =
            QSize(static_cast<int>(std::lround(extent.x)), static_cast<int>(std::lround(extent.y))).expandedTo({1, 1});
        const QSize legend = shown.legend.empty() ? QSize(0, 0) : legendSize(shown.legend, {});
        size = {std::max(map.width(), legend.width()), map.height() + legend.height()};
    }

    void paintFooter(QPainter& painter) const {
        painter.fillRect(0, map.height(), size.width(), size.height() - map.height(), backdrop);
        QPalette palette;
        palette.setColor(QPalette::Window, backdrop);
        palette.setColor(QPalette::WindowText, toQt(colors::ink));
        paintLegend(painter, picture.legend, {0, size.height() - 1}, palette);
    }

    const Picture& picture;
    Camera camera;
    QSize map;
    QSize size;
};

QByteArray pngOf(const Page& page) {
    QImage image(page.size, QImage::Format_RGB32);
    image.fill(backdrop);
    QPainter painter(&image);
    paintList(painter, page.picture.list, page.camera);
    page.paintFooter(painter);
    painter.end();
    QBuffer bytes;
    image.save(&bytes, "PNG");
    return bytes.data();
}

/// Returns the SVG elements that Qt generates for `paint`, without the enclosing document.
QByteArray svgPartOf(const Page& page, const std::function<void(QPainter&)>& paint) {
    QBuffer bytes;
    QSvgGenerator generator;
    generator.setOutputDevice(&bytes);
    generator.setSize(page.size);
    QPainter painter(&generator);
    paint(painter);
    painter.end();
    const QByteArray& text = bytes.data();
    const qsizetype first = text.indexOf("<defs>");
    return text.mid(first, text.lastIndexOf("</svg>") - first);
}

/// Upscales a raster by repeating pixels, because some SVG viewers smooth every image and would blur the cells.
void enlargeCells(draw::Raster& raster, double pixel) {
    const int factor = static_cast<int>(std::min(raster.box.size().x / raster.width / pixel, 16.0));
    if (raster.smooth || factor < 2)
        return;
    std::vector<Color> pixels;
    pixels.reserve(raster.pixels.size() * factor * factor);
    for (int y = 0; y < raster.height * factor; ++y)
        for (int x = 0; x < raster.width * factor; ++x)
            pixels.push_back(raster.pixels[static_cast<std::size_t>(y / factor) * raster.width + x / factor]);
    raster = {raster.box, raster.width * factor, raster.height * factor, std::move(pixels)};
}

/// Builds the SVG document. QSvgGenerator ignores clipping, so each layer is generated alone and clipped here.
QByteArray svgOf(const Page& page) {
    QByteArray svg = QString(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%1" height="%2"
 viewBox="0 0 %1 %2">
<rect width="%1" height="%2" fill="%3"/>
)")
                         .arg(page.size.width())
                         .arg(page.size.height())
                         .arg(backdrop.name())
                         .toUtf8();
    draw::DrawList labels;
    int clips = 0;
    for (draw::Layer layer : page.picture.list) {
        draw::Layer& labelLayer = labels.emplace_back(draw::Layer{.toWorld = layer.toWorld});
        const auto isLabel = [](const draw::Item& item) { return std::holds_alternative<draw::Label>(item); };
        std::ranges::copy_if(layer.items, std::back_inserter(labelLayer.items), isLabel);
        std::erase_if(layer.items, isLabel);
        if (layer.items.empty())
            continue;
        for (draw::Item& item : layer.items)
            if (auto* raster = std::get_if<draw::Raster>(&item))
                enlargeCells(*raster, page.picture.viewport.pixel);
        QString border;
        for (const Vec2 corner : std::exchange(layer.clip, {})) {
            const QPointF point = page.camera.toScreen(layer.toWorld.apply(corner));
            border += QString("%1,%2 ").arg(point.x()).arg(point.y());
        }
        svg += border.isEmpty()
                   ? QByteArray("<g>")
                   : QString(
                         R"svg(<clipPath id="clip%1"><polygon points="%2"/></clipPath><g clip-path="url(#clip%1)">)svg")
                         .arg(++clips)
                         .arg(border)
                         .toUtf8();
        svg += svgPartOf(page, [&](QPainter& painter) { paintList(painter, {layer}, page.camera); }) + "</g>\n";
    }
    return svg +
           svgPartOf(page,
                     [&](QPainter& painter) {
                         paintList(painter, labels, page.camera);
                         page.paintFooter(painter);
                     }) +
           "</svg>\n";
}

} // namespace

Result<> checkPictureName(const std::filesystem::path& path) {
    if (extensionOf(path) == ".png" || extensionOf(path) == ".svg")
        return {};
    return Error{.file = path.string(), .cause = "a picture's name must end in .png or .svg"};
}

Result<> savePicture(const Picture& picture, const std::filesystem::path& path, const WriteGuard& guard) {
    if (Result<> named = checkPictureName(path); !named)
        return named;
    assert(!QCoreApplication::instance());
    std::array<std::string, 3> words{"waywright", "-platform", "offscreen"};
    std::array arguments{words[0].data(), words[1].data(), words[2].data()};
    int count = arguments.size();
    // A desktop's theme plug-in would try to connect to a display.
    qputenv("QT_QPA_PLATFORMTHEME", "generic");
    // Suppress Qt's warnings about the missing desktop.
    qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
        if (type == QtCriticalMsg || type == QtFatalMsg)
            std::cerr << message.toStdString() << '\n';
    });
    const QGuiApplication application(count, arguments.data());
    const Page page(picture);
    const QByteArray bytes = extensionOf(path) == ".png" ? pngOf(page) : svgOf(page);
    if (bytes.isEmpty())
        return Error{.file = path.string(), .cause = "there is not enough memory for a picture of this size"};
    return guard.write({path, OutputKind::Picture}, bytes.toStdString());
}

} // namespace waywright::editor
