#pragma once

#include "panels/panel.h"

class QToolButton;

namespace waywright::editor {

/// The playback controls under the map.
class TimelineBar : public Panel {
public:
    TimelineBar(OpenMap& openMap, const std::function<void()>& toggleDebugger);

private:
    void refresh(Change change) override;

    std::vector<QWidget*> runButtons_;
    QToolButton* play_;
    QWidget* scrubber_;
    QLabel* frame_;
};

} // namespace waywright::editor
