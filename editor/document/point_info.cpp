#include "document/point_info.h"

#include <waywright/base/text.h>
#include <waywright/draw/fixtures.h>
#include <waywright/draw/search.h>
#include <waywright/map/slopes.h>

#include <algorithm>

namespace waywright::editor {
namespace {

std::string describeGround(const OpenMap& open, const Location& location) {
    const draw::PosedMap& posedMap = open.posedMap();
    const Surface& surface = posedMap.map().surfaces[location.surface];
    const TerrainIndex terrain = terrainAt(posedMap.map(), location);
    std::string text = terrain == noTerrain ? "too steep" : posedMap.map().terrains[terrain].id;
    if (surface.kind != SurfaceKind::World)
        text += " in " + inQuotes(surface.id);
    if (const double height = posedMap.placed(location.surface).toWorld.elevation() +
                              HeightField(surface, posedMap.map().maxSlope).heightAt(location.at);
        height != 0)
        text += ", height " + formatNumber(height, 1);
    if (const ModeCost* modeCost =
            terrain == noTerrain ? nullptr : posedMap.map().terrains[terrain].cheapest(open.probedType().modes))
        text += ", cost " + formatNumber(modeCost->cost);
    return text;
}

std::vector<std::string> describeTriangle(const TriangleInfo& triangle) {
    constexpr std::array names{"alone", "dead end", "corridor", "junction"};
    std::vector<std::string> info{"level " + std::to_string(triangle.level) + " (" + names.at(triangle.level) +
                                  "), group " + std::to_string(triangle.group)};
    std::string widths;
    for (const double width : triangle.widths)
        if (width > 0)
            widths += (widths.empty() ? "" : ", ") + formatNumber(width, 2);
    if (!widths.empty())
        info.push_back((triangle.level == 3 ? "widths " : "width ") + widths);
    if (triangle.choke)
        info.push_back("choke " + formatNumber(distance(triangle.choke->a, triangle.choke->b), 2));
    return info;
}

} // namespace

TerrainIndex terrainAt(const Map& map, const Location& location) {
    const Surface& surface = map.surfaces[location.surface];
    const Cell under = cellAt(location.at, surface.cellSize);
    TerrainIndex terrain = SlopedCells(map, surface)
                               .at({std::clamp(under.x, 0, surface.cells.width() - 1),
                                    std::clamp(under.y, 0, surface.cells.height() - 1)});
    for (const Shape& shape : surface.shapes)
        if (contains(shape.polygon, location.at))
            terrain = shape.terrain;
    return terrain;
}

std::optional<PointInfo> pointInfoAt(const OpenMap& open, Vec2 point) {
    const auto location = open.posedMap().pick(point);
    if (!location)
        return std::nullopt;
    const Surface& surface = open.posedMap().map().surfaces[location->surface];
    PointInfo info{.ground = describeGround(open, *location), .surface = location->surface};
    // Use only a mesh that is already built, because this runs at every pointer move.
    if (const auto& baked = open.baker().latest(); baked && baked->stats)
        if (const auto index = baked->world.findSurface(surface.id))
            info.triangle = baked->world.mesh(*index, baked->agentType).triangleAt(location->at);
    if (info.triangle)
        info.details = describeTriangle(*info.triangle);
    if (const auto heat = open.heat())
        info.details.push_back(heat->describe(surface.id, location->at));
    if (const SearchTrace* trace = open.search().trace(); trace && trace->gridSurface == location->surface)
        std::ranges::move(
            draw::describeSearchedCell(*trace, open.search().step(), cellAt(location->at, surface.cellSize)),
            std::back_inserter(info.details));
    std::erase(info.details, "");
    return info;
}

std::string describePoint(const OpenMap& open, Vec2 point, double pixel) {
    const auto info = pointInfoAt(open, point);
    if (!info)
        return {};
    if (const Portal* portal = draw::portalNear(open.posedMap(), point, 10 * pixel))
        return info->ground + "; " + draw::describePortal(*portal);
    std::string text = info->ground;
    for (const std::string& line : info->details)
        text += "; " + line;
    return text;
}

} // namespace waywright::editor
