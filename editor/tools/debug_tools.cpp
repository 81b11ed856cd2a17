#include "document/point_info.h"
#include "tools/snapping.h"
#include "tools/tool.h"

namespace waywright::editor {
namespace {

/// Puts one of the probe's places somewhere.
using PlaceSetter = std::function<void(ProbeSettings&, const Place&)>;

PlaceSetter setterOf(std::optional<Place> ProbeSettings::*end) {
    return [end](ProbeSettings& settings, const Place& place) { settings.*end = place; };
}

/// An index past the end adds an item.
PlaceSetter setterOf(std::vector<Place> ProbeSettings::*list, std::size_t index) {
    return [list, index](ProbeSettings& settings, const Place& place) {
        (index < (settings.*list).size() ? (settings.*list)[index] : (settings.*list).emplace_back()) = place;
    };
}

/// Drags one of the probe's places. Cancelling restores the probe.
class ProbeDrag : public Gesture {
public:
    /// `newStart` is given for a press away from the handles. A drag then sets both ends, and a click only the goal.
    ProbeDrag(OpenMap& open, PlaceSetter setPlace, std::optional<Vec2> newStart = {})
        : open_(open), setPlace_(std::move(setPlace)), newStart_(newStart), before_(open.probeSettings()) {}
    ~ProbeDrag() override {
        if (!finished_)
            open_.set(before_);
    }

    Result<> update(const Pointer& pointer) override {
        ProbeSettings settings = open_.probeSettings();
        if (newStart_ && (!settings.from || distance(pointer.at, *newStart_) > grabPixels * pointer.pixel)) {
            settings.via.reset();
            settings.from = open_.posedMap().placeAt(*newStart_);
        }
        setPlace_(settings, open_.posedMap().placeAt(pointer.at));
        open_.set(settings);
        return {};
    }
    void finish() override { finished_ = true; }

private:
    OpenMap& open_;
    PlaceSetter setPlace_;
    std::optional<Vec2> newStart_;
    ProbeSettings before_;
    bool finished_ = false;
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
    const ProbeSettings settings = open.probeSettings();
    const auto pixelsTo = [&](const std::optional<Place>& place) {
        return place ? distance(open.posedMap().toWorld(*place), pointer.at) / pointer.pixel : infinity;
    };
    const auto drag = [&](auto... which) { return std::make_unique<ProbeDrag>(open, setterOf(which...)); };
    for (const auto& [list, isShown] : {std::pair(&ProbeSettings::tolls, settings.kind != ProbeKind::Slide),
                                        std::pair(&ProbeSettings::moreGoals, settings.takesGoals())}) {
        std::vector<Place> places = settings.*list;
        const auto nearest = std::ranges::min_element(places, {}, pixelsTo);
        if (!isShown || !settings.isLaid() || places.empty() || pixelsTo(*nearest) > grabPixels)
            continue;
        if (!pointer.secondary)
            return drag(list, static_cast<std::size_t>(nearest - places.begin()));
        places.erase(nearest);
        open.set(list, places);
        return nullptr;
    }
    if (pointer.alt && settings.isLaid() && settings.takesGoals())
        return drag(&ProbeSettings::moreGoals, settings.moreGoals.size());

    const bool isOnVia = settings.hasPath() && pixelsTo(settings.via) <= grabPixels;
    if (isOnVia && pointer.secondary) {
        open.set(&ProbeSettings::via, std::nullopt);
        return nullptr;
    }
    if (isOnVia || (pointer.ctrl && settings.hasPath()))
        return drag(&ProbeSettings::via);
    if (settings.isLaid() && (pointer.secondary || pointer.shift))
        return drag(&ProbeSettings::from);
    const double toGoal = settings.usesTo() ? pixelsTo(settings.to) : infinity;
    if (std::min(pixelsTo(settings.from), toGoal) <= grabPixels)
        return drag(pixelsTo(settings.from) < toGoal ? &ProbeSettings::from : &ProbeSettings::to);
    if (settings.hasPath() && isOnPath(open, pointer))
        return drag(&ProbeSettings::via);
    if (!settings.usesTo())
        return drag(&ProbeSettings::from);
    return std::make_unique<ProbeDrag>(open, setterOf(&ProbeSettings::to), pointer.at);
}

/// Returns the id of the agent that is drawn under the pointer, or an empty string.
std::string agentUnder(const OpenMap& open, const Pointer& pointer) {
    std::string nearest;
    double nearestGap = grabPixels * pointer.pixel;
    const auto consider = [&](const std::string& id, Vec2 at, double radius) {
        if (const double gap = distance(at, pointer.at) - radius; gap < nearestGap) {
            nearestGap = gap;
            nearest = id;
        }
    };
    if (const draw::CrowdFrame* frame = open.playback().runningFrame()) {
        for (const CrowdAgent& agent : frame->agents)
            if (const auto at = draw::visiblePosition(open.posedMap(), agent))
                consider(agent.id, *at, agent.radius);
    } else {
        for (const Agent& agent : open.posedMap().map().agents)
            if (open.posedMap().isExposed(agent.start))
                consider(agent.id, open.posedMap().toWorld(agent.start), draw::radiusOf(open.map(), agent));
    }
    return nearest;
}

/// A click selects an agent, and a drag adds an area breakpoint.
class InspectGesture : public Gesture {
public:
    InspectGesture(OpenMap& open, const Pointer& pointer)
        : open_(open), pressed_(pointer), agent_(agentUnder(open, pointer)), corner_(pointer.at) {}

    Result<> update(const Pointer& pointer) override {
        corner_ = pointer.at;
        return {};
    }

    void finish() override {
        if (!isDrag())
            return agent_.empty() ? open_.select({}) : open_.watch(agent_);
        std::vector<Breakpoint> all = open_.playback().breakpoints();
        all.push_back({.kind = BreakKind::Area, .area = Box::around(pressed_.at, corner_)});
        open_.playback().setBreakpoints(std::move(all));
    }

    void draw(draw::DrawList& list, const Pointer& /*pointer*/) const override {
        if (!isDrag())
            return;
        const Box box = Box::around(pressed_.at, corner_);
        list.emplace_back().items = {draw::Area{{}, {colors::vermilion, 1.5, true}, cornersOf(box)}};
        drawHint(list, box.centre(), "Stop when an agent enters");
    }

private:
    bool isDrag() const { return distance(pressed_.at, corner_) > 2 * grabPixels * pressed_.pixel; }

    OpenMap& open_;
    Pointer pressed_;
    std::string agent_;
    Vec2 corner_;
};

std::unique_ptr<Gesture> pressInspect(OpenMap& open, const Pointer& pointer) {
    return pointer.secondary ? nullptr : std::make_unique<InspectGesture>(open, pointer);
}

void previewInspect(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    if (const std::string agent = agentUnder(open, pointer); !agent.empty())
        return drawHint(list, pointer.at, agent);
    auto info = pointInfoAt(open, pointer.at);
    if (!info)
        return;
    if (const auto& triangle = info->triangle) {
        auto& items = list.emplace_back(open.posedMap().layerOn(info->surface)).items;
        items.emplace_back(draw::Area{
            colors::blue.withOpacity(0.08), {colors::blue, 1.5}, {triangle->corners.begin(), triangle->corners.end()}});
        if (triangle->choke)
            items.emplace_back(draw::Lines{{colors::vermilion, 2.5, true}, {*triangle->choke}});
    }
    info->details.insert(info->details.begin(), info->ground);
    auto& card = list.emplace_back().items;
    constexpr double lineHeight = 17.5;
    double lift = lineHeight * static_cast<double>(info->details.size() + 1);
    for (const std::string& line : info->details)
        card.emplace_back(
            draw::Label{pointer.at, line, lift -= lineHeight, colors::white, colors::ink.withOpacity(0.9)});
}

} // namespace

const Tool probeTool{
    .id = "probe",
    .name = "Path Probe",
    .key = "Q",
    .hint = "Drag from start to goal. Click moves the goal, right-click the start. Pull the path to ask why not.",
    .family = ToolFamily::Probe,
    .press = pressProbe};

const Tool inspectTool{
    .id = "inspect",
    .name = "Inspect",
    .key = "N",
    .hint = "Point at the ground to read it. Click an agent to ask why. Drag an area to stop the run there.",
    .family = ToolFamily::Inspect,
    .press = pressInspect,
    .preview = previewInspect};

} // namespace waywright::editor
