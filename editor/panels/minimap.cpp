#include "panels/minimap.h"

#include "canvas/overview.h"
#include "picture/list_painter.h"

#include <QtWidgets>

namespace waywright::editor {

Minimap::Minimap(OpenMap& open, Canvas& canvas) : open_(open), canvas_(canvas) {
    setObjectName("minimap");
    setMinimumSize(60, 60);
    setCursor(Qt::PointingHandCursor);
    subscriptions_ = {canvas.cameraMoved.subscribe([this] { update(); }), open.subscribe([this](Change change) {
                          if (change == Change::History || change == Change::Selection ||
                              storey_ != open_.view().storey)
                              resizeEvent(nullptr);
                      })};
}

void Minimap::paintEvent(QPaintEvent*) {
    if (picture_.isNull()) {
        picture_ = overviewOf(open_.ground().posedMap, size(), devicePixelRatioF());
        camera_ = fittingCamera(open_.posedMap(), size());
    }
    QPainter painter(this);
    painter.fillRect(rect(), palette().color(QPalette::Dark));
    painter.drawImage(0, 0, picture_);
    const QRectF frame(camera_.toScreen(canvas_.visibleBox().min), camera_.toScreen(canvas_.visibleBox().max));
    painter.setPen(QPen(toQt(colors::vermilion), 2));
    painter.drawRect(frame & QRectF(rect()).adjusted(1, 1, -1, -1));
}

void Minimap::resizeEvent(QResizeEvent*) {
    picture_ = {};
    storey_ = open_.view().storey;
    update();
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    canvas_.lookAt(camera_.toWorld(event->position()), canvas_.camera().scale);
}

} // namespace waywright::editor
