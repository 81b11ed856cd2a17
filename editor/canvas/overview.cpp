#include "canvas/overview.h"

#include "picture/list_painter.h"

#include <waywright/draw/ground.h>

#include <QPainter>

namespace waywright::editor {

Camera cameraOverAll(const draw::Stage& stage, QSize size) {
    const Box bounds = stage.bounds();
    const double scale = std::min(size.width() / bounds.size().x, size.height() / bounds.size().y);
    return {scale, Vec2{size.width() / 2.0, size.height() / 2.0} - bounds.centre() * scale};
}

QImage overviewOf(const std::shared_ptr<const draw::Stage>& stage, QSize size, double pixelRatio) {
    QImage image(size * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    const Camera camera = cameraOverAll(*stage, size);
    draw::DrawList list;
    for (const draw::Surfaces which : {draw::Surfaces::Still, draw::Surfaces::Moving})
        draw::drawGround(list, {stage}, which, camera.viewport(QRectF({}, size)));
    QPainter painter(&image);
    paintList(painter, list, camera);
    return image;
}

} // namespace waywright::editor
