#include "document/point_info.h"
#include "tools/snapping.h"

namespace waywright::editor {
namespace {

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

const Tool inspectTool{
    .id = "inspect",
    .name = "Inspect",
    .key = "N",
    .hint = "Point at the ground to read it. Click an agent to ask why. Drag an area to stop the run there.",
    .family = ToolFamily::Inspect,
    .press = pressInspect,
    .preview = previewInspect};

} // namespace waywright::editor
