#include "document/pick_shape.h"
#include "edits/agents.h"
#include "tools/point_gesture.h"

#include <waywright/map/ids.h>

namespace waywright::editor {
namespace {

using Points = PointGesture::Points;

/// Drags out a box, and scatters agents in it or, with the secondary button, puts the selected agents' goals in it.
class AreaDrag : public PreviewedGesture {
public:
    AreaDrag(OpenMap& openMap, const Pointer& pointer)
        : PreviewedGesture(openMap, pointer.secondary ? "Set Goals" : "Scatter Agents"), pressed_(pointer),
          entities_(openMap.selection().chosen) {}

    Result<> update(const Pointer& pointer) override {
        box_ = Box::around(pressed_.at, pointer.at);
        if (pressed_.secondary)
            return show(assignGoals(posedMap, entities_, box_));
        return show(scatterAgents(posedMap, box_, open.toolSettings().newAgentType, open.toolSettings().scatterCount));
    }

    void draw(draw::DrawList& list, const Pointer&) const override { drawGuide(list, cornersOf(box_), true); }

private:
    Pointer pressed_;
    EntityRefs entities_;
    Box box_;
};

std::unique_ptr<Gesture> pressScatter(OpenMap& open, const Pointer& pointer) {
    return std::make_unique<AreaDrag>(open, pointer);
}

std::function<Vec2(const Pointer&)> snappingToCells(const OpenMap& open) {
    return [&open](const Pointer& pointer) {
        const auto place = standingPlace(open.posedMap(), pointer);
        return place ? open.posedMap().toWorld(*place) : pointer.at;
    };
}

bool isActor(const EntityRef& entity) {
    return entity.kind == EntityKind::Agent || entity.kind == EntityKind::Spawner ||
           entity.kind == EntityKind::Obstacle;
}

std::unique_ptr<Gesture> pressPatrol(OpenMap& open, const Pointer& pointer) {
    std::optional<EntityRef> under;
    forEachPickShape(open.posedMap(), [&](const PickShape& pickShape) {
        if (isActor(pickShape.entity) && pickShape.exposed && pickShape.distanceTo(pointer.at) <= 5 * pointer.pixel)
            under = pickShape.entity;
    });
    const EntityRefs entities = open.selection().chosen;
    if (under && !entities.contains(*under))
        open.select({*under});
    if (pointer.secondary || entities != open.selection().chosen || std::ranges::none_of(entities, isActor))
        return nullptr;
    // Each stop stays on the storey that was visible when it was clicked.
    const auto make = [&open, entities, laid = std::vector<Place>()](const draw::PosedMap& posedMap,
                                                                     const Points& points) mutable {
        laid.resize(std::min(laid.size(), points.at.size()));
        while (!laid.empty() && distance(posedMap.toWorld(laid.back()), points.at[laid.size() - 1]) > 1e-6)
            laid.pop_back();
        while (laid.size() < points.at.size()) {
            laid.push_back(open.posedMap().placeAt(points.at[laid.size()]));
            laid.back().at = tidy(laid.back().at);
        }
        return EditResult{setStops(posedMap, entities, open.toolSettings().newBehaviour, laid)};
    };
    return std::make_unique<PointGesture>(
        open, pointer,
        PointGesture::Style{
            .name = "Set Patrol", .make = make, .minPoints = 1, .endsOnDrag = false, .snap = snappingToCells(open)});
}

void previewPatrol(draw::DrawList& list, const OpenMap& open, const Pointer& pointer) {
    if (std::ranges::none_of(open.selection().chosen, isActor))
        drawHint(list, pointer.at, "Click an agent, a spawner or an obstacle first");
}

std::unique_ptr<Gesture> pressSpawner(OpenMap& open, const Pointer& pointer) {
    const auto start = standingPlace(open.posedMap(), pointer);
    if (pointer.secondary || !start)
        return nullptr;
    const auto make = [&open, from = *start](const draw::PosedMap& posedMap, const Points& points) {
        const std::size_t type = open.toolSettings().newAgentType;
        EditResult edited{posedMap.map()};
        edited.map.spawners.push_back({freeId(posedMap.map(), "spawner"), typeFieldFor(posedMap.map(), type), from,
                                       open.posedMap().placeAt(points.at.back())});
        edited.made = {{EntityKind::Spawner, edited.map.spawners.back().id}};
        return edited;
    };
    return std::make_unique<PointGesture>(
        open, pointer,
        PointGesture::Style{.name = "Add Spawner", .make = make, .maxPoints = 2, .snap = snappingToCells(open)});
}

} // namespace

const Tool scatterTool{.id = "scatter",
                       .name = "Scatter Agents",
                       .key = "Shift+A",
                       .hint =
                           "Drag an area to fill with agents. Right-drag the area that the selected ones should go to.",
                       .family = ToolFamily::Crowd,
                       .press = pressScatter};
const Tool patrolTool{
    .id = "patrol",
    .name = "Patrol",
    .key = "V",
    .hint = "Click the stops of the selected agents or obstacles. Enter or a double click ends the round.",
    .family = ToolFamily::Town,
    .press = pressPatrol,
    .preview = previewPatrol};
const Tool spawnerTool{.id = "spawner",
                       .name = "Spawner",
                       .key = "I",
                       .hint = "Drag from where agents appear to where they leave.",
                       .family = ToolFamily::Town,
                       .press = pressSpawner};

} // namespace waywright::editor
