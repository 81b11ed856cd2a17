#include "wwmap/sections.h"
#include "wwmap/wwmap.h"

#include <waywright/formats/map_file.h>

namespace waywright::formats {
namespace {

constexpr auto itemPerLine = JsonWriter::Layout::LineEach;

void writeAgentType(JsonWriter& json, const AgentType& type) {
    json.beginObject().field("id", type.id).field("radius", type.radius).field("speed", type.speed);
    json.field("modes", type.modes);
    UnknownFields unknown = type.unknown;
    writeBesideKept(json, "acceleration", type.acceleration, unknown);
    writeBesideKept(json, "turningRadius", type.turningRadius, unknown);
    endWithData(json, type.data, unknown);
}

void writeCells(JsonWriter& json, const CellGrid<TerrainIndex>& cells, const std::vector<Terrain>& terrains) {
    const TerrainIndex first = cells.at({0, 0});
    if (cells == CellGrid<TerrainIndex>(cells.width(), cells.height(), first)) {
        json.field("size", std::array{cells.width(), cells.height()});
        return writeUnlessDefault<std::string_view>(json, "fill", terrains[first].id, defaultFill);
    }
    json.key("rows").beginArray(itemPerLine);
    for (int y = 0; y < cells.height(); ++y) {
        std::string row;
        for (int x = 0; x < cells.width(); ++x)
            row += terrains[cells.at({x, y})].symbol;
        json.value(row);
    }
    json.end();
}

void writeMotion(JsonWriter& json, const Motion& motion) {
    json.key("motion").beginObject();
    writeUnlessDefault(json, "loop", motion.loop);
    json.key("keys").beginArray(itemPerLine);
    for (const MotionKey& key : motion.keys) {
        json.beginObject().field("time", key.time);
        writeIfSet(json, "position", key.position);
        writeIfSet(json, "rotation", key.rotation);
        writeIfSet(json, "elevation", key.elevation);
        endWithUnknown(json, key.unknown);
    }
    endWithUnknown(json.end(), motion.unknown);
}

void writeSurface(JsonWriter& json, const Surface& surface, const std::vector<Terrain>& terrains) {
    json.beginObject(itemPerLine).field("id", surface.id);
    json.field("kind", nameOf(surface.kind));
    writeUnlessDefault(json, "parent", surface.parent);
    writeUnlessDefault(json, "position", surface.pose.position);
    writeUnlessDefault(json, "rotation", surface.pose.rotation);
    writeUnlessDefault(json, "elevation", surface.pose.elevation);
    writeUnlessDefault(json, "cellSize", surface.cellSize, 1.0);
    writeUnlessDefault(json, "outline", surface.outline);
    writeUnlessDefault(json, "solid", surface.solid);
    UnknownFields unknown = surface.unknown;
    writeBesideKept(json, "capacity", surface.capacity, unknown);
    if (surface.motion != Motion{})
        writeMotion(json, surface.motion);
    writeCells(json, surface.cells, terrains);
    if (!surface.heights.empty())
        writeRows(json.key("heights"), surface.heights);
    writeList(json, "shapes", surface.shapes, [&](JsonWriter& out, const Shape& shape) {
        out.beginObject().field("id", shape.id).field("terrain", terrains[shape.terrain].id);
        endWithData(out.field("polygon", shape.polygon), shape.data, shape.unknown);
    });
    endWithData(json, surface.data, unknown);
}

void writePortalEnd(JsonWriter& json, const PortalEnd& end) {
    writeUnlessDefault(json.beginObject(), "surface", end.surface);
    if (end.isPoint())
        json.field("at", end.span.a);
    else
        json.field("span", std::array{end.span.a, end.span.b});
    endWithUnknown(json, end.unknown);
}

void writeMapPortal(JsonWriter& json, const Portal& portal) {
    json.beginObject().field("id", portal.id).field("kind", nameOf(portal.kind));
    writePortalEnd(json.key("from"), portal.from);
    writePortalEnd(json.key("to"), portal.to);
    writeUnlessDefault(json, "oneWay", portal.oneWay);
    writeIfSet(json, "width", portal.width);
    writeUnlessDefault(json, "lockedFor", portal.lockedFor);
    writeUnlessDefault(json, "animation", portal.animation);
    writeIfSet(json, "maxGap", portal.maxGap);
    writeIfSet(json, "duration", portal.duration);
    writeIfSet(json, "cost", portal.cost);
    endWithData(json, portal.data, portal.unknown);
}

JsonWriter beginFile(std::string_view signature, const std::vector<Terrain>& terrains) {
    JsonWriter json;
    json.beginObject(itemPerLine).field("format", signature).field("version", fileVersion);
    if (terrains != builtInTerrains())
        writeList(json, "terrains", terrains, writeTerrain);
    return json;
}

template <class MapOrObject>
void writeSurfacesAndPortals(JsonWriter& json, const MapOrObject& owner) {
    writeList(json, "surfaces", owner.surfaces,
              [&](JsonWriter& out, const Surface& surface) { writeSurface(out, surface, owner.terrains); });
    writeList(json, "portals", owner.portals, writeMapPortal);
}

template <class MapOrObject>
UnknownFields unknownBesideMarkers(const MapOrObject& owner) {
    return owner.markers.empty() ? owner.unknown : renameUnknownField("markers", owner.unknown);
}

} // namespace

void writeTerrain(JsonWriter& json, const Terrain& terrain) {
    json.beginObject().field("id", terrain.id).field("symbol", terrain.symbol).key("costs").beginObject();
    for (const ModeCost& entry : terrain.costs)
        json.field(entry.mode, entry.cost);
    json.end();
    if (!terrain.speeds.empty()) {
        json.key("speeds").beginObject();
        for (const ModeSpeed& entry : terrain.speeds)
            json.field(entry.mode, entry.factor);
        json.end();
    }
    writeUnlessDefault(json, "color", terrain.color);
    endWithData(json, terrain.data,
                terrain.speeds.empty() ? terrain.unknown : renameUnknownField("speeds", terrain.unknown));
}

std::string writeWwmap(const Map& map) {
    const Map defaults;
    JsonWriter json = beginFile(mapSignature, map.terrains);
    if (map.agentTypes != defaults.agentTypes)
        writeList(json, "agentTypes", map.agentTypes, writeAgentType);
    writeUnlessDefault(json, "maxSlope", map.maxSlope, defaults.maxSlope);
    writeUnlessDefault(json, "slopeTerrain", map.slopeTerrain, defaults.slopeTerrain);
    writeUnlessDefault(json, "stepHeight", map.stepHeight, defaults.stepHeight);
    writeSurfacesAndPortals(json, map);
    writeCrowdFields(json, map);
    writeList(json, "markers", map.markers, writeMarker);
    writeList(json, "backgrounds", map.backgrounds, writeBackground);
    writeList(json, "checks", map.checks, writeCheck);
    writeExchange(json, map);
    const UnknownFields unknown = unknownBesideMarkers(map);
    endWithData(json, map.data, map.backgrounds.empty() ? unknown : renameUnknownField("backgrounds", unknown));
    return json.text() + '\n';
}

std::string writeWwobj(const ObjectTemplate& object) {
    JsonWriter json = beginFile(objectSignature, object.terrains);
    writeSurfacesAndPortals(json, object);
    writeList(json, "markers", object.markers, writeMarker);
    endWithUnknown(json, unknownBesideMarkers(object));
    return json.text() + '\n';
}

} // namespace waywright::formats
