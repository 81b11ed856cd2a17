#include "document/open_map.h"

#include <utility>

namespace waywright::editor {

OpenMap::OpenMap(Document document, const Dispatcher& dispatcher)
    : document_(std::move(document)), baker_(dispatcher,
                                             [this] {
                                                 reprobe();
                                                 feedPlayback();
                                                 document_.changed.notify(Change::Bake);
                                             }),
      probe_(dispatcher, [this] { document_.changed.notify(Change::Answer); }),
      playback_(dispatcher, [this] { followRun(); }) {
    choices_.terrain = static_cast<TerrainIndex>(indexOfId(map().terrains, "wall").value_or(0));
    question_.corridorWidth *= map().world().cellSize;
    onEdit_ = subscribe([this](Change change) {
        if (change != Change::Map)
            return;
        restage();
        rebake();
    });
    restage();
    rebake();
}

draw::Ground OpenMap::ground() const {
    draw::Ground ground{.stage = stage_, .overlays = view_.overlays};
    if (const auto& baked = baker_.latest(); baked && baked->stats) {
        ground.world = baked->world;
        ground.agentType = baked->agentType;
    }
    return ground;
}

void OpenMap::set(ViewOptions view) {
    view.storey = std::clamp(view.storey, stage_->lowestStorey(), stage_->highestStorey());
    if (view == view_)
        return;
    const ViewOptions before = std::exchange(view_, view);
    restage();
    if (before.overlays != view.overlays || before.storey != view.storey)
        rebake();
    if (before.time != view.time && std::ranges::any_of(map().surfaces, &Surface::moves))
        reprobe();
    document_.changed.notify(Change::View);
}

void OpenMap::set(const Choices& choices) {
    if (choices == choices_)
        return;
    if (std::exchange(choices_, choices).selectedAgent != choices.selectedAgent)
        feedPlayback();
    document_.changed.notify(Change::Choice);
}

void OpenMap::set(const ProbeQuestion& question) {
    if (question == question_)
        return;
    if (std::exchange(question_, question).agentType != question.agentType)
        rebake();
    else
        reprobe();
    document_.changed.notify(Change::Question);
}

void OpenMap::restage() {
    stage_ = std::make_shared<draw::Stage>(map(), view_.time, view_.storey);
}

void OpenMap::rebake() {
    std::vector<SurfaceIndex> meshed;
    if (view_.overlays.showsMesh())
        meshed.assign(stage_->drawn().begin(), stage_->drawn().end());
    baker_.request(map(), question_.agentType, std::move(meshed));
    playback_.expectInputs();
    document_.changed.notify(Change::Bake);
}

void OpenMap::reprobe() {
    if (const auto& baked = baker_.latest())
        probe_.ask(baked->world, question_, view_.time);
}

void OpenMap::feedPlayback() {
    if (const auto& baked = baker_.latest(); baked && (playback_.started() || !baker_.busy()))
        playback_.setInputs({baked->world, choices_.selectedAgent, view_.overlays.density});
}

void OpenMap::followRun() {
    const draw::CrowdFrame* frame = playback_.started() ? playback_.frame() : nullptr;
    if (std::exchange(timeFollowsRun_, frame != nullptr) || frame)
        set(&ViewOptions::time, frame ? frame->stats.seconds : 0);
    document_.changed.notify(Change::Run);
}

} // namespace waywright::editor
