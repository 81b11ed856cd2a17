#include "tools/selection_commands.h"

#include "edits/brushes.h"
#include "edits/copies.h"
#include "edits/lots.h"
#include "edits/moves.h"
#include "edits/references.h"
#include "tools/handles.h"

#include <waywright/base/text.h>
#include <waywright/map/regrid.h>

namespace waywright::editor {
namespace {

SurfaceIndex surfaceOf(const OpenMap& open, const CellSelection& cells) {
    return surfaceOrWorld(open.posedMap(), cells.surface);
}

std::shared_ptr<const CellSelection> allCellsOf(const Surface& surface) {
    return CellSelection::make(surface, nullptr, CellSelection::Mode::Replace, [&](const VisitRun& visit) {
        forEachRunIn({0, 0, surface.cells.width(), surface.cells.height()}, BrushShape::Square, 0, visit);
    });
}

Result<EditResult> flipEntities(const draw::PosedMap& posedMap, const EntityRefs& entities, bool isHorizontal) {
    const Vec2 middle = boundsOf(posedMap, entities).centre();
    const auto mirrored = [&](Vec2 at) {
        return isHorizontal ? Vec2{2 * middle.x - at.x, at.y} : Vec2{at.x, 2 * middle.y - at.y};
    };
    Map map = posedMap.map();
    for (const EntityRef& entity : entities) {
        if (entity.kind == EntityKind::Marker)
            continue;
        if (entity.kind != EntityKind::Shape)
            return Error{{}, {}, "only cells, stamps, shapes and markers can be flipped"};
        const SurfaceIndex surface = surfaceOrWorld(posedMap, entity.surface);
        for (Vec2& point : map.surfaces.edit(surface).shapes.edit(indexOf(map, entity).value_or(0)).polygon)
            point = toLocal(posedMap, surface, mirrored(posedMap.placed(surface).toWorld.apply(point)));
    }
    editEach(map.markers, [&](Marker& marker) {
        if (entities.contains({EntityKind::Marker, marker.id}))
            moveMarker(posedMap, posedMap, marker, mirrored);
    });
    return EditResult{std::move(map)};
}

Result<> eraseSelectedCells(OpenMap& open, const std::string& name) {
    const CellSelection* cells = open.selectedCells();
    if (!cells)
        return {};
    Map map = open.map();
    const CellPainter eraser{erasedTerrain(map)};
    Surface& surface = map.surfaces.edit(surfaceOf(open, *cells));
    cells->forEachRun([&](CellRun run) { eraser.paint(surface, run); });
    return open.document().edit(name, std::move(map));
}

EntityRefs deletableEntities(const OpenMap& open) {
    EntityRefs entities = open.selection().chosen;
    entities.erase({EntityKind::Surface, open.map().world().id});
    std::erase_if(entities, [&](const EntityRef& entity) { return open.selection().locked.contains(entity); });
    return entities;
}

void reportSideEffects(OpenMap& open, const Map& before, const EntityRefs& entities, const std::string& verb,
                       const char* advice = "") {
    if (const std::string losses = describeSideEffects(before, open.map(), entities); !losses.empty())
        open.userMessage.notify(
            verb + " " +
            (entities.size() == 1 ? inQuotes(entities.begin()->id) : std::to_string(entities.size()) + " things") +
            ". " + losses + advice);
}

/// Deletes one entity, and reports what else was removed.
class DeleteGesture : public PreviewedDrag {
public:
    DeleteGesture(OpenMap& openMap, const std::string& name, const EntityRef& entity)
        : PreviewedDrag(openMap, name, EditResult{deleteEntities(openMap.map(), {entity})}), entities_{entity} {}

    void finish() override {
        PreviewedDrag::finish();
        reportSideEffects(open, posedMap.map(), entities_, "Deleted");
    }

private:
    EntityRefs entities_;
};

/// Returns the map's states since the cut, if the cut entities are still missing from it. Otherwise it is empty.
std::vector<Map> mapsSinceCut(const Document& document, const Clipboard& clipboard) {
    if (!clipboard.cut)
        return {};
    const Cut& cut = *clipboard.cut;
    if (std::ranges::any_of(cut.pastes, [&](std::uint64_t step) { return !document.mapsSince(step).empty(); }))
        return {};
    if (std::vector<Map> maps = document.mapsSince(cut.revision); !maps.empty())
        return maps;
    // The map may have been saved and reopened, which loses its history.
    if (!cut.file.empty() && cut.file == document.file() && existing(document.map(), clipboard.entities).empty())
        return {cut.left, document.map()};
    return {};
}

} // namespace

std::unique_ptr<Gesture> pressToDelete(OpenMap& open, const std::string& name, const EntityRef& entity) {
    return std::make_unique<DeleteGesture>(open, name, entity);
}

Result<> applyEdit(OpenMap& open, const std::string& name, Result<EditResult> edited) {
    if (!edited)
        return edited.error();
    Result<> done = open.document().edit(name, std::move(edited->map));
    if (done && !edited->made.empty())
        open.select(std::move(edited->made));
    return done;
}

bool hasSelection(const OpenMap& open) {
    return open.selectedCells() || !open.selection().chosen.empty();
}

Clipboard copySelection(const OpenMap& open) {
    if (const CellSelection* cells = open.selectedCells(); cells && open.selection().chosen.empty())
        return {std::make_shared<Stamp>(copyCells(open.map(), open.map().surfaces[surfaceOf(open, *cells)], *cells))};
    EntityRefs entities = open.selection().chosen;
    entities.erase({EntityKind::Surface, open.map().world().id});
    return {nullptr, std::make_shared<draw::PosedMap>(open.posedMapWithHidden()), std::move(entities)};
}

Result<> deleteSelection(OpenMap& open) {
    if (open.selection().chosen.empty())
        return eraseSelectedCells(open, "Delete");
    const Map before = open.map();
    const EntityRefs entities = deletableEntities(open);
    Result<> done = open.document().edit("Delete", deleteEntities(before, entities));
    reportSideEffects(open, before, entities, "Deleted");
    return done;
}

Result<> cutSelection(OpenMap& open, Clipboard& clipboard) {
    Clipboard taken = copySelection(open);
    if (taken.stamp) {
        clipboard = std::move(taken);
        return eraseSelectedCells(open, "Cut");
    }
    taken.entities = deletableEntities(open);
    if (taken.entities.empty())
        return {};
    if (Result<> done = open.document().edit("Cut", deleteEntities(open.map(), taken.entities)); !done)
        return done;
    taken.cut = {open.map(), open.document().file(), open.document().revision()};
    clipboard = std::move(taken);
    reportSideEffects(open, clipboard.source->map(), clipboard.entities, "Cut", " Paste puts it all back.");
    return {};
}

Result<> paste(OpenMap& open, Clipboard& clipboard, Vec2 centre) {
    open.set(&ToolSettings::cells, nullptr);
    if (clipboard.stamp)
        open.set(&ToolSettings::stamp, clipboard.stamp);
    if (clipboard.entities.empty())
        return {};
    const auto shiftFor = [&](const Box& bounds) {
        const double size = open.map().world().cellSize;
        const Vec2 cells = (centre - bounds.centre()) / size;
        return Vec2{std::round(cells.x), std::round(cells.y)} * size;
    };
    const draw::PosedMap& source = *clipboard.source;
    const std::vector<Map> since = mapsSinceCut(open.document(), clipboard);
    if (since.empty())
        return applyEdit(open, "Paste",
                         pasteEntities(source, clipboard.entities, open.posedMapWithHidden(),
                                       shiftFor(boundsOf(source, clipboard.entities)),
                                       clipboard.cut ? CopyScope::Everything : CopyScope::Fixtures));
    Result<> done = applyEdit(open, "Paste",
                              pasteCut(source.map(), clipboard.entities, since, open.posedMapWithHidden(), shiftFor));
    if (done && clipboard.cut)
        clipboard.cut->pastes.push_back(open.document().revision());
    return done;
}

Result<> duplicateSelection(OpenMap& open) {
    const draw::PosedMap posedMap = open.posedMapWithHidden();
    const EntityRefs entities = movableEntities(open);
    if (entities.empty())
        return {};
    // Put the copy beside the original, because lots must not overlap.
    const double size = open.map().world().cellSize;
    const double across = std::ceil(boundsOf(posedMap, entities).size().x / size + 1) * size;
    return applyEdit(open, "Duplicate", pasteEntities(posedMap, entities, posedMap, {across, 0}));
}

Result<> reorient(OpenMap& open, Reorientation how, bool ofStamp) {
    if (ofStamp && open.toolSettings().stamp) {
        open.set(&ToolSettings::stamp, std::make_shared<Stamp>(reoriented(*open.toolSettings().stamp, how)));
        return {};
    }
    const bool flips = how == Reorientation::FlipHorizontal || how == Reorientation::FlipVertical;
    const std::string name = flips ? "Flip" : "Rotate";
    if (const CellSelection* cells = open.selectedCells(); cells && open.selection().chosen.empty()) {
        Map map = open.map();
        auto moved = reorientCells(map, surfaceOf(open, *cells), *cells, how);
        open.set(&ToolSettings::cells, std::move(moved));
        return open.document().edit(name, std::move(map));
    }
    const draw::PosedMap posedMap = open.posedMapWithHidden();
    const EntityRefs entities = movableEntities(open);
    if (entities.empty())
        return {};
    if (flips)
        return applyEdit(open, name, flipEntities(posedMap, entities, how == Reorientation::FlipHorizontal));
    return open.document().edit(name, moveEntities(posedMap, entities,
                                                   {.degrees = how == Reorientation::RotateRight ? 90.0 : -90.0,
                                                    .pivot = boundsOf(posedMap, entities).centre()}));
}

Result<> nudgeSelection(OpenMap& open, Cell by) {
    const double size = open.map().world().cellSize;
    return open.document().editMerged(
        "Nudge", moveEntities(open.posedMapWithHidden(), movableEntities(open), {{by.x * size, by.y * size}}));
}

void selectAll(OpenMap& open, bool entities) {
    EntityRefs all;
    if (entities)
        forEachPickShape(open.posedMap(), [&](const PickShape& pickShape) {
            if (canEdit(open, pickShape))
                all.insert(pickShape.entity);
        });
    open.select(std::move(all));
    const Surface& surface = open.map().surfaces[surfaceOrWorld(open.posedMap(), open.selection().inside)];
    open.set(&ToolSettings::cells, entities ? nullptr : allCellsOf(surface));
}

void invertCells(OpenMap& open) {
    const CellSelection* cells = open.selectedCells();
    if (!cells)
        return;
    const Surface& surface = open.map().surfaces[surfaceOf(open, *cells)];
    const auto all = allCellsOf(surface);
    open.set(&ToolSettings::cells, CellSelection::make(surface, all.get(), CellSelection::Mode::Subtract,
                                                       [&](const VisitRun& visit) { cells->forEachRun(visit); }));
}

void stepOut(OpenMap& open) {
    if (open.toolSettings().stamp) {
        open.set(&ToolSettings::stamp, nullptr);
    } else if (hasSelection(open)) {
        open.set(&ToolSettings::cells, nullptr);
        open.select({});
    } else {
        open.set(&Selection::inside, {});
    }
}

Result<> resizeWorld(OpenMap& open, const std::string& name, const CellRange& range) {
    Map map = open.map();
    if (Result<> done = regrid(map, map.worldIndex(), range, erasedTerrain(map)); !done)
        return done;
    open.set(&ToolSettings::cells, nullptr);
    return open.document().edit(name, std::move(map));
}

std::optional<SurfaceIndex> currentBuilding(const OpenMap& open) {
    const std::vector<std::string> chosen = idsOf(open.selection().chosen, EntityKind::Surface);
    const auto surface = open.posedMap().find(chosen.size() == 1 ? chosen.front() : open.selection().inside);
    return surface && *surface != open.map().worldIndex() ? std::optional(buildingOf(open.posedMap(), *surface))
                                                          : std::nullopt;
}

Result<> addStorey(OpenMap& open, int step) {
    const auto building = currentBuilding(open);
    if (!building)
        return Error{{}, {}, "select a lot first"};
    Result<> added =
        applyEdit(open, step > 0 ? "Add Floor" : "Add Basement", addFloor(open.posedMapWithHidden(), *building, step));
    if (added)
        open.set(&ViewOptions::storey,
                 open.posedMap().placed(static_cast<SurfaceIndex>(open.map().surfaces.size() - 1)).storey);
    return added;
}

} // namespace waywright::editor
