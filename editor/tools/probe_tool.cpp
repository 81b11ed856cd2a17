#include "tools/tool.h"

namespace waywright::editor {
namespace {

using ProbeEnd = std::optional<Place> ProbeQuestion::*;

class ProbeDrag : public Gesture {
public:
    ProbeDrag(OpenMap& open, ProbeEnd end) : open_(open), end_(end), before_(open.question()) {}
    ~ProbeDrag() override {
        if (!finished_)
            open_.set(before_);
    }

    Result<> update(const Pointer& pointer) override {
        open_.set(end_, open_.stage().placeAt(pointer.at));
        return {};
    }
    void finish() override { finished_ = true; }

private:
    OpenMap& open_;
    ProbeEnd end_;
    ProbeQuestion before_;
    bool finished_ = false;
};

/// A press away from both handles. A drag lays a new probe; a click moves the goal alone.
class ProbeLay : public ProbeDrag {
public:
    ProbeLay(OpenMap& open, const Pointer& pointer)
        : ProbeDrag(open, &ProbeQuestion::to), open_(open), pressed_(pointer.at) {}

    Result<> update(const Pointer& pointer) override {
        if (!open_.question().from || distance(pointer.at, pressed_) > grabPixels * pointer.pixel)
            open_.set(&ProbeQuestion::from, open_.stage().placeAt(pressed_));
        return ProbeDrag::update(pointer);
    }

private:
    OpenMap& open_;
    Vec2 pressed_;
};

std::unique_ptr<Gesture> pressProbe(OpenMap& open, const Pointer& pointer) {
    const auto pixelsTo = [&](ProbeEnd end) {
        const std::optional<Place>& place = open.question().*end;
        return place ? distance(open.stage().toWorld(*place), pointer.at) / pointer.pixel : infinity;
    };
    if (open.question().to && (pointer.secondary || pointer.shift))
        return std::make_unique<ProbeDrag>(open, &ProbeQuestion::from);
    const ProbeEnd nearer =
        pixelsTo(&ProbeQuestion::from) < pixelsTo(&ProbeQuestion::to) ? &ProbeQuestion::from : &ProbeQuestion::to;
    if (pixelsTo(nearer) <= grabPixels)
        return std::make_unique<ProbeDrag>(open, nearer);
    return std::make_unique<ProbeLay>(open, pointer);
}

} // namespace

const Tool probeTool{.id = "probe",
                     .name = "Path Probe",
                     .key = "Q",
                     .hint =
                         "Drag from start to goal, or drag either end. Click moves the goal, right-click the start.",
                     .family = ToolFamily::Probe,
                     .press = pressProbe};

} // namespace waywright::editor
