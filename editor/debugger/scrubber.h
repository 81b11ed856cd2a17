#pragma once

#include "document/open_map.h"

#include <QWidget>

namespace waywright::editor {

/// The timeline's track. It shows a run's frames with marks for events and edits, and dragging seeks.
class Scrubber : public QWidget {
public:
    explicit Scrubber(Playback& playback);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QRectF track() const { return QRectF(rect()).adjusted(6, 7, -6, -5); }

    Playback& playback_;
};

} // namespace waywright::editor
