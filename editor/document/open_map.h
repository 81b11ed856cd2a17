#pragma once

#include "document/analyses.h"
#include "document/async_bake.h"
#include "document/document.h"
#include "document/export_previewer.h"
#include "document/playback.h"
#include "document/probe.h"
#include "document/selection.h"
#include "document/tool_settings.h"

#include <waywright/draw/ground_layer.h>

namespace waywright::editor {

/// The display settings of one open map.
struct ViewOptions {
    bool showsArt = true; ///< Draws the art of the file that the map was imported from.
    draw::Overlays overlays{.grid = true};
    int storey = 0;
    double time = 0;           ///< In seconds. It follows the simulation during a run.
    bool isInspecting = false; ///< Keeps the visible meshes built, for the Inspect tool.
    std::optional<HeatKind> heat;
    FrameRange heatRange;
    bool showsExport = false;
    std::optional<ExportTarget> chosenExport; ///< If empty, firstExportToShow() decides.

    bool operator==(const ViewOptions&) const = default;
};

/// A Document with its editor state and everything derived from it: the bake, validation, the path probe and the
/// simulation. Views, panels and tools communicate through it and do not know each other. Use it on one thread.
class OpenMap {
public:
    OpenMap(Document document, const Dispatcher& dispatcher);
    OpenMap(const OpenMap&) = delete;
    OpenMap& operator=(const OpenMap&) = delete;

    [[nodiscard]] Subscription subscribe(Signal<Change>::Listener listener) {
        return document_.changed.subscribe(std::move(listener));
    }

    Document& document() { return document_; }
    const Document& document() const { return document_; }
    const Map& map() const { return document_.map(); }
    /// The map as it is displayed: posed at the view's time and storey, without the hidden entities.
    const draw::PosedMap& posedMap() const { return *posedMap_; }
    /// Like posedMap(), but includes the hidden entities. Edits must start from this one.
    draw::PosedMap posedMapWithHidden() const { return draw::PosedMap(map(), view_.time, view_.storey); }
    draw::GroundLayer ground() const;
    const AsyncBaker& baker() const { return baker_; }
    const AsyncValidator& validator() const { return validator_; }
    /// The label, such as "Baking", and the progress of the first background job that is still running.
    std::optional<std::pair<const char*, JobStatus>> pendingWork() const;
    /// Cancels the background work until resumeWork() or the next edit.
    void stopWork();
    bool isStopped() const { return isStopped_; }
    void resumeWork() { requestBake(); }
    Playback& playback() { return playback_; }
    const Playback& playback() const { return playback_; }
    PinnedPaths& pinnedPaths() { return pinnedPaths_; }
    const PinnedPaths& pinnedPaths() const { return pinnedPaths_; }
    SearchStepper& search() { return search_; }
    const SearchStepper& search() const { return search_; }
    /// Traces the probe's search in this mode, and traces it again whenever the probe or the map changes.
    void traceProbe(PathMode mode);
    /// Traces the search of the selected agent at the displayed frame.
    void traceAgent();
    /// The displayed heat map, or null.
    std::shared_ptr<const HeatMap> heat() const;
    const HeatMapBuilder& heatMapBuilder() const { return heatMapBuilder_; }
    /// The export that is previewed and whose losses are listed.
    ExportTarget chosenExport() const;
    /// The preview of chosenExport(), or null. It may belong to an earlier state of the map.
    const ExportView* exportView() const;
    /// Makes an export that has just been written the chosen one, and keeps its losses.
    void onExportWritten(const ExportTarget& target, const ExportReport& report);
    /// The map as it was at the displayed frame, if it was edited later in the run. Otherwise this is null.
    const std::shared_ptr<const draw::PosedMap>& earlierPosedMap() const { return earlierPosedMap_; }
    PathQuery probedQuery() const { return probeSettings_.queryIn(map(), view_.time); }
    const ProbeResult& probeResult() const { return probe_.result(); }
    /// Whether any background work has yet to deliver.
    bool busy() const { return pendingWork().has_value(); }

    const ViewOptions& view() const { return view_; }
    const ToolSettings& toolSettings() const { return toolSettings_; }
    const ProbeSettings& probeSettings() const { return probeSettings_; }
    void set(ViewOptions view);
    void set(const ToolSettings& settings);
    void set(const ProbeSettings& settings);

    /// An entity that is removed from the map is also removed from `chosen` and `inside`.
    const Selection& selection() const { return selection_; }
    void set(Selection selection);
    void select(EntityRefs entities);
    /// Selects an agent of the run, which may be a spawned one that the map does not list.
    void watch(const std::string& agent);
    /// The id of the first selected agent, or else of the watched agent. It is empty if there is neither.
    std::string selectedAgent() const;
    /// The selected cells. Returns null if there are none, or if their surface has been resized or removed.
    const CellSelection* selectedCells() const;
    /// Whether tools may edit a surface and its content: it is unlocked, and within Selection::inside if that is set.
    bool canEditSurface(SurfaceIndex surface) const;
    /// Returns the location on the surface that is visible at a world point, if that surface is editable.
    std::optional<Location> pick(Vec2 point) const;

    /// Sets one field of ViewOptions, ToolSettings, ProbeSettings or Selection: `set(&ToolSettings::brushSize, 3)`.
    template <class Group, class Field>
    void set(Field Group::*field, std::type_identity_t<Field> value) {
        Group group = std::get<Group&>(std::tie(view_, toolSettings_, probeSettings_, selection_));
        group.*field = std::move(value);
        set(group);
    }

    const AgentType& probedType() const { return map().agentTypes[probeSettings_.agentType]; }
    double probedRadius() const { return probeSettings_.radius.value_or(probedType().radius); }

    /// Carries a message for the user about the side effects of an edit.
    Signal<const std::string&> userMessage;

private:
    /// Keeps the chosen terrain and agent types, which are indices, pointing at the same ids after an edit.
    void remapIndices(const Map& before);
    void updatePosedMap();
    void requestBake();
    void updateProbe();
    void updateHeatMap();
    void updateValidation();
    void updateExportPreview();
    void updatePlaybackInputs();
    void onRunChanged();

    Document document_;
    ViewOptions view_;
    ToolSettings toolSettings_;
    ProbeSettings probeSettings_;
    Selection selection_;
    std::shared_ptr<const draw::PosedMap> posedMap_;
    std::shared_ptr<const draw::PosedMap> earlierPosedMap_;
    std::int64_t tracedFrame_ = 0; ///< The frame at which an agent's search was traced.
    bool isStopped_ = false;
    bool timeFollowsRun_ = false;
    Subscription onEdit_;
    Subscription onStop_;
    AsyncBaker baker_;
    AsyncValidator validator_;
    Probe probe_;
    HeatMapBuilder heatMapBuilder_;
    ExportPreviewer exportPreviewer_;
    PinnedPaths pinnedPaths_;
    SearchStepper search_;
    Playback playback_;
};

} // namespace waywright::editor
