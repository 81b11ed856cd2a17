#include "export/things_json.h"
#include "export/verification.h"
#include "registry.h"

#include <waywright/base/bytes.h>
#include <waywright/base/text.h>
#include <waywright/map/color.h>

#include <nlohmann/json.hpp>
#include <tiny_gltf.h>

#include <sstream>

namespace waywright::exports {
namespace {

/// A navmesh as a 3D model. An engine recovers its adjacency by welding equal vertices.
struct NavModel {
    ErodedMesh navmesh;
    std::vector<Region> regions;
    std::vector<Point> points;
};

NavModel navModelOf(Job& job) {
    constexpr float lastDecimal = 1e-6F;
    noteMeshLimits(job, false);
    const NavmeshSettings settings{.hasLinks = false};
    NavModel model{buildNavmesh(job, settings, job.progress.part(0, 0.75))};
    const PolyMesh& mesh = model.navmesh.mesh;
    model.regions = regionsOf(mesh);
    for (const Vec3& vertex : mesh.vertices)
        model.points.push_back(job.transform.pointOf(vertex));
    reportNavmesh(job, model.navmesh, settings);
    verifyConnectivity(job, model.navmesh, {weldByCells(mesh, model.regions, model.points, lastDecimal)},
                       job.progress.part(0.8, 0.9));
    return model;
}

/// Returns the vertex indices of the region's triangles, wound to face up.
std::vector<std::uint32_t> trianglesOf(const PolyMesh& mesh, const Region& region) {
    std::vector<std::uint32_t> corners;
    HalfEdgeMesh faces;
    for (const VertexId vertex : region.vertices)
        faces.addPoint(mesh.vertices[vertex].xy());
    std::span rest(region.corners);
    for (const PolyId poly : region.polys) {
        triangulate(faces, faces.addFace(rest.first(mesh.polys[poly].count), {}));
        rest = rest.subspan(mesh.polys[poly].count);
    }
    for (const HalfEdge face : faces.faces())
        corners.insert(corners.end(), {faces.tail(face), faces.tail(faces.previous(face)), faces.head(face)});
    return corners;
}

/// Adds the items to the model's one buffer, and an accessor for them.
template <class T>
tinygltf::Accessor& addAccessor(tinygltf::Model& model, const std::vector<T>& items, int target) {
    std::vector<unsigned char>& data = model.buffers.front().data;
    tinygltf::BufferView& view = model.bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = items.size() * sizeof(T);
    view.target = target;
    const auto* const bytes = reinterpret_cast<const unsigned char*>(items.data());
    data.insert(data.end(), bytes, bytes + view.byteLength);
    tinygltf::Accessor& accessor = model.accessors.emplace_back();
    accessor.bufferView = static_cast<int>(model.bufferViews.size()) - 1;
    accessor.count = items.size();
    return accessor;
}

tinygltf::Primitive addPrimitive(tinygltf::Model& model, const NavModel& source, const Region& region) {
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.material = region.terrain;
    primitive.indices = static_cast<int>(model.accessors.size());
    primitive.attributes["POSITION"] = primitive.indices + 1;
    tinygltf::Accessor& corners =
        addAccessor(model, trianglesOf(source.navmesh.mesh, region), TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    corners.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    corners.type = TINYGLTF_TYPE_SCALAR;
    std::vector<Point> points(region.vertices.size());
    std::ranges::transform(region.vertices, points.begin(), [&](VertexId vertex) { return source.points[vertex]; });
    tinygltf::Accessor& positions = addAccessor(model, points, TINYGLTF_TARGET_ARRAY_BUFFER);
    positions.componentType = TINYGLTF_COMPONENT_TYPE_FLOAT;
    positions.type = TINYGLTF_TYPE_VEC3;
    for (int axis = 0; axis < 3; ++axis) {
        const auto range = std::ranges::minmax(points, {}, [&](const auto& point) { return point[axis]; });
        positions.minValues.push_back(range.min[axis]);
        positions.maxValues.push_back(range.max[axis]);
    }
    return primitive;
}

/// Adds a node for each marker and each other thing with game data, which its "extras" describe.
void addThingNodes(const Job& job, nlohmann::json& model) {
    const auto parsed = [](const JsonWriter& json) { return nlohmann::json::parse(json.text(), nullptr, false); };
    const auto setExtras = [&](nlohmann::json& owner, const GameData& data) {
        JsonWriter json;
        writeGameData(json.beginObject(), data);
        if (!data.empty())
            owner["extras"] = parsed(json.end());
    };
    nlohmann::json& scene = model["scenes"][0];
    setExtras(scene, job.map().data);
    for (std::size_t terrain = 0; terrain < job.map().terrains.size(); ++terrain)
        setExtras(model["materials"][terrain], job.map().terrains[terrain].data);
    for (const auto& things : {formats::placedMarkers(job.world), formats::thingsWithData(job.world)})
        for (const formats::PlacedThing& thing : things) {
            JsonWriter json;
            json.beginObject().field("name", thing.name.empty() ? thing.id : thing.name);
            if (!thing.surface.empty())
                json.field("translation", job.transform.pointOf(thing.position));
            writeThing(json.key("extras"), job, thing, Axes::YUp);
            scene["nodes"].push_back(model["nodes"].size());
            model["nodes"].push_back(parsed(json.end()));
            if (model["nodes"].back().is_discarded())
                formats::refuse({}, "the text of " + inQuotes(thing.id) + " is not UTF-8");
        }
}

/// TinyGLTF's own extras would lose long integers, nulls and empty lists, so this rewrites the file's JSON chunk.
std::string withThings(const Job& job, std::string_view file) {
    detail::ByteReader in(file);
    const std::string_view signature = in.raw(8);
    in.raw(4);
    const auto oldSize = in.word<std::uint32_t>();
    const std::string_view chunkType = in.raw(4);
    nlohmann::json model = nlohmann::json::parse(in.raw(oldSize));
    addThingNodes(job, model);
    std::string text = model.dump();
    text.append((4 - text.size() % 4) % 4, ' ');
    detail::ByteWriter out;
    out.raw(signature);
    out.word(static_cast<std::uint32_t>(file.size() - oldSize + text.size()));
    out.word(static_cast<std::uint32_t>(text.size()));
    for (const std::string_view part : {chunkType, std::string_view(text), in.raw(in.left())})
        out.raw(part);
    return out.bytes();
}

/// A name in an OBJ file ends at white space, and a backslash joins lines.
std::string objName(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter <= ' ' || letter == '#' || letter == '\\'; }, '_');
    return name;
}

} // namespace

std::string writeGlb(Job& job) {
    const NavModel source = navModelOf(job);
    tinygltf::Model model;
    model.asset.generator = "Waywright";
    model.buffers.resize(1);
    model.scenes.resize(1);
    model.defaultScene = 0;
    for (const Terrain& terrain : job.map().terrains) {
        const Color color = terrainColor(terrain);
        const auto linear = [](int level) { return std::pow(level / 255.0, 2.2); };
        tinygltf::Material& material = model.materials.emplace_back();
        material.name = terrain.id;
        material.pbrMetallicRoughness.baseColorFactor = {linear(color.red), linear(color.green), linear(color.blue), 1};
        material.pbrMetallicRoughness.metallicFactor = 0;
    }
    SurfaceIndex surface = none;
    for (const Region& region : source.regions) {
        if (std::exchange(surface, region.surface) != region.surface) {
            tinygltf::Node& node = model.nodes.emplace_back();
            node.mesh = static_cast<int>(model.meshes.size());
            model.meshes.emplace_back().name = node.name = job.map().surfaces[surface].id;
            model.scenes.front().nodes.push_back(node.mesh);
        }
        model.meshes.back().primitives.push_back(addPrimitive(model, source, region));
    }
    std::ostringstream bytes;
    if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, bytes, false, true))
        formats::refuse({}, "cannot make the glTF file");
    return withThings(job, bytes.str());
}

std::string writeObj(Job& job) {
    const NavModel source = navModelOf(job);
    if (!job.map().markers.empty() || formats::hasGameData(job.map()))
        job.note("Markers, tags and properties are left out. glTF holds them.");
    std::string text = "# A navigation mesh from Waywright, with y up. Each object is a surface and a terrain.\n";
    std::size_t first = 1;
    for (const Region& region : source.regions) {
        text +=
            "o " + objName(job.map().surfaces[region.surface].id + "-" + job.map().terrains[region.terrain].id) + "\n";
        for (const VertexId vertex : region.vertices) {
            text += "v";
            for (const float coordinate : source.points[vertex])
                appendNumber(text += ' ', coordinate, 6);
            text += '\n';
        }
        const std::vector<std::uint32_t> corners = trianglesOf(source.navmesh.mesh, region);
        for (std::size_t index = 0; index < corners.size(); ++index)
            text.append(index % 3 == 0 ? "f " : "").append(std::to_string(first + corners[index])) +=
                index % 3 == 2 ? '\n' : ' ';
        first += region.vertices.size();
    }
    return text;
}

} // namespace waywright::exports
