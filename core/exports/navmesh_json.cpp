#include <map>
#include <waywright/base/text.h>
#include <waywright/formats/json_writer.h>
#include <waywright/formats/map_file.h>

#include "job.h"
#include "world/world_data.h"
#include "json/json_fields.h"

namespace waywright::exports {
namespace {

constexpr auto lineEach = JsonWriter::Layout::LineEach;

void writeMesh(JsonWriter& json, const HeightField& ground, const detail::NavMesh& mesh) {
    // A vertex on a cliff is listed once for each of its heights.
    std::map<std::pair<detail::VertexId, double>, std::size_t> vertexNumbers;
    std::vector<std::array<std::size_t, 3>> corners;
    std::vector<std::int64_t> triangleNumbers(mesh.triangles.size(), -1);
    json.key("vertices").beginArray(lineEach);
    for (detail::TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        if (!mesh.isGround(id))
            continue;
        triangleNumbers[id] = std::ssize(corners);
        corners.emplace_back();
        for (std::size_t index = 0; index < 3; ++index) {
            const detail::VertexId corner = mesh.triangles[id].corners[index];
            const Vec2 at = mesh.vertices[corner];
            const Vec2 inside = lerp(at, mesh.centroidOf(id), 1e-6);
            const double height = std::round(1e6 * ground.quarterOf(ground.cellUnder(inside), at).heightAt(at)) / 1e6;
            const auto [found, isNew] = vertexNumbers.try_emplace({corner, height}, vertexNumbers.size());
            if (isNew)
                json.value(std::array{at.x, at.y, height});
            corners.back()[index] = found->second;
        }
    }
    json.end().key("triangles").beginArray(lineEach);
    for (detail::TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        if (!mesh.isGround(id))
            continue;
        json.beginObject().field("corners", corners[triangleNumbers[id]]).key("neighbours").beginArray();
        for (const detail::Edge edge : detail::edgesOf(id))
            json.value(mesh.isOpen(edge) ? triangleNumbers[mesh.across(edge)] : -1);
        json.end().field("level", int{mesh.triangles[id].level}).field("group", mesh.reach().groupOf(id)).end();
    }
    json.end();
}

void writePortal(JsonWriter& json, const Portal& portal) {
    json.beginObject().field("id", portal.id).field("kind", nameOf(portal.kind));
    for (const auto& [name, end] : {std::pair("from", &portal.from), std::pair("to", &portal.to)})
        json.key(name)
            .beginObject()
            .field("surface", end->surface)
            .field("span", std::array{end->span.a, end->span.b})
            .end();
    json.field("oneWay", portal.oneWay).field("lockedFor", portal.lockedFor);
    formats::writeIfSet(json, "width", portal.width);
    formats::writeIfSet(json, "cost", portal.cost);
    formats::writeIfSet(json, "maxGap", portal.maxGap);
    formats::writeIfSet(json, "duration", portal.duration);
    formats::writeUnlessDefault(json, "animation", portal.animation);
    json.end();
}

} // namespace

std::string writeNavmeshJson(Job& job) {

    job.note("The mesh is the ground open to " + inQuotes(job.type().id) +
             ", up to the walls: an agent passes edges at least as long as its diameter.");
    noteLeftOutOfMesh(job, false);
    JsonWriter json;
    json.beginObject(lineEach).field("format", "waywright-navmesh").field("version", 1);
    json.field("agentType", job.type().id).field("radius", job.type().radius).key("surfaces").beginArray(lineEach);
    for (SurfaceIndex index = 0; index < job.map().surfaces.size(); ++index) {
        job.pace.reach(index / static_cast<double>(job.map().surfaces.size()));
        const Surface& surface = job.map().surfaces[index];
        const Transform toWorld = job.world.toWorld(index);
        json.beginObject(lineEach).field("id", surface.id).field("kind", nameOf(surface.kind));
        json.field("origin", toWorld.origin()).field("xAxis", toWorld.xAxis()).field("elevation", toWorld.elevation());
        writeMesh(json, HeightField(surface, job.map().maxSlope), *job.ground(index).mesh);
        json.end();
    }
    json.end().key("portals").beginArray(lineEach);
    for (const Portal& portal : job.map().portals)
        writePortal(json, portal);
    return json.end().end().text() + "\n";
}

} // namespace waywright::exports
