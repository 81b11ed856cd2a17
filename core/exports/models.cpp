#include <sstream>
#include <tiny_gltf.h>
#include <waywright/base/text.h>
#include <waywright/draw/color.h>

#include "poly_mesh.h"
#include "refusal.h"

namespace waywright::exports {
namespace {

void noteModelLimits(Job& job) {
    noteMeshLimits(job, false);
    if (!job.map().portals.empty())
        job.notes.emplace_back("Portals are left out.");
}

/// They face up.
std::vector<std::uint32_t> trianglesOf(const Region& region) {
    std::vector<std::uint32_t> corners;
    for (const auto& polygon : region.polygons)
        for (std::size_t index = 2; index < polygon.size(); ++index)
            corners.insert(corners.end(), {polygon[0], polygon[index], polygon[index - 1]});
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

tinygltf::Primitive addPrimitive(tinygltf::Model& model, const Region& region, double scale) {
    tinygltf::Primitive primitive;
    primitive.mode = TINYGLTF_MODE_TRIANGLES;
    primitive.material = region.terrain;
    primitive.indices = static_cast<int>(model.accessors.size());
    primitive.attributes["POSITION"] = primitive.indices + 1;
    tinygltf::Accessor& corners = addAccessor(model, trianglesOf(region), TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
    corners.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    corners.type = TINYGLTF_TYPE_SCALAR;
    std::vector<std::array<float, 3>> points(region.vertices.size());
    std::ranges::transform(region.vertices, points.begin(), [&](Vec3 vertex) { return yUp(vertex, scale); });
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

/// A name in an OBJ file ends at white space, and a backslash joins lines.
std::string objName(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter <= ' ' || letter == '#' || letter == '\\'; }, '_');
    return name;
}

} // namespace

std::string writeGlb(Job& job) {
    noteModelLimits(job);
    tinygltf::Model model;
    model.asset.generator = "Waywright";
    model.buffers.resize(1);
    model.scenes.resize(1);
    model.defaultScene = 0;
    for (const Terrain& terrain : job.map().terrains) {
        const draw::Color color = draw::terrainColor(terrain);
        const auto linear = [](int level) { return std::pow(level / 255.0, 2.2); };
        tinygltf::Material& material = model.materials.emplace_back();
        material.name = terrain.id;
        material.pbrMetallicRoughness.baseColorFactor = {linear(color.red), linear(color.green), linear(color.blue), 1};
        material.pbrMetallicRoughness.metallicFactor = 0;
    }
    for (const PolyMesh& mesh : polyMeshesOf(job)) {
        tinygltf::Node& node = model.nodes.emplace_back();
        node.mesh = static_cast<int>(model.meshes.size());
        model.meshes.emplace_back().name = node.name = job.map().surfaces[mesh.surface].id;
        model.scenes.front().nodes.push_back(node.mesh);
        for (const Region& region : regionsOf(mesh))
            model.meshes.back().primitives.push_back(addPrimitive(model, region, job.scale));
    }
    std::ostringstream bytes;
    if (!tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, bytes, false, true))
        formats::refuse({}, "cannot make the glTF file");
    return bytes.str();
}

std::string writeObj(Job& job) {
    noteModelLimits(job);
    std::string text = "# A navigation mesh from Waywright, with y up. Each object is a surface and a terrain.\n";
    std::size_t first = 1;
    for (const PolyMesh& mesh : polyMeshesOf(job))
        for (const Region& region : regionsOf(mesh)) {
            text += "o " + objName(job.map().surfaces[mesh.surface].id + "-" + job.map().terrains[region.terrain].id) +
                    "\n";
            for (const Vec3& vertex : region.vertices) {
                text += "v";
                for (const float coordinate : yUp(vertex, job.scale))
                    appendNumber(text += ' ', coordinate, 6);
                text += '\n';
            }
            const std::vector<std::uint32_t> corners = trianglesOf(region);
            for (std::size_t index = 0; index < corners.size(); ++index)
                text.append(index % 3 == 0 ? "f " : "").append(std::to_string(first + corners[index])) +=
                    index % 3 == 2 ? '\n' : ' ';
            first += region.vertices.size();
        }
    return text;
}

} // namespace waywright::exports
