#include "document/open_map.h"

#include <utility>

namespace waywright::editor {

OpenMap::OpenMap(Document document, const Dispatcher& dispatcher)
    : document_(std::move(document)), baker_(dispatcher,
                                             [this] {
                                                 reprobe();
                                                 feedPlayback();
                                                 reinspect();
                                                 document_.changed.notify(Change::Bake);
                                             }),
      inspector_(dispatcher, [this] { document_.changed.notify(Change::Problems); }),
      probe_(dispatcher, [this] { document_.changed.notify(Change::Answer); }),
      playback_(dispatcher, [this] { followRun(); }) {
    choices_.terrain = static_cast<TerrainIndex>(indexOfId(map().terrains, "wall").value_or(0));
    question_.corridorWidth *= map().world().cellSize;
    question_.snap *= map().world().cellSize;
    onEdit_ = subscribe([this](Change change) {
        if (change == Change::History)
            reinspect();
        if (change != Change::Map)
            return;
        inspector_.stop();
        refindChoices(stage_->map());
        restage();
        rebake();
        set(selection_);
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
    choices_ = choices;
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

void OpenMap::set(Selection selection) {
    selection.chosen = existing(map(), selection.chosen);
    if (!stage_->find(selection.inside))
        selection.inside.clear();
    if (selection == selection_)
        return;
    const std::string agentBefore = selectedAgent();
    const Selection before = std::exchange(selection_, std::move(selection));
    if (agentBefore != selectedAgent())
        feedPlayback();
    if (before.hidden != selection_.hidden) {
        restage();
        rebake();
        document_.changed.notify(Change::View);
    }
    document_.changed.notify(Change::Selection);
}

std::string OpenMap::selectedAgent() const {
    const auto first = selection_.chosen.lower_bound({ThingKind::Agent});
    return first != selection_.chosen.end() && first->kind == ThingKind::Agent ? first->id : std::string();
}

const CellSelection* OpenMap::selectedCells() const {
    const auto surface = choices_.cells ? stage_->find(choices_.cells->surface) : std::nullopt;
    return surface && choices_.cells->isOn(map().surfaces[*surface]) ? choices_.cells.get() : nullptr;
}

std::optional<std::pair<const char*, Activity>> OpenMap::work() const {
    for (const auto& [name, worker] : {std::pair("Baking", &baker_.worker()),
                                       {"Checking", &inspector_.worker()},
                                       {"Planning", &playback_.worker()},
                                       {"Searching", &probe_.worker()}})
        if (const auto activity = worker->activity())
            return std::pair(name, *activity);
    return std::nullopt;
}

void OpenMap::stopWork() {
    isStopped_ = true;
    baker_.stop();
    inspector_.stop();
    probe_.stop();
    if (playback_.busy())
        playback_.abandon();
    document_.changed.notify(Change::Bake);
}

bool OpenMap::isReachable(SurfaceIndex surface) const {
    bool inside = selection_.inside.empty();
    for (std::optional at = surface; at; at = stage_->find(map().surfaces[*at].parent)) {
        const std::string& id = map().surfaces[*at].id;
        // A locked world leaves what is built on it free, as a locked background layer would.
        if ((*at == surface || stage_->placed(*at).depth > 0) && selection_.locked.contains({ThingKind::Surface, id}))
            return false;
        inside = inside || id == selection_.inside;
    }
    return inside;
}

std::optional<Location> OpenMap::pick(Vec2 point) const {
    const auto location = stage_->pick(point);
    return location && isReachable(location->surface) ? location : std::nullopt;
}

void OpenMap::refindChoices(const Map& before) {
    const auto refind = [](const auto& old, const auto& now, std::size_t index) {
        const auto found = index < old.size() ? indexOfId(now, old[index].id) : std::nullopt;
        return found.value_or(std::min(index, now.size() - 1));
    };
    choices_.terrain = static_cast<TerrainIndex>(refind(before.terrains, map().terrains, choices_.terrain));
    choices_.newAgentType = refind(before.agentTypes, map().agentTypes, choices_.newAgentType);
    question_.agentType = refind(before.agentTypes, map().agentTypes, question_.agentType);
}

void OpenMap::restage() {
    stage_ = std::make_shared<draw::Stage>(stageWithout(selection_.hidden, map(), view_.time, view_.storey));
}

void OpenMap::rebake() {
    isStopped_ = false;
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

void OpenMap::reinspect() {
    // In the middle of a gesture, the other core is better spent on the bake.
    if (const auto& baked = baker_.latest(); baked && !baker_.busy() && !document_.editing() && !isStopped_)
        inspector_.inspect(baked->world);
}

void OpenMap::feedPlayback() {
    if (const auto& baked = baker_.latest(); baked && (playback_.started() || !baker_.busy()))
        playback_.setInputs({baked->world, selectedAgent(), view_.overlays.density});
}

void OpenMap::followRun() {
    const draw::CrowdFrame* frame = playback_.runningFrame();
    if (std::exchange(timeFollowsRun_, frame != nullptr) || frame)
        set(&ViewOptions::time, frame ? frame->stats.seconds : 0);
    document_.changed.notify(Change::Run);
}

} // namespace waywright::editor
