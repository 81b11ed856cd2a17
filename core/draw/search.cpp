#include "terrain_layer.h"

#include <waywright/base/text.h>
#include <waywright/draw/search.h>

#include <algorithm>
#include <map>

namespace waywright::draw {
namespace {

using CellKind = GridSearchEvent::Kind;
using StepKind = MeshEvent::Kind;

constexpr Color openColor = colors::green.withOpacity(0.45);
constexpr Color closedColor = colors::sky.withOpacity(0.45);
constexpr Color cutColor = colors::vermilion;
constexpr Color climbedColor = colors::purple.withOpacity(0.45);
constexpr Color frontColor = colors::yellow.withOpacity(0.4);
constexpr Color roadmapColor = colors::ink.withOpacity(0.6);
constexpr Color channelColor = colors::orange.withOpacity(0.3);

Color colorOf(const CellEvent& event) {
    return event.kind == CellKind::Opened   ? openColor
           : event.kind == CellKind::Closed ? closedColor
                                            : cutColor.withOpacity(0.6);
}

/// Labels a cell with as many of its costs as fit in `pixels`.
void labelCell(Layer& layer, const CellEvent& event, Vec2 centre, double pixels) {
    const auto add = [&](const std::string& text, double lift) {
        layer.items.emplace_back(Label{centre, text, lift, colors::ink, {}});
    };
    const auto figure = [](double value) { return formatNumber(value, 1); };
    if (event.kind == CellKind::Excluded || pixels < 38)
        return;
    if (pixels < 54)
        return add(figure(event.g + event.h), 0);
    const double top = pixels < 90 ? 17.5 : 35;
    add("F " + figure(event.g + event.h), top);
    add("G " + figure(event.g), top - 17.5);
    add("H " + figure(event.h), top - 35);
    if (pixels >= 90) {
        add("distance " + figure(event.distanceCost), -17.5);
        add("density " + figure(event.densityCost), -35);
    }
}

void drawCellSearch(DrawList& list, const PosedMap& posedMap, const SearchTrace& trace, std::size_t count,
                    const Viewport& viewport) {
    const Surface& surface = posedMap.map().surfaces[trace.gridSurface];
    CellGrid<std::uint32_t> latest(surface.cells.width(), surface.cells.height()); // Event index + 1, or 0.
    for (std::size_t index = 0; index < count; ++index)
        if (const CellEvent& event = trace.cells[index];
            latest.contains(event.cell) && (event.kind != CellKind::Excluded || latest.at(event.cell) == 0))
            latest.set(event.cell, static_cast<std::uint32_t>(index + 1));
    const CellSampling sampling(latest.width(), latest.height(), surface.cellSize,
                                posedMap.localViewport(trace.gridSurface, viewport));
    if (sampling.range.empty())
        return;
    Layer& layer = list.emplace_back(posedMap.layerOn(trace.gridSurface));
    layer.items.emplace_back(sampling.raster(
        false, [&](Cell cell) { return latest.at(cell) == 0 ? Color{} : colorOf(trace.cells[latest.at(cell) - 1]); }));

    const CellEvent& current = trace.cells[count - 1];
    const double size = surface.cellSize;
    std::vector path{centreOf(current.cell, size)};
    for (const CellEvent* event = &current; event->parent != event->cell && latest.contains(event->parent);
         event = &trace.cells[latest.at(event->parent) - 1])
        path.push_back(centreOf(event->parent, size));
    const double pixels = size / viewport.pixel;
    layer.items.emplace_back(Polyline{{colors::blue.withOpacity(pixels < 38 ? 1 : 0.35), 2.5}, path});
    layer.items.emplace_back(Area{{}, {colors::ink, 2.5}, cornersOf(Box{path.front(), path.front()}.grown(size / 2))});
    for (int y = sampling.range.top; pixels >= 38 && y < sampling.range.bottom; ++y)
        for (int x = sampling.range.left; x < sampling.range.right; ++x)
            if (const std::uint32_t event = latest.at({x, y}); event > 0)
                labelCell(layer, trace.cells[event - 1], centreOf({x, y}, size), pixels);
}

/// Accumulates what the search events so far show on one surface.
struct Marks {
    std::map<StepKind, std::vector<std::array<Vec2, 3>>> triangles;
    std::vector<Segment> queued;
    std::vector<Segment> narrow;
    std::vector<Segment> arcs;
    std::vector<Vec2> nodes;
    const MeshEvent* ends = nullptr;
    const MeshEvent* pulled = nullptr;

    void take(const MeshEvent& event) {
        if (event.kind == StepKind::Reached)
            triangles.erase(StepKind::Funnel);
        if (event.triangle)
            triangles[event.kind].push_back(*event.triangle);
        if (event.gate && event.kind == StepKind::Queued)
            queued.push_back(*event.gate);
        if (event.gate && event.kind == StepKind::Expanded)
            std::erase(queued, *event.gate);
        if (event.gate && event.kind == StepKind::TooNarrow)
            narrow.push_back(*event.gate);
        if (event.kind == StepKind::Hopped && event.way.size() > 1) {
            // A path's first node may be reached by way of a crossing that is never expanded.
            for (std::size_t index = event.way.size() > 3 ? event.way.size() - 1 : 1; index < event.way.size(); ++index)
                arcs.push_back({event.way[index - 1], event.way[index]});
            nodes.push_back(event.way.back());
        }
        ends = event.kind == StepKind::Began ? &event : ends;
        pulled = event.kind == StepKind::Pulled ? &event : pulled;
    }

    void drawInto(Layer& layer, double pixel) {
        for (const auto& [kind, color] : {std::pair(StepKind::Spread, frontColor),
                                          {StepKind::Climbed, climbedColor},
                                          {StepKind::Expanded, closedColor},
                                          {StepKind::Funnel, channelColor}}) {
            // Remove duplicates, since a translucent triangle that is filled twice looks darker.
            auto& corners = triangles[kind];
            const auto key = [](const std::array<Vec2, 3>& each) {
                return std::tuple(each[0].x, each[0].y, each[1].x, each[1].y);
            };
            std::ranges::sort(corners, {}, key);
            corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
            layer.items.emplace_back(Triangles{color, std::move(corners)});
        }
        layer.items.emplace_back(Lines{{roadmapColor, 1}, arcs});
        layer.items.emplace_back(Discs{roadmapColor, {}, 2.5 * pixel, nodes});
        layer.items.emplace_back(Lines{{colors::green, 3}, queued});
        layer.items.emplace_back(Lines{{cutColor, 4}, narrow});
        if (ends)
            layer.items.emplace_back(Discs{colors::ink, {colors::white, 1.5}, 4 * pixel, ends->way});
        if (pulled)
            layer.items.emplace_back(Polyline{{colors::blue, 3}, pulled->way});
    }
};

void drawCurrent(Layer& layer, const MeshEvent& event, double pixel) {
    if (event.triangle && event.kind != StepKind::TooNarrow)
        layer.items.emplace_back(Area{{}, {colors::ink, 1.5}, {event.triangle->begin(), event.triangle->end()}});
    layer.items.emplace_back(Polyline{{colors::ink, 2.5, event.kind == StepKind::Began}, event.way});
    layer.items.emplace_back(Polyline{{colors::blue, 2.5}, event.left});
    layer.items.emplace_back(Polyline{{colors::purple, 2.5}, event.right});
    if (event.kind == StepKind::Portal)
        layer.items.emplace_back(Discs{{}, {colors::ink, 2.5}, 12 * pixel, event.way});
    if (event.gate && event.kind == StepKind::TooNarrow)
        layer.items.emplace_back(Label{event.gate->at(0.5),
                                       "too narrow: " + formatNumber(distance(event.gate->a, event.gate->b), 2), 22,
                                       colors::white, cutColor});
}

} // namespace

void drawSearch(DrawList& list, const PosedMap& posedMap, const SearchTrace& trace, std::size_t count,
                const Viewport& viewport) {
    count = std::min(count, trace.size());
    const std::size_t surfaces = posedMap.map().surfaces.size();
    if (count == 0 || trace.gridSurface >= surfaces)
        return;
    if (trace.mesh.empty())
        return drawCellSearch(list, posedMap, trace, count, viewport);
    std::map<SurfaceIndex, Marks> marks;
    for (const MeshEvent& event : std::span(trace.mesh).first(count))
        marks[event.surface].take(event);
    for (auto& [surface, left] : marks) {
        if (surface >= surfaces)
            continue;
        Layer& layer = list.emplace_back(posedMap.layerOn(surface));
        layer.opacity = posedMap.placed(surface).exposed ? 1 : hiddenOpacity;
        left.drawInto(layer, viewport.pixel);
        if (trace.mesh[count - 1].surface == surface)
            drawCurrent(layer, trace.mesh[count - 1], viewport.pixel);
    }
}

std::vector<LegendEntry> legendOf(const SearchTrace& trace) {
    if (trace.mesh.empty())
        return {{Swatch::Fill, {openColor}, "Open"},
                {Swatch::Fill, {closedColor}, "Closed"},
                {Swatch::Fill, {cutColor.withOpacity(0.6)}, "Excluded"}};
    const std::array<std::pair<StepKind, LegendEntry>, 8> all{
        {{StepKind::Climbed, {Swatch::Fill, {climbedColor}, "Dead end climbed"}},
         {StepKind::Expanded, {Swatch::Fill, {closedColor}, "Expanded"}},
         {StepKind::Queued, {Swatch::Line, {colors::green}, "Open"}},
         {StepKind::TooNarrow, {Swatch::Line, {cutColor}, "Too narrow"}},
         {StepKind::Hopped, {Swatch::Line, {roadmapColor}, "Roadmap searched"}},
         {StepKind::Spread, {Swatch::Fill, {frontColor}, "Cost front"}},
         {StepKind::Funnel, {Swatch::Fill, {channelColor}, "Channel"}},
         {StepKind::Funnel, {Swatch::Fill, {colors::blue, colors::purple}, "The funnel's two sides"}}}};
    std::vector<LegendEntry> entries;
    for (const auto& [kind, entry] : all)
        if (std::ranges::find(trace.mesh, kind, &MeshEvent::kind) != trace.mesh.end())
            entries.push_back(entry);
    return entries;
}

std::vector<std::string> describeSearchedCell(const SearchTrace& trace, std::size_t count, Cell cell) {
    const auto figure = [](double value) { return formatNumber(value, 2); };
    for (std::size_t index = std::min(count, trace.cells.size()); index-- > 0;) {
        const CellEvent& event = trace.cells[index];
        if (event.cell != cell)
            continue;
        if (event.kind == CellKind::Excluded)
            return {"excluded"};
        return {(event.kind == CellKind::Opened ? "open: F " : "closed: F ") + figure(event.g + event.h) + ", G " +
                    figure(event.g) + ", H " + figure(event.h),
                "distance " + figure(event.distanceCost) + ", density " + figure(event.densityCost)};
    }
    return {};
}

} // namespace waywright::draw
