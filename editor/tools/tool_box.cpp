#include "tools/tool_box.h"

#include <utility>

namespace waywright::editor {

void ToolBox::choose(const Tool& tool) {
    cancel();
    tool_ = &tool;
}

void ToolBox::press(const Pointer& pointer) {
    if (cancel())
        return;
    gesture_ = tool_->press(open_, pointer);
    move(pointer);
}

void ToolBox::move(const Pointer& pointer) {
    hover_ = pointer;
    if (gesture_)
        if (const Result<> updated = gesture_->update(pointer); !updated)
            refused.notify(updated.error());
}

void ToolBox::release(const Pointer& pointer) {
    move(pointer);
    if (const auto gesture = std::exchange(gesture_, nullptr))
        gesture->finish();
}

bool ToolBox::cancel() {
    return std::exchange(gesture_, nullptr) != nullptr;
}

void ToolBox::drawPreview(draw::DrawList& list) const {
    if (hover_ && tool_->preview)
        tool_->preview(list, open_, *hover_);
}

} // namespace waywright::editor
