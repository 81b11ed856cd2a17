#pragma once

#include "tools/tool.h"

namespace waywright::editor {

/// Feeds the pointer to the chosen tool, and holds the gesture under way.
class ToolBox {
public:
    explicit ToolBox(OpenMap& open) : open_(open) {}

    const Tool& tool() const { return *tool_; }
    void choose(const Tool& tool);

    /// A press during a gesture, which must be of another button, cancels it.
    void press(const Pointer& pointer);
    void move(const Pointer& pointer);
    void release(const Pointer& pointer);
    void leave() { hover_.reset(); }
    /// Returns whether there was a gesture to cancel.
    bool cancel();

    void drawPreview(draw::DrawList& list) const;

    Signal<const Error&> refused;

private:
    OpenMap& open_;
    const Tool* tool_ = &brushTool;
    std::unique_ptr<Gesture> gesture_;
    std::optional<Pointer> hover_;
};

} // namespace waywright::editor
