#include "tools/tool.h"

namespace waywright::editor {
namespace {

using ProbeEnd = std::optional<Place> ProbeSettings::*;

/// Drags the probe's start, goal or waypoint. Cancelling restores the probe.
class ProbeDrag : public Gesture {
public:
    ProbeDrag(OpenMap& open, ProbeEnd end) : open_(open), end_(end), before_(open.probeSettings()) {}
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
    ProbeSettings before_;
    bool finished_ = false;
};

/// Handles a press away from the probe's handles. A drag sets both ends, and a click moves only the goal.
class NewProbeDrag : public ProbeDrag {
public:
    NewProbeDrag(OpenMap& open, const Pointer& pointer) : ProbeDrag(open, &ProbeSettings::to), pressed_(pointer.at) {}

    Result<> update(const Pointer& pointer) override {
        if (!open_.probeSettings().from || distance(pointer.at, pressed_) > grabPixels * pointer.pixel) {
            open_.set(&ProbeSettings::via, std::nullopt);
            open_.set(&ProbeSettings::from, open_.posedMap().placeAt(pressed_));
        }
        return ProbeDrag::update(pointer);
    }

private:
    Vec2 pressed_;
};

bool isOnPath(const OpenMap& open, const Pointer& pointer) {
    const auto location = open.posedMap().pick(pointer.at);
    if (!location || open.probeResult().paths.empty())
        return false;
    for (const Leg& leg : open.probeResult().paths.front().path.legs)
        for (std::size_t corner = 1;
             corner < leg.points.size() && open.posedMap().find(leg.surface) == location->surface; ++corner)
            if (distance(Segment{leg.points[corner - 1], leg.points[corner]}, location->at) <=
                grabPixels / 2 * pointer.pixel)
                return true;
    return false;
}

std::unique_ptr<Gesture> pressProbe(OpenMap& open, const Pointer& pointer) {
    const auto pixelsTo = [&](ProbeEnd end) {
        const std::optional<Place>& place = open.probeSettings().*end;
        return place ? distance(open.posedMap().toWorld(*place), pointer.at) / pointer.pixel : infinity;
    };
    if (pixelsTo(&ProbeSettings::via) <= grabPixels && pointer.secondary) {
        open.set(&ProbeSettings::via, std::nullopt);
        return nullptr;
    }
    if (pixelsTo(&ProbeSettings::via) <= grabPixels || (pointer.ctrl && open.probeSettings().to))
        return std::make_unique<ProbeDrag>(open, &ProbeSettings::via);
    if (open.probeSettings().to && (pointer.secondary || pointer.shift))
        return std::make_unique<ProbeDrag>(open, &ProbeSettings::from);
    const ProbeEnd nearer =
        pixelsTo(&ProbeSettings::from) < pixelsTo(&ProbeSettings::to) ? &ProbeSettings::from : &ProbeSettings::to;
    if (pixelsTo(nearer) <= grabPixels)
        return std::make_unique<ProbeDrag>(open, nearer);
    if (isOnPath(open, pointer))
        return std::make_unique<ProbeDrag>(open, &ProbeSettings::via);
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
