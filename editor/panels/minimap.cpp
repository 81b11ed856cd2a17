#include "canvas/canvas.h"
#include "canvas/overview.h"
#include "panels/panels.h"
#include "picture/list_painter.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

/// Shows the whole map with a frame around the canvas's view. Clicking or dragging moves that view.
class Minimap final : public QWidget {
public:
    Minimap(OpenMap& open, Canvas& canvas) : open_(open), canvas_(canvas) {
        setObjectName("minimap");
        setMinimumSize(60, 60);
        setCursor(Qt::PointingHandCursor);
        subscriptions_ = {canvas.cameraMoved.subscribe([this] { update(); }), open.subscribe([this](Change change) {
                              if (change == Change::History || change == Change::Selection ||
                                  storey_ != open_.view().storey)
                                  resizeEvent(nullptr);
                          })};
    }

protected:
    void paintEvent(QPaintEvent*) override {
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

    void resizeEvent(QResizeEvent*) override {
        picture_ = {};
        storey_ = open_.view().storey;
        update();
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override {
        canvas_.lookAt(camera_.toWorld(event->position()), canvas_.camera().scale);
    }

private:
    OpenMap& open_;
    Canvas& canvas_;
    QImage picture_; ///< A cache, which is null when it must be rendered again.
    Camera camera_;
    int storey_ = 0;
    std::vector<Subscription> subscriptions_;
};

} // namespace

QWidget* makeMinimap(OpenMap& open, Canvas& canvas) {
    return new Minimap(open, canvas);
}

} // namespace waywright::editor
