#pragma once

#include "tools/tool_box.h"

#include <QWidget>

namespace waywright::editor {

/// The 3D view of an open map. It keeps orbiting, panning and zooming to itself, and hands all other input to the
/// tools. It starts nothing until it is first shown.
class SceneView : public QWidget {
public:
    SceneView(OpenMap& open, ToolBox& tools, const Dispatcher& dispatcher);

    /// Shows the whole map, and goes on doing so through resizes until the view is moved.
    void fit() {}
    void zoomBy(double) {}
    /// Orbits round the middle of the view, by degrees.
    void turnBy(double, double) {}
    /// Brings a part of the world into view.
    void lookAt(const Box&) {}
    /// Whether the view keeps the selected agent in its middle.
    bool following() const { return following_; }
    void setFollowing(bool following) { following_ = following; }
    /// Whether the picture has yet to catch up.
    bool busy() const { return false; }

    /// The point of the world under the pointer, or nothing when it leaves.
    Signal<std::optional<Vec2>> hovered;
    Signal<> followingChanged;

private:
    bool following_ = false;
};

} // namespace waywright::editor
