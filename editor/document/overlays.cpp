#include "document/overlays.h"

#include "document/pick_shape.h"
#include "document/probe_overlay.h"

#include <waywright/base/text.h>
#include <waywright/draw/agent_layer.h>
#include <waywright/draw/crowd_setup.h>
#include <waywright/draw/fixtures.h>
#include <waywright/draw/heat.h>
#include <waywright/draw/paths.h>
#include <waywright/draw/search.h>

namespace waywright::editor {
namespace {

// Engines draw navmeshes in blue, but here blue would look like water.
constexpr Color exportFaceColor = colors::yellow.withOpacity(0.35);
constexpr Color exportOffColor = colors::purple.withOpacity(0.55);
constexpr draw::Stroke exportEdgeStroke{rgb(0x5c5412), 1};
constexpr draw::Stroke exportLinkStroke{colors::blue, 3};
constexpr draw::Stroke exportOffStroke{rgb(0xa8327d), 3, true};
constexpr Color exportLossColor = colors::vermilion;

/// Returns the export to draw, or null if the overlay is off or the preview is missing or has failed.
const ExportView* drawnExport(const OpenMap& open) {
    const ExportView* view = open.exportView();
    return open.view().showsExport && view && view->error.empty() ? view : nullptr;
}

void drawExportFaces(draw::Layer& layer, std::span<const ExportView::Face> faces, const draw::Viewport& local) {
    draw::Triangles on{exportFaceColor};
    draw::Triangles off{exportOffColor};
    draw::Lines edges{exportEdgeStroke};
    const auto isInView = [&](const ExportView::Face& face) { return face.bounds.overlaps(local.box); };
    // Outlines of tiny polygons would hide the map, and large numbers of them are slow to draw.
    const double minOutlinedSize = (std::ranges::count_if(faces, isInView) > 20000 ? 16 : 4) * local.pixel;
    for (const ExportView::Face& face : faces) {
        if (!isInView(face))
            continue;
        Polygon corners = face.corners;
        // Shrink the polygon slightly, so that in 3D an edge on a cliff takes the height of its own polygon.
        if (local.solid)
            for (Vec2& corner : corners)
                corner = lerp(corner, face.bounds.centre(), 1e-3);
        for (std::size_t index = 2; index < corners.size(); ++index)
            (face.enabled ? on : off).corners.push_back({corners[0], corners[index - 1], corners[index]});
        if (length(face.bounds.size()) > minOutlinedSize)
            for (std::size_t index = 0; index < corners.size(); ++index)
                edges.segments.push_back(edgeOf(corners, index));
    }
    // The 3D view paints this layer over everything, so a fill would hide what stands on the ground.
    if (!local.solid)
        layer.items.emplace_back(std::move(on));
    layer.items.emplace_back(std::move(off));
    layer.items.emplace_back(std::move(edges));
}

void drawExportLink(draw::Layer& layer, const draw::PosedMap& posedMap, const ExportView::Link& link,
                    const draw::Viewport& viewport) {
    const Segment line{posedMap.toWorld(link.ends[0]), posedMap.toWorld(link.ends[1])};
    if (!Box::around(line.a, line.b).grown(40 * viewport.pixel).overlaps(viewport.box))
        return;
    const draw::Stroke stroke = link.enabled ? exportLinkStroke : exportOffStroke;
    layer.items.emplace_back(draw::Lines{{colors::white, stroke.width + 2}, {line}});
    layer.items.emplace_back(draw::Lines{stroke, {line}});
    // A disabled link has hollow ends, which show even when it is too short for dashes.
    layer.items.emplace_back(draw::Discs{link.enabled ? stroke.color : colors::white,
                                         {link.enabled ? colors::white : stroke.color, link.enabled ? 1.0 : 2.0},
                                         4 * viewport.pixel,
                                         link.oneWay ? std::vector{line.a} : std::vector{line.a, line.b}});
    if (link.oneWay) {
        const Vec2 back = normalized(line.a - line.b) * (10 * viewport.pixel);
        const Vec2 aside = perpendicular(back) / 2;
        layer.items.emplace_back(
            draw::Area{stroke.color, {colors::white, 1}, {line.b, line.b + back + aside, line.b + back - aside}});
    }
}

/// Draws the polygons, links and losses of the previewed export, if there is one.
void drawExport(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const ExportView* view = drawnExport(open);
    if (!view)
        return;
    const draw::PosedMap& posedMap = open.posedMap();
    const double opacity = view->isUpToDateFor(open.map()) ? 1 : 0.4;
    for (const SurfaceIndex index : posedMap.drawn()) {
        const auto faces = view->faces.find(posedMap.map().surfaces[index].id);
        if (faces == view->faces.end() || !posedMap.placed(index).exposed)
            continue;
        draw::Viewport local = posedMap.localViewport(index, viewport);
        local.solid = viewport.solid;
        list.emplace_back(posedMap.layerOn(index)).opacity = opacity;
        drawExportFaces(list.back(), faces->second, local);
    }
    draw::Layer& marks = list.emplace_back(draw::Layer{.opacity = opacity});
    const auto exists = [&](const Place& place) { return posedMap.find(place.surface).has_value(); };
    const auto isSeen = [&](const Place& place) { return posedMap.isExposed(place); };
    for (const ExportView::Link& link : view->links)
        if (std::ranges::all_of(link.ends, exists) && std::ranges::any_of(link.ends, isSeen))
            drawExportLink(marks, posedMap, link, viewport);
    for (std::size_t index = 0; index < view->losses.size(); ++index)
        if (const Place& place = view->losses[index].place; exists(place) && isSeen(place)) {
            const Vec2 at = posedMap.toWorld(place);
            marks.items.emplace_back(draw::Discs{exportLossColor, {colors::white, 2}, 6 * viewport.pixel, {at}});
            marks.items.emplace_back(
                draw::Label{at, "Loss " + std::to_string(index + 1), 20, colors::white, exportLossColor});
        }
}

std::vector<draw::LegendEntry> legendOfExport(const OpenMap& open) {
    const ExportView* view = drawnExport(open);
    std::vector<draw::LegendEntry> entries;
    if (!view || !view->hasPolygons)
        return entries;
    const auto add = [&](draw::Swatch swatch, Color color, const std::string& text, std::size_t count) {
        if (count > 0 || entries.empty())
            entries.push_back({swatch, {color}, text + " (" + std::to_string(count) + ")"});
    };
    std::size_t facesOff = 0;
    for (const auto& [surface, faces] : view->faces)
        facesOff += std::ranges::count(faces, false, &ExportView::Face::enabled);
    const std::size_t linksOff = std::ranges::count(view->links, false, &ExportView::Link::enabled);
    add(draw::Swatch::Fill, exportFaceColor,
        view->isUpToDateFor(open.map()) ? "Exported polygons" : "Exported polygons, out of date",
        view->faceCount - facesOff);
    add(draw::Swatch::Fill, exportOffColor, "Polygons switched off", facesOff);
    add(draw::Swatch::Line, exportLinkStroke.color, "Exported links", view->links.size() - linksOff);
    add(draw::Swatch::Dashes, exportOffStroke.color, "Links switched off", linksOff);
    add(draw::Swatch::Dot, exportLossColor, "Lost in the export", view->losses.size());
    return entries;
}

/// Says why the export preview is missing or out of date. Returns an empty string if it is neither.
std::string exportBannerText(const OpenMap& open) {
    const ExportView* view = open.exportView();
    if (!open.view().showsExport)
        return {};
    const bool isCurrent = view && view->isUpToDateFor(open.map());
    if (isCurrent && !view->error.empty())
        return "The export cannot be shown: " + view->error;
    if (view && view->hasPolygons)
        return isCurrent ? "" : "The export that is shown is out of date";
    return open.isStopped() ? "Working out the export was cancelled" : "Working out the export…";
}

void drawBreakAreas(draw::DrawList& list, const OpenMap& open) {
    for (const Breakpoint& breakpoint : open.playback().breakpoints()) {
        const auto surface = open.posedMap().find(breakpoint.surface);
        if (breakpoint.kind == BreakKind::Area &&
            (breakpoint.surface.empty() || (surface && open.posedMap().placed(*surface).exposed)))
            list.emplace_back(surface ? open.posedMap().layerOn(*surface) : draw::Layer{})
                .items.emplace_back(draw::Area{
                    colors::vermilion.withOpacity(0.1), {colors::vermilion, 1.5, true}, cornersOf(breakpoint.area)});
    }
}

/// When a run is rewound past an edit, draws the ground as it was at that frame.
void drawEarlierGround(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const auto& earlier = open.earlierPosedMap();
    if (!earlier || viewport.solid || earlier->map().surfaces == open.posedMap().map().surfaces)
        return;
    for (const draw::Surfaces which : {draw::Surfaces::Still, draw::Surfaces::Moving})
        draw::drawGround(list, {.posedMap = earlier, .overlays = {.grid = open.view().overlays.grid}}, which, viewport);
}

/// Dims everything except the surface that is being edited.
void drawDimming(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const auto inside = open.posedMap().find(open.selection().inside);
    if (!inside || viewport.solid)
        return;
    const Polygon border = open.posedMap().placed(*inside).toWorld.apply(open.map().surfaces[*inside].border());
    // By the even-odd rule, the border is a hole in the frame.
    Box frame = viewport.box.grown(viewport.pixel);
    frame.add(Box::around(border));
    Polygon dimming = cornersOf(frame);
    dimming.push_back(dimming.front());
    dimming.insert(dimming.end(), border.begin(), border.end());
    dimming.push_back(border.front());
    list.emplace_back().items.emplace_back(draw::Area{colors::ink.withOpacity(0.55), {}, dimming});
}

void drawSelectedCells(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const CellSelection* cells = open.selectedCells();
    const auto surface = cells ? open.posedMap().find(cells->surface) : std::nullopt;
    if (!surface)
        return;
    const double size = open.map().surfaces[*surface].cellSize;
    const Box seen = open.posedMap().localViewport(*surface, viewport).box;
    // Edges shorter than a pixel would cost more than they show.
    const double shortest = cells->outline.size() > 4000 ? viewport.pixel : 0;
    std::vector<Segment> edges;
    for (const Segment& edge : cells->outline)
        if (const Segment scaled{edge.a * size, edge.b * size};
            squaredDistance(scaled.a, scaled.b) >= shortest * shortest &&
            Box::around(scaled.a, scaled.b).overlaps(seen))
            edges.push_back(scaled);
    auto& items = list.emplace_back(open.posedMap().layerOn(*surface)).items;
    if (edges.size() < 1000)
        items.emplace_back(draw::Lines{{colors::white, 3}, edges});
    items.emplace_back(draw::Lines{{colors::blue, edges.size() < 1000 ? 1.5 : 1}, std::move(edges)});
}

} // namespace

void drawEditorOverlays(draw::DrawList& list, const OpenMap& open, const draw::Viewport& viewport) {
    const draw::PosedMap& posedMap = open.posedMap();
    const draw::CrowdFrame* frame = open.playback().frame();
    const auto& baked = open.baker().latest();
    const std::string focus = open.selectedAgent();
    draw::LockContext access{open.probedType().id, open.probeSettings().lock};
    std::ranges::copy(open.playback().locked(), std::back_inserter(access.locked));

    draw::drawTracks(list, posedMap, viewport);
    if (!viewport.solid)
        draw::drawGround(list, open.ground(), draw::Surfaces::Moving, viewport);
    drawEarlierGround(list, open, viewport);
    if (const auto heat = open.heat(); heat && !viewport.solid)
        draw::drawHeat(list, posedMap, *heat, viewport);
    const draw::CrowdFrame* running = open.playback().runningFrame();
    if (frame && !running && !viewport.solid)
        draw::drawDensity(list, posedMap, *frame, viewport);
    const RunView* run = open.playback().run();
    const auto& earlier = open.earlierPosedMap();
    draw::drawAgentLayer(list, earlier ? *earlier : posedMap,
                         {baked && !earlier ? &baked->world : nullptr, access, focus, running,
                          run && run->story ? &*run->story : nullptr},
                         viewport);
    drawExport(list, open, viewport);
    drawBreakAreas(list, open);
    for (const PinnedPath& pin : open.pinnedPaths().all())
        draw::drawPath(list, posedMap, pin.path, {colorOf(pin).withOpacity(0.75), 5});
    if (const SearchTrace* trace = open.search().trace())
        draw::drawSearch(list, posedMap, *trace, open.search().step(), viewport);
    drawDimming(list, open, viewport);
    drawProbe(list, open, viewport);
    drawSelectedCells(list, open, viewport);
    if (const std::string banner = bannerText(open); !banner.empty() && !viewport.solid)
        list.emplace_back().items.emplace_back(
            draw::Label{{viewport.box.centre().x, viewport.box.min.y}, banner, -16, colors::white, colors::blue});
    EntityRefs outlined = open.selection().chosen;
    // During a run, agents and obstacles are not at the positions that the map gives them.
    if (running)
        std::erase_if(outlined, [](const EntityRef& entity) {
            return entity.kind == EntityKind::Agent || entity.kind == EntityKind::Obstacle;
        });
    drawOutlines(list, posedMap, outlined, colors::orange, viewport);
}

std::string bannerText(const OpenMap& open) {
    const RunView* run = open.playback().run();
    if (!run)
        return exportBannerText(open);
    if (run->isApproximate)
        return "Working out this frame…";
    if (const auto& notice = open.playback().notice())
        return notice->text;
    if (run->divergence && run->crowd.stats.steps >= *run->divergence)
        return "From frame " + std::to_string(*run->divergence) +
               " on, this release moves the agents otherwise than they were recorded";
    return run->earlierMap ? "The map as it was at this frame, before later edits" : exportBannerText(open);
}

std::vector<draw::LegendEntry> legendOf(const OpenMap& open) {
    const auto& baked = open.baker().latest();
    auto entries = draw::legendOf(open.view().overlays, baked ? baked->stats : std::nullopt);
    std::ranges::copy(legendOfExport(open), std::back_inserter(entries));
    if (const auto heat = open.heat())
        std::ranges::copy(draw::legendOf(*heat), std::back_inserter(entries));
    if (const SearchTrace* trace = open.search().trace()) {
        std::ranges::copy(draw::legendOf(*trace), std::back_inserter(entries));
        return entries;
    }
    std::ranges::copy(legendOfProbe(open), std::back_inserter(entries));
    return entries;
}

} // namespace waywright::editor
