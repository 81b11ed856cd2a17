#pragma once

#include "shell/map_page.h"

#include <QStatusBar>

class QLabel;

namespace waywright::editor {

/// The tool's hint, what lies under the pointer, and the state of the bake.
class StatusBar : public QStatusBar {
public:
    StatusBar();

    /// Null clears it.
    void follow(MapPage* page);

private:
    void listenTo(MapPage& page);
    void showSpot(MapPage& page, std::optional<Vec2> point);
    void showBake(const OpenMap& open);

    QLabel* hint_;
    QLabel* spot_;
    QLabel* position_;
    QLabel* bake_;
    std::vector<Subscription> subscriptions_;
};

} // namespace waywright::editor
