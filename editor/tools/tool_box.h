#pragma once

#include "tools/tool.h"

namespace waywright::editor {

/// Sends pointer events to the active tool, and owns the gesture under way.
class ToolBox {
public:
    explicit ToolBox(OpenMap& open) : open_(open) {}

    const Tool& tool() const { return *tool_; }
    void choose(const Tool& tool);

    void press(const Pointer& pointer);
    void move(const Pointer& pointer);
    void release(const Pointer& pointer);
    void leave() { hovering_ = false; }
    /// Returns whether there was a gesture to cancel.
    bool cancel() { return advance(Gesture::Next::Cancel); }
    /// Backspace: takes back the gesture's last click. Returns whether there was a gesture.
    bool stepBack();
    /// Enter: ends a gesture of several clicks. Returns whether there was one.
    bool confirm() { return advance(Gesture::Next::Finish); }
    bool inGesture() const { return gesture_ != nullptr; }

    /// `pixel` is the size of a screen pixel in world units.
    void drawPreview(draw::DrawList& list, double pixel) const;

    Signal<const Error&> refused;
    Signal<> chosen;

private:
    /// Continues, finishes or cancels the gesture. Returns whether there was one.
    bool advance(Gesture::Next next);

    OpenMap& open_;
    const Tool* tool_ = &brushTool;
    std::unique_ptr<Gesture> gesture_;
    Pointer pointer_;
    bool hovering_ = false;
};

} // namespace waywright::editor
