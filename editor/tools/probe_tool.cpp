#include "tools/tool.h"

namespace waywright::editor {
namespace {

using ProbeEnd = std::optional<Place> ProbeQuestion::*;

/// Drags the probe's start, goal or waypoint. Cancelling restores the probe.
class ProbeDrag : public Gesture {
public:
    ProbeDrag(OpenMap& open, ProbeEnd end) : open_(open), end_(end), before_(open.question()) {}
    ~ProbeDrag() override {
        if (!finished_)
            open_.set(before_);
    }

    Result<> update(const Pointer& pointer) override {
        open_.set(end_, open_.posedMap().placeAt(pointer.at));
        return {};
    }
    void finish() override { finished_ = true; }

protected:
    OpenMap& open_;

private:
    ProbeEnd end_;
    ProbeQuestion before_;
    bool finished_ = false;
};

/// Handles a press away from the probe's handles. A drag sets both ends, and a click moves only the goal.
class NewProbeDrag : public ProbeDrag {
public:
    NewProbeDrag(OpenMap& open, const Pointer& pointer) : ProbeDrag(open, &ProbeQuestion::to), pressed_(pointer.at) {}

    Result<> update(const Pointer& pointer) override {
        if (!open_.question().from || distance(pointer.at, pressed_) > grabPixels * pointer.pixel) {
            open_.set(&ProbeQuestion::via, std::nullopt);
            open_.set(&ProbeQuestion::from, open_.posedMap().placeAt(pressed_));
        }
        return ProbeDrag::update(pointer);
    }

private:
    Vec2 pressed_;
};

bool isOnPath(const OpenMap& open, const Pointer& pointer) {
    const auto location = open.posedMap().pick(pointer.at);
    if (!location || open.answer().paths.empty())
        return false;
    for (const Leg& leg : open.answer().paths.front().path.legs)
        for (std::size_t corner = 1;
             corner < leg.points.size() && open.posedMap().find(leg.surface) == location->surface; ++corner)
            if (distance(Segment{leg.points[corner - 1], leg.points[corner]}, location->at) <=
                grabPixels / 2 * pointer.pixel)
                return true;
    return false;
}

std::unique_ptr<Gesture> pressProbe(OpenMap& open, const Pointer& pointer) {
    const auto pixelsTo = [&](ProbeEnd end) {
        const std::optional<Place>& place = open.question().*end;
        return place ? distance(open.posedMap().toWorld(*place), pointer.at) / pointer.pixel : infinity;
    };
    if (pixelsTo(&ProbeQuestion::via) <= grabPixels && pointer.secondary) {
        open.set(&ProbeQuestion::via, std::nullopt);
        return nullptr;
    }
    if (pixelsTo(&ProbeQuestion::via) <= grabPixels || (pointer.ctrl && open.question().to))
        return std::make_unique<ProbeDrag>(open, &ProbeQuestion::via);
    if (open.question().to && (pointer.secondary || pointer.shift))
        return std::make_unique<ProbeDrag>(open, &ProbeQuestion::from);
    const ProbeEnd nearer =
        pixelsTo(&ProbeQuestion::from) < pixelsTo(&ProbeQuestion::to) ? &ProbeQuestion::from : &ProbeQuestion::to;
    if (pixelsTo(nearer) <= grabPixels)
        return std::make_unique<ProbeDrag>(open, nearer);
    if (isOnPath(open, pointer))
        return std::make_unique<ProbeDrag>(open, &ProbeQuestion::via);
    return std::make_unique<NewProbeDrag>(open, pointer);
}

} // namespace

const Tool probeTool{
    .id = "probe",
    .name = "Path Probe",
    .key = "Q",
    .hint = "Drag from start to goal. Click moves the goal, right-click the start. Pull the path to ask why not.",
    .family = ToolFamily::Probe,
    .press = pressProbe};

} // namespace waywright::editor
