#pragma once

#include "shell/map_page.h"

#include <QStatusBar>
#include <QTimer>

class QLabel;
class QProgressBar;
class QToolButton;

namespace waywright::editor {

/// The tool's hint, what lies under the pointer, and the state of the bake.
class StatusBar : public QStatusBar {
public:
    explicit StatusBar(const std::function<void()>& showProblems);

    /// Null clears it.
    void follow(MapPage* page);

private:
    void listenTo(MapPage& page);
    void showSpot(MapPage& page, std::optional<Vec2> point);
    void showBake(const OpenMap& open);
    void showProblemCount(const OpenMap& open);

    QLabel* hint_;
    QLabel* spot_;
    QLabel* position_;
    QLabel* bake_;
    QProgressBar* progress_;
    QToolButton* stop_;
    QToolButton* problems_;
    QTimer watch_;
    MapPage* page_ = nullptr;
    std::optional<Vec2> hovered_;
    std::vector<Subscription> subscriptions_;
};

} // namespace waywright::editor
