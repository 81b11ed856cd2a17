#include "tools/tool_box.h"

#include <utility>

namespace waywright::editor {

const std::vector<std::vector<const Tool*>> toolGroups{
    {&selectTool, &probeTool, &inspectTool},
    {&brushTool, &eraserTool, &lineTool, &fillTool, &rectangleTool, &ellipseTool, &cellSelectTool, &wandTool},
    {&raiseTool, &smoothTool, &levelTool},
    {&polygonTool, &boxTool, &roadTool},
    {&lotTool, &portalTool, &objectTool, &routeTool},
    {&agentTool, &scatterTool, &patrolTool, &spawnerTool, &obstacleTool, &markerTool},
};

void ToolBox::choose(const Tool& tool) {
    cancel();
    tool_ = &tool;
    open_.set(&ViewOptions::isInspecting, tool.family == ToolFamily::Inspect);
    chosen.notify();
}

void ToolBox::press(const Pointer& pointer) {
    if (gesture_)
        advance(gesture_->press(pointer));
    else if ((gesture_ = tool_->press(open_, pointer)))
        open_.document().changed.notify(Change::ToolSettings);
    move(pointer);
}

void ToolBox::move(const Pointer& pointer) {
    pointer_ = pointer;
    hovering_ = true;
    if (gesture_)
        if (const Result<> updated = gesture_->update(pointer); !updated)
            refused.notify(updated.error());
}

void ToolBox::release(const Pointer& pointer) {
    move(pointer);
    if (gesture_)
        advance(gesture_->release(pointer));
}

bool ToolBox::stepBack() {
    if (!gesture_)
        return false;
    advance(gesture_->stepBack());
    move(pointer_);
    return true;
}

bool ToolBox::advance(Gesture::Next next) {
    if (!gesture_)
        return false;
    if (next == Gesture::Next::Continue)
        return true;
    if (const auto gesture = std::exchange(gesture_, nullptr); next == Gesture::Next::Finish)
        gesture->finish();
    // Views must erase what the gesture drew, even if it changed nothing.
    open_.document().changed.notify(Change::ToolSettings);
    return true;
}

void ToolBox::drawPreview(draw::DrawList& list, double pixel) const {
    if (tool_->handles)
        tool_->handles(list, open_, pixel);
    if (hovering_ && tool_->preview)
        tool_->preview(list, open_, pointer_);
    if (gesture_)
        gesture_->draw(list, pointer_);
}

} // namespace waywright::editor
