#pragma once

#include "document/baker.h"
#include "document/choices.h"
#include "document/document.h"
#include "document/export_viewer.h"
#include "document/inspector.h"
#include "document/pins.h"
#include "document/playback.h"
#include "document/probe.h"
#include "document/search_stepper.h"
#include "document/selection.h"
#include "document/surveyor.h"

#include <waywright/draw/ground_layer.h>

namespace waywright::editor {

/// How the map is looked at.
struct ViewOptions {
    bool showsArt = true; ///< Of the file that the map was imported from.
    draw::Overlays overlays{.grid = true};
    int storey = 0;
    double time = 0; ///< Follows the simulation while that runs.

    bool isInspecting = false; ///< The pointer asks about triangles, so the meshes in view are kept built.
    std::optional<HeatKind> heat;
    FrameRange heatRange;
    bool showsExport = false;
    std::optional<ExportTarget> chosenExport; ///< Nothing leaves the choice to firstExportToShow().

    bool operator==(const ViewOptions&) const = default;
};

/// A document with all that follows from it: the bake, the probe's paths and the simulation. Views, panels and tools
/// know one of these and not each other.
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
    /// The map as it is shown. Its own map lacks the hidden things.
    const draw::PosedMap& posedMap() const { return *posedMap_; }
    /// The same with the hidden things, for edits to start from.
    draw::PosedMap wholePosedMap() const { return draw::PosedMap(map(), view_.time, view_.storey); }
    draw::GroundLayer ground() const;
    const Baker& baker() const { return baker_; }
    const Inspector& inspector() const { return inspector_; }
    /// What is being waited for, such as "Baking", and how it is getting on.
    std::optional<std::pair<const char*, Activity>> work() const;
    /// Gives up on the work in the background, until resumeWork() or the next edit.
    void stopWork();
    bool isStopped() const { return isStopped_; }
    void resumeWork() { rebake(); }
    Playback& playback() { return playback_; }
    const Playback& playback() const { return playback_; }
    Pins& pins() { return pins_; }
    const Pins& pins() const { return pins_; }
    SearchStepper& search() { return search_; }
    const SearchStepper& search() const { return search_; }
    /// Steps through the probe's search in this mode, and follows the probe and the map from then on.
    void traceProbe(PathMode mode);
    /// Steps through the search of the selected agent, at the frame that is shown.
    void traceAgent();
    /// The map of the whole that is shown, or null.
    std::shared_ptr<const HeatMap> heat() const;
    const Surveyor& surveyor() const { return surveyor_; }
    /// The export that is shown and whose losses are listed.
    ExportTarget chosenExport() const;
    /// What is known of it, perhaps for an earlier map; or null.
    const ExportView* exportView() const;
    /// Chooses an export that has just been written, and takes its losses.
    void noteExport(const ExportTarget& target, const ExportReport& report);
    /// The map as it was at the frame that is shown, if it was edited later in the run. Otherwise null.
    const std::shared_ptr<const draw::PosedMap>& earlierPosedMap() const { return earlierPosedMap_; }
    PathQuery probedQuery() const { return question_.queryIn(map(), view_.time); }
    const ProbeAnswer& answer() const { return probe_.answer(); }
    /// Whether any background work has yet to deliver.
    bool busy() const { return work().has_value(); }

    const ViewOptions& view() const { return view_; }
    const Choices& choices() const { return choices_; }
    const ProbeQuestion& question() const { return question_; }
    void set(ViewOptions view);
    void set(const Choices& choices);
    void set(const ProbeQuestion& question);

    /// Whatever leaves the map also leaves `chosen` and `inside`.
    const Selection& selection() const { return selection_; }
    void set(Selection selection);
    void select(Refs things);
    /// Selects an agent of the run.
    void watch(const std::string& agent);
    /// The id of the first selected agent, or else of the one being watched, or empty.
    std::string selectedAgent() const;
    /// The selected cells, if their surface is still as large as it was.
    const CellSelection* selectedCells() const;
    /// Whether the pointer may edit a surface and what is on it: it is not locked, nor outside the one being edited.
    bool isReachable(SurfaceIndex surface) const;
    /// What a press at a point of the world acts on: the surface seen there, if it is reachable.
    std::optional<Location> pick(Vec2 point) const;

    /// Sets one field of the view, the choices, the question or the selection: `set(&Choices::brushSize, 3)`.
    template <class Group, class Field>
    void set(Field Group::*field, std::type_identity_t<Field> value) {
        Group group = std::get<Group&>(std::tie(view_, choices_, question_, selection_));
        group.*field = std::move(value);
        set(group);
    }

    const AgentType& probedType() const { return map().agentTypes[question_.agentType]; }
    double probedRadius() const { return question_.radius.value_or(probedType().radius); }

    /// Tells the user what an edit did beyond what was asked.
    Signal<const std::string&> told;

private:
    /// Keeps the chosen terrain and agent types when their lists change.
    void refindChoices(const Map& before);
    void repose();
    void rebake();
    void reprobe();
    void resurvey();
    void reinspect();
    void reexport();
    void feedPlayback();
    void followRun();

    Document document_;
    ViewOptions view_;
    Choices choices_;
    ProbeQuestion question_;
    Selection selection_;
    std::shared_ptr<const draw::PosedMap> posedMap_;
    std::shared_ptr<const draw::PosedMap> earlierPosedMap_;
    std::int64_t tracedFrame_ = 0; ///< At which an agent's search was traced.
    bool isStopped_ = false;
    bool timeFollowsRun_ = false;
    Subscription onEdit_;
    Subscription onStop_;
    Baker baker_;
    Inspector inspector_;
    Probe probe_;
    Surveyor surveyor_;
    ExportViewer exportViewer_;
    Pins pins_;
    SearchStepper search_;
    Playback playback_;
};

} // namespace waywright::editor
