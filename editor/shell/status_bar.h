#pragma once

#include "shell/map_page.h"

#include <QStatusBar>
#include <QTimer>

class QLabel;
class QProgressBar;
class QToolButton;

namespace waywright::editor {

/// Shows the tool's hint, what lies under the pointer, the state of the bake and the number of problems.
class StatusBar : public QStatusBar {
public:
    explicit StatusBar(const std::function<void()>& showProblems);

    /// Shows a page's status, or clears the bar if `page` is null.
    void follow(MapPage* page);

private:
    void listenTo(MapPage& page);
    void showPointInfo(MapPage& page, std::optional<Vec2> point);
    void showBake(const OpenMap& open);
    void showProblemCount(const OpenMap& open);

    QLabel* hint_;
    QLabel* pointInfo_;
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
