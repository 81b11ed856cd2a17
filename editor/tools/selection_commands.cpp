#include "tools/selection_commands.h"

#include "edits/copies.h"
#include "edits/lots.h"
#include "edits/moves.h"
#include "edits/rasters.h"
#include "edits/references.h"
#include "regrid.h"
#include "tools/handles.h"

namespace waywright::editor {
namespace {

SurfaceIndex surfaceOf(const OpenMap& open, const CellSelection& cells) {
    return surfaceNamed(open.stage(), cells.surface);
}

std::shared_ptr<const CellSelection> allCellsOf(const Surface& surface) {
    return CellSelection::make(surface, nullptr, CellSelection::Mode::Replace, [&](const VisitRun& visit) {
        forEachRunIn({0, 0, surface.cells.width(), surface.cells.height()}, BrushShape::Square, 0, visit);
    });
}

Map flipShapes(const draw::Stage& stage, const Refs& things, bool across) {
    const Vec2 middle = boundsOf(stage, things).centre();
    Map map = stage.map();
    for (const Ref& thing : things)
        if (thing.kind == ThingKind::Shape) {
            const SurfaceIndex surface = surfaceNamed(stage, thing.surface);
            for (Vec2& point : map.surfaces.edit(surface).shapes.edit(indexOf(map, thing).value_or(0)).polygon) {
                const Vec2 at = stage.placed(surface).toWorld.apply(point);
                point =
                    toLocal(stage, surface, across ? Vec2{2 * middle.x - at.x, at.y} : Vec2{at.x, 2 * middle.y - at.y});
            }
        }
    return map;
}

} // namespace

Result<> applyEdit(OpenMap& open, const std::string& name, Result<Edited> edited) {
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
    Refs things = open.selection().chosen;
    things.erase({ThingKind::Surface, open.map().world().id});
    return {nullptr, std::make_shared<draw::Stage>(open.wholeStage()), std::move(things)};
}

Result<> deleteSelection(OpenMap& open, const std::string& name) {
    const CellSelection* cells = open.selectedCells();
    if (!cells || !open.selection().chosen.empty()) {
        Refs things = open.selection().chosen;
        std::erase_if(things, [&](const Ref& thing) { return open.selection().locked.contains(thing); });
        return open.document().edit(name, deleteThings(open.map(), things));
    }
    Map map = open.map();
    const Ink eraser{erasedTerrain(map)};
    Surface& surface = map.surfaces.edit(surfaceOf(open, *cells));
    cells->forEachRun([&](CellRun run) { eraser.paint(surface, run); });
    return open.document().edit(name, std::move(map));
}

Result<> paste(OpenMap& open, const Clipboard& clipboard, Vec2 centre) {
    open.set(&Choices::cells, nullptr);
    if (clipboard.stamp)
        open.set(&Choices::stamp, clipboard.stamp);
    if (clipboard.things.empty())
        return {};
    const double size = open.map().world().cellSize;
    const Vec2 cells = (centre - boundsOf(*clipboard.source, clipboard.things).centre()) / size;
    return applyEdit(open, "Paste",
                     pasteThings(*clipboard.source, clipboard.things, open.wholeStage(),
                                 Vec2{std::round(cells.x), std::round(cells.y)} * size));
}

Result<> duplicateSelection(OpenMap& open) {
    const draw::Stage stage = open.wholeStage();
    const Refs things = movableThings(open);
    if (things.empty())
        return {};
    // Beside the original, since lots must not overlap.
    const double size = open.map().world().cellSize;
    const double across = std::ceil(boundsOf(stage, things).size().x / size + 1) * size;
    return applyEdit(open, "Duplicate", pasteThings(stage, things, stage, {across, 0}));
}

Result<> reorient(OpenMap& open, Reorientation how, bool ofStamp) {
    if (ofStamp && open.choices().stamp) {
        open.set(&Choices::stamp, std::make_shared<Stamp>(reoriented(*open.choices().stamp, how)));
        return {};
    }
    const bool flips = how == Reorientation::FlipAcross || how == Reorientation::FlipDown;
    const std::string name = flips ? "Flip" : "Rotate";
    if (const CellSelection* cells = open.selectedCells(); cells && open.selection().chosen.empty()) {
        Map map = open.map();
        auto moved = reorientCells(map, surfaceOf(open, *cells), *cells, how);
        open.set(&Choices::cells, std::move(moved));
        return open.document().edit(name, std::move(map));
    }
    const draw::Stage stage = open.wholeStage();
    const Refs things = movableThings(open);
    if (things.empty())
        return {};
    if (flips && idsOf(things, ThingKind::Shape).size() != things.size())
        return Error{{}, {}, "only cells, stamps and shapes can be flipped"};
    return open.document().edit(name, flips ? flipShapes(stage, things, how == Reorientation::FlipAcross)
                                            : moveThings(stage, things,
                                                         {.degrees = how == Reorientation::TurnRight ? 90.0 : -90.0,
                                                          .pivot = boundsOf(stage, things).centre()}));
}

Result<> nudgeSelection(OpenMap& open, Cell by) {
    const double size = open.map().world().cellSize;
    return open.document().adjust("Nudge",
                                  moveThings(open.wholeStage(), movableThings(open), {{by.x * size, by.y * size}}));
}

void selectAll(OpenMap& open, bool things) {
    Refs all;
    if (things)
        forEachFootprint(open.stage(), [&](const Footprint& print) {
            if (isFree(open, print))
                all.insert(print.thing);
        });
    open.select(std::move(all));
    const Surface& surface = open.map().surfaces[surfaceNamed(open.stage(), open.selection().inside)];
    open.set(&Choices::cells, things ? nullptr : allCellsOf(surface));
}

void invertCells(OpenMap& open) {
    const CellSelection* cells = open.selectedCells();
    if (!cells)
        return;
    const Surface& surface = open.map().surfaces[surfaceOf(open, *cells)];
    const auto all = allCellsOf(surface);
    open.set(&Choices::cells, CellSelection::make(surface, all.get(), CellSelection::Mode::Subtract,
                                                  [&](const VisitRun& visit) { cells->forEachRun(visit); }));
}

void stepOut(OpenMap& open) {
    if (open.choices().stamp) {
        open.set(&Choices::stamp, nullptr);
    } else if (hasSelection(open)) {
        open.set(&Choices::cells, nullptr);
        open.select({});
    } else {
        open.set(&Selection::inside, {});
    }
}

Result<> resizeWorld(OpenMap& open, const std::string& name, const CellRange& range) {
    Map map = open.map();
    if (Result<> done = regrid(map, map.worldIndex(), range, erasedTerrain(map)); !done)
        return done;
    open.set(&Choices::cells, nullptr);
    return open.document().edit(name, std::move(map));
}

std::optional<SurfaceIndex> currentBuilding(const OpenMap& open) {
    const std::vector<std::string> chosen = idsOf(open.selection().chosen, ThingKind::Surface);
    const auto surface = open.stage().find(chosen.size() == 1 ? chosen.front() : open.selection().inside);
    return surface && *surface != open.map().worldIndex() ? std::optional(buildingOf(open.stage(), *surface))
                                                          : std::nullopt;
}

Result<> addStorey(OpenMap& open, int step) {
    const auto building = currentBuilding(open);
    if (!building)
        return Error{{}, {}, "select a lot first"};
    Result<> added =
        applyEdit(open, step > 0 ? "Add Floor" : "Add Basement", addFloor(open.wholeStage(), *building, step));
    if (added)
        open.set(&ViewOptions::storey,
                 open.stage().placed(static_cast<SurfaceIndex>(open.map().surfaces.size() - 1)).storey);
    return added;
}

} // namespace waywright::editor
