#include "canvas/overview.h"

#include "picture/list_painter.h"

#include <waywright/draw/ground_layer.h>

#include <QPainter>

namespace waywright::editor {

Camera fittingCamera(const draw::PosedMap& posedMap, QSize size) {
    const Box bounds = posedMap.bounds();
    const double scale = std::min(size.width() / bounds.size().x, size.height() / bounds.size().y);
    return {scale, Vec2{size.width() / 2.0, size.height() / 2.0} - bounds.centre() * scale};
}

QImage overviewOf(const std::shared_ptr<const draw::PosedMap>& posedMap, QSize size, double pixelRatio) {
    QImage image(size * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    const Camera camera = fittingCamera(*posedMap, size);
    draw::DrawList list;
    for (const draw::Surfaces which : {draw::Surfaces::Still, draw::Surfaces::Moving})
        draw::drawGround(list, {posedMap}, which, camera.viewport(QRectF({}, size)));
    QPainter painter(&image);
    paintList(painter, list, camera);
    return image;
}

} // namespace waywright::editor
