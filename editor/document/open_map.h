#pragma once

#include "document/baker.h"
#include "document/document.h"
#include "document/grid_choices.h"
#include "document/playback.h"
#include "document/probe.h"
#include "document/selection.h"

#include <waywright/draw/ground.h>

#include <any>
#include <typeindex>

namespace waywright::editor {

/// How the map is looked at.
struct ViewOptions {
    draw::Overlays overlays{.grid = true};
    int storey = 0;
    double time = 0; ///< Follows the simulation while that runs.

    bool operator==(const ViewOptions&) const = default;
};

/// What the tools work with.
struct Choices {
    TerrainIndex terrain = 0;
    int brushSize = 1;
    std::size_t newAgentType = 0;
    ObstacleKind newObstacleKind = ObstacleKind::Soft;
    double newObstacleRadius = 0.45;
    std::string selectedAgent; ///< An id, or empty.

    bool operator==(const Choices&) const = default;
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
    const draw::Stage& stage() const { return *stage_; }
    draw::Ground ground() const;
    const Baker& baker() const { return baker_; }
    Playback& playback() { return playback_; }
    const Playback& playback() const { return playback_; }
    const ProbeAnswer& answer() const { return probe_.answer(); }
    /// Whether any background work has yet to deliver.
    bool busy() const { return baker_.busy() || probe_.busy() || playback_.busy(); }

    const ViewOptions& view() const { return view_; }
    const Choices& choices() const { return choices_; }
    const GridChoices& grid() const { return grid_; }
    const ProbeQuestion& question() const { return question_; }
    void set(ViewOptions view);
    void set(const Choices& choices);
    void set(const GridChoices& grid);
    void set(const ProbeQuestion& question);

    /// Whatever leaves the map also leaves `chosen` and `inside`.
    const Selection& selection() const { return selection_; }
    void set(Selection selection);
    void select(Refs things) { set(&Selection::chosen, std::move(things)); }
    /// The id of the first selected agent, or empty.
    std::string selectedAgent() const;
    /// Whether the pointer may edit a surface and what is on it: it is not locked, nor outside the one being edited.
    bool isReachable(SurfaceIndex surface) const;
    /// What a press at a point of the world acts on: the surface seen there, if it is reachable.
    std::optional<Location> pick(Vec2 point) const;

    /// What a family of tools keeps for this map, such as its settings. It starts as `State{}`.
    template <class State>
    const State& state() const {
        return std::any_cast<const State&>(states_.try_emplace(typeid(State), std::in_place_type<State>).first->second);
    }

    /// Sets one field of the view, the choices, the question or the selection: `set(&Choices::brushSize, 3)`.
    template <class Group, class Field>
    void set(Field Group::*field, std::type_identity_t<Field> value) {
        Group group = std::get<Group&>(std::tie(view_, choices_, grid_, question_, selection_));
        group.*field = std::move(value);
        set(group);
    }

    const AgentType& probedType() const { return map().agentTypes[question_.agentType]; }
    double probedRadius() const { return question_.radius.value_or(probedType().radius); }

private:
    /// Keeps the chosen terrain and agent types when their lists change.
    void refindChoices(const Map& before);
    void restage();
    void rebake();
    void reprobe();
    void feedPlayback();
    void followRun();

    Document document_;
    ViewOptions view_;
    Choices choices_;
    GridChoices grid_;
    ProbeQuestion question_;
    Selection selection_;
    mutable std::map<std::type_index, std::any> states_;
    std::shared_ptr<const draw::Stage> stage_;
    bool timeFollowsRun_ = false;
    Subscription onEdit_;
    Baker baker_;
    Probe probe_;
    Playback playback_;
};

} // namespace waywright::editor
