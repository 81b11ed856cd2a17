#include "export/things_json.h"
#include "registry.h"

#include <waywright/base/text.h>
#include <waywright/formats/json_fields.h>
#include <waywright/formats/json_writer.h>
#include <waywright/formats/map_file.h>

#include <map>

namespace waywright::exports {
namespace {

constexpr auto lineEach = JsonWriter::Layout::LineEach;

/// Maps a surface's coordinates to those in the file. The file gives a surface only a rotation and a translation, so a
/// non-uniform scale has to be applied to its vertices.
Affine scalingOf(const Job& job, SurfaceIndex surface) {
    const Vec3 scale = job.transform.frame().scale;
    const Vec2 xAxis = job.world.toWorld(surface).xAxis();
    const Affine turn = scale.x == scale.y ? Affine{} : Affine{{}, xAxis, perpendicular(xAxis)};
    return turn.inverse() * Affine::scaling(scale.x, scale.y) * turn;
}

void writeMesh(JsonWriter& json, const Job& job, SurfaceIndex surface) {
    const HeightField ground(job.map().surfaces[surface], job.map().maxSlope);
    const detail::NavMesh& mesh = *job.baked(surface).mesh;
    const Affine scaling = scalingOf(job, surface);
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
                json.value(std::array{scaling(at).x, scaling(at).y, height * job.transform.heightScale()});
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
        json.end().field("level", int{mesh.triangles[id].level}).field("group", mesh.connectivity().groupOf(id)).end();
    }
    json.end();
}

void writePortal(JsonWriter& json, const Job& job, const Portal& portal) {
    const auto writeScaled = [&](std::string_view name, std::optional<double> value, double scale) {
        if (value)
            json.field(name, *value * scale);
    };
    json.beginObject().field("id", portal.id).field("kind", nameOf(portal.kind));
    for (const auto& [name, end] : {std::pair("from", &portal.from), std::pair("to", &portal.to)})
        json.key(name)
            .beginObject()
            .field("surface", end->surface)
            .field("span",
                   scalingOf(job, job.world.findSurface(end->surface).value_or(0))(Polygon{end->span.a, end->span.b}))
            .end();
    json.field("oneWay", portal.oneWay).field("lockedFor", portal.lockedFor);
    writeScaled("width", portal.width, job.transform.minScale());
    writeScaled("cost", portal.cost, job.transform.meanScale());
    writeScaled("maxGap", portal.maxGap, job.transform.meanScale());
    formats::writeIfSet(json, "duration", portal.duration);
    formats::writeUnlessDefault(json, "animation", portal.animation);
    writeGameData(json, portal.data);
    json.end();
}

} // namespace

std::string writeNavmeshJson(Job& job) {
    job.note("The mesh is the ground open to " + inQuotes(job.type().id) +
             ", up to the walls: an agent passes edges at least as long as its diameter.");
    noteOmissions(job, false);
    JsonWriter json;
    json.beginObject(lineEach).field("format", "waywright-navmesh").field("version", 1);
    json.field("agentType", job.type().id).field("radius", job.type().radius * job.transform.minScale());
    json.key("surfaces").beginArray(lineEach);
    for (SurfaceIndex index = 0; index < job.map().surfaces.size(); ++index) {
        job.progress.report(index / static_cast<double>(job.map().surfaces.size()));
        const Surface& surface = job.map().surfaces[index];
        const Transform toWorld = job.world.toWorld(index);
        json.beginObject(lineEach).field("id", surface.id).field("kind", nameOf(surface.kind));
        const Vec3 origin = job.transform(toWorld.apply({}, 0));
        json.field("origin", origin.xy()).field("xAxis", toWorld.xAxis()).field("elevation", origin.z);
        writeGameData(json, surface.data);
        writeMesh(json, job, index);
        json.end();
    }
    json.end().key("portals").beginArray(lineEach);
    for (const Portal& portal : job.map().portals)
        writePortal(json, job, portal);
    writeFrameAndThings(json.end(), job, Axes::Map);
    return json.end().text() + "\n";
}

} // namespace waywright::exports
