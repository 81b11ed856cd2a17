#include "document/open_map.h"

#include <utility>

namespace waywright::editor {

OpenMap::OpenMap(Document document, const Dispatcher& dispatcher)
    : document_(std::move(document)), baker_(dispatcher,
                                             [this] {
                                                 updateProbe();
                                                 updateHeatMap();
                                                 if (const auto& baked = baker_.latest())
                                                     pinnedPaths_.setWorld(baked->world);
                                                 updatePlaybackInputs();
                                                 updateValidation();
                                                 updateExportPreview();
                                                 document_.changed.notify(Change::Bake);
                                             }),
      validator_(dispatcher, [this] { document_.changed.notify(Change::Problems); }),
      probe_(dispatcher, [this] { document_.changed.notify(Change::ProbeResult); }),
      heatMapBuilder_(dispatcher, [this] { document_.changed.notify(Change::Analysis); }),
      exportPreviewer_(dispatcher, [this] { document_.changed.notify(Change::Export); }),
      pinnedPaths_(dispatcher, [this] { document_.changed.notify(Change::Analysis); }),
      search_(dispatcher, [this] { document_.changed.notify(Change::Analysis); }),
      playback_(dispatcher, [this] { onRunChanged(); }) {
    toolSettings_.terrain = static_cast<TerrainIndex>(indexOfId(map().terrains, "wall").value_or(0));
    for (double* distance : {&probeSettings_.corridorWidth, &probeSettings_.snap, &probeSettings_.maxCost,
                             &probeSettings_.tollRadius, &probeSettings_.tollCost})
        *distance *= map().world().cellSize;
    onEdit_ = subscribe([this](Change change) {
        if (change == Change::History) {
            updateValidation();
            updateExportPreview();
        }
        if (change != Change::Map)
            return;
        validator_.stop();
        if (document_.editing())
            exportPreviewer_.stop();
        remapIndices(posedMap_->map());
        updatePosedMap();
        requestBake();
        set(selection_);
    });
    onStop_ = playback_.stopped.subscribe([this](const RunNotice& notice) {
        if (!notice.agent.empty())
            watch(notice.agent);
    });
    updatePosedMap();
    requestBake();
}

draw::GroundLayer OpenMap::ground() const {
    draw::GroundLayer ground{.posedMap = posedMap_, .overlays = view_.overlays};
    if (const auto& baked = baker_.latest(); baked && baked->stats) {
        ground.world = baked->world;
        ground.agentType = baked->agentType;
    }
    return ground;
}

void OpenMap::set(ViewOptions view) {
    view.storey = std::clamp(view.storey, posedMap_->lowestStorey(), posedMap_->highestStorey());
    if (view == view_)
        return;
    const ViewOptions before = std::exchange(view_, view);
    updatePosedMap();
    if (before.overlays != view.overlays || before.isInspecting != view.isInspecting || before.storey != view.storey)
        requestBake();
    const bool hasMoved = before.time != view.time && std::ranges::any_of(map().surfaces, &Surface::moves);
    if (hasMoved)
        updateProbe();
    // A heat map that restarted at every frame of a playing run would never finish.
    if (before.heat != view.heat || (hasMoved && !heatMapBuilder_.worker().busy()))
        updateHeatMap();
    if (before.heat != view.heat || before.heatRange != view.heatRange)
        updatePlaybackInputs();
    if (before.showsExport != view.showsExport || before.chosenExport != view.chosenExport)
        isStopped_ ? resumeWork() : updateExportPreview();
    document_.changed.notify(Change::View);
}

void OpenMap::set(const ToolSettings& settings) {
    if (settings == toolSettings_)
        return;
    toolSettings_ = settings;
    document_.changed.notify(Change::ToolSettings);
}

void OpenMap::set(const ProbeSettings& settings) {
    if (settings == probeSettings_)
        return;
    const ProbeSettings before = std::exchange(probeSettings_, settings);
    if (before.agentType != settings.agentType)
        requestBake();
    else
        updateProbe();
    const auto heatInputsOf = [](const ProbeSettings& each) {
        return std::tie(each.from, each.radius, each.lock, each.costs, each.tolls, each.tollRadius, each.tollCost);
    };
    if (heatInputsOf(before) != heatInputsOf(settings))
        updateHeatMap();
    document_.changed.notify(Change::ProbeSettings);
}

void OpenMap::set(Selection selection) {
    selection.chosen = existing(map(), selection.chosen);
    if (!posedMap_->find(selection.inside))
        selection.inside.clear();
    if (selection == selection_)
        return;
    const std::string agentBefore = selectedAgent();
    const Selection before = std::exchange(selection_, std::move(selection));
    if (agentBefore != selectedAgent())
        updatePlaybackInputs();
    if (before.hidden != selection_.hidden) {
        updatePosedMap();
        requestBake();
        document_.changed.notify(Change::View);
    }
    document_.changed.notify(Change::Selection);
}

void OpenMap::select(EntityRefs entities) {
    Selection selection = selection_;
    selection.chosen = std::move(entities);
    selection.watched.clear();
    set(std::move(selection));
}

void OpenMap::watch(const std::string& agent) {
    Selection selection = selection_;
    selection.chosen = {{EntityKind::Agent, agent}};
    selection.watched = indexOfId(map().agents, agent) ? "" : agent;
    set(std::move(selection));
}

void OpenMap::traceProbe(PathMode mode) {
    PathQuery query = probedQuery();
    query.mode = mode;
    if (const auto& baked = baker_.latest(); baked && probeSettings_.hasPath())
        search_.trace(baked->world, query);
    else
        search_.close();
}

void OpenMap::traceAgent() {
    playback_.ask([this, id = selectedAgent()](const Timeline* run) -> Task {
        const auto agent = run ? run->crowd().findAgent(id) : std::nullopt;
        return [this, id, frame = run ? run->frame() : 0,
                trace = agent ? run->crowd().traceSearch(*agent) : SearchTrace{}] {
            tracedFrame_ = frame;
            search_.show(id, trace);
        };
    });
}

std::shared_ptr<const HeatMap> OpenMap::heat() const {
    const auto ofRun = playback_.run() ? playback_.run()->heat : nullptr;
    const auto heat = view_.heat && isOfRun(*view_.heat) ? ofRun : heatMapBuilder_.heat();
    return heat && heat->kind == view_.heat ? heat : nullptr;
}

ExportTarget OpenMap::chosenExport() const {
    return view_.chosenExport ? *view_.chosenExport : firstExportToShow(map());
}

const ExportView* OpenMap::exportView() const {
    const auto& latest = exportPreviewer_.latest();
    return latest && latest->target == chosenExport() ? latest.get() : nullptr;
}

void OpenMap::onExportWritten(const ExportTarget& target, const ExportReport& report) {
    exportPreviewer_.adopt(map(), target, report);
    set(&ViewOptions::chosenExport, target);
    updateExportPreview();
}

std::string OpenMap::selectedAgent() const {
    const auto first = selection_.chosen.lower_bound({EntityKind::Agent});
    return first != selection_.chosen.end() && first->kind == EntityKind::Agent ? first->id : selection_.watched;
}

const CellSelection* OpenMap::selectedCells() const {
    const auto surface = toolSettings_.cells ? posedMap_->find(toolSettings_.cells->surface) : std::nullopt;
    return surface && toolSettings_.cells->isOn(map().surfaces[*surface]) ? toolSettings_.cells.get() : nullptr;
}

std::optional<std::pair<const char*, JobStatus>> OpenMap::pendingWork() const {
    for (const auto& [name, worker] : {std::pair("Baking", &baker_.worker()),
                                       {"Checking", &validator_.worker()},
                                       {"Planning", &playback_.worker()},
                                       {"Searching", &probe_.worker()},
                                       {"Searching", &pinnedPaths_.worker()},
                                       {"Searching", &search_.worker()},
                                       {"Mapping", &heatMapBuilder_.worker()},
                                       {"Working out the export", &exportPreviewer_.worker()}})
        if (const auto jobStatus = worker->jobStatus())
            return std::pair(name, *jobStatus);
    return std::nullopt;
}

void OpenMap::stopWork() {
    isStopped_ = true;
    baker_.stop();
    validator_.stop();
    probe_.stop();
    exportPreviewer_.stop();
    heatMapBuilder_.clear("Cancelled.");
    if (playback_.busy())
        playback_.cancelRun();
    document_.changed.notify(Change::Bake);
}

bool OpenMap::canEditSurface(SurfaceIndex surface) const {
    bool inside = selection_.inside.empty();
    for (std::optional at = surface; at; at = posedMap_->find(map().surfaces[*at].parent)) {
        const std::string& id = map().surfaces[*at].id;
        // Locking the world does not lock the surfaces on it, just as locking a background layer would not.
        if ((*at == surface || posedMap_->placed(*at).depth > 0) &&
            selection_.locked.contains({EntityKind::Surface, id}))
            return false;
        inside = inside || id == selection_.inside;
    }
    return inside;
}

std::optional<Location> OpenMap::pick(Vec2 point) const {
    const auto location = posedMap_->pick(point);
    return location && canEditSurface(location->surface) ? location : std::nullopt;
}

void OpenMap::remapIndices(const Map& before) {
    const auto remap = [](const auto& old, const auto& now, std::size_t index) {
        const auto found = index < old.size() ? indexOfId(now, old[index].id) : std::nullopt;
        return found.value_or(std::min(index, now.size() - 1));
    };
    toolSettings_.terrain = static_cast<TerrainIndex>(remap(before.terrains, map().terrains, toolSettings_.terrain));
    toolSettings_.newAgentType = remap(before.agentTypes, map().agentTypes, toolSettings_.newAgentType);
    probeSettings_.agentType = remap(before.agentTypes, map().agentTypes, probeSettings_.agentType);
    probeSettings_.keepWhatIsIn(map());
}

void OpenMap::updatePosedMap() {
    posedMap_ = std::make_shared<draw::PosedMap>(posedMapWithout(selection_.hidden, map(), view_.time, view_.storey));
    if (earlierPosedMap_)
        earlierPosedMap_ = std::make_shared<draw::PosedMap>(earlierPosedMap_->map(), view_.time, view_.storey);
}

void OpenMap::requestBake() {
    isStopped_ = false;
    std::vector<SurfaceIndex> meshed;
    if (view_.overlays.showsMesh() || view_.isInspecting)
        meshed.assign(posedMap_->drawn().begin(), posedMap_->drawn().end());
    baker_.request(map(), probeSettings_.agentType, std::move(meshed));
    playback_.expectInputs();
    document_.changed.notify(Change::Bake);
}

void OpenMap::updateProbe() {
    if (const auto& baked = baker_.latest())
        probe_.request(baked->world, probeSettings_, view_.time);
    if (const auto mode = search_.mode())
        traceProbe(*mode);
}

void OpenMap::updateHeatMap() {
    const auto& baked = baker_.latest();
    if (!view_.heat || isOfRun(*view_.heat) || !baked)
        heatMapBuilder_.clear();
    else if (view_.heat != HeatKind::Clearance && !probeSettings_.from)
        heatMapBuilder_.clear("Click the map with the Path Probe to set the start.");
    else
        heatMapBuilder_.request(*view_.heat, baked->world, probedQuery());
}

void OpenMap::updateValidation() {
    // During a gesture the processor time is better spent on the bake.
    if (const auto& baked = baker_.latest(); baked && !baker_.busy() && !document_.editing() && !isStopped_)
        validator_.request(baked->world);
}

void OpenMap::updateExportPreview() {
    if (!view_.showsExport)
        exportPreviewer_.stop();
    else if (!document_.editing() && !isStopped_)
        exportPreviewer_.request(map(), chosenExport());
}

void OpenMap::updatePlaybackInputs() {
    if (const auto& baked = baker_.latest(); baked && (playback_.started() || !baker_.busy()))
        playback_.setInputs({baked->world, selectedAgent(), view_.overlays.density, view_.heat, view_.heatRange});
}

void OpenMap::onRunChanged() {
    const draw::CrowdFrame* frame = playback_.runningFrame();
    if (std::exchange(timeFollowsRun_, frame != nullptr) || frame)
        set(&ViewOptions::time, frame ? frame->stats.seconds : 0);
    const RunView* run = playback_.run();
    earlierPosedMap_ = run && run->earlierMap ? std::make_shared<draw::PosedMap>(posedMapWithout(
                                                    selection_.hidden, *run->earlierMap, view_.time, view_.storey))
                                              : nullptr;
    if (!search_.agent().empty() && (!frame || frame->stats.steps != tracedFrame_))
        search_.close();
    document_.changed.notify(Change::Run);
}

} // namespace waywright::editor
