#include <set>
#include <waywright/base/text.h>

#include "links.h"
#include "poly_mesh.h"
#include "world/layout.h"

namespace waywright::exports {
namespace {

/// Godot joins edges whose ends fall in the same squares of this side: a pixel in 2D. In 3D, version 4 has it as a
/// setting.
double mergeCellFor(int dimensions) {
    return dimensions == 2 ? 1 : 0.01;
}

std::string godotString(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text)
        quoted += letter == '"' || letter == '\\' ? std::string{'\\', letter}
                  : letter == '\n'                ? "\\n"
                                                  : std::string(1, letter);
    return quoted + '"';
}

class SceneWriter {
public:
    SceneWriter(Job& job, int version, int dimensions)
        : job_(job), isNew_(version == 4), dimensions_(dimensions), suffix_(std::to_string(dimensions) + "D") {}

    std::string write() {
        noteMeshLimits(job_, isNew_);
        const std::string oldRoot = dimensions_ == 2 ? "Navigation2D" : "Navigation";
        nodes_ = "[node name=" + godotString(nodeName(job_.name)) + " type=\"" + (isNew_ ? "Node" + suffix_ : oldRoot) +
                 "\"]\n";
        std::vector<std::string> disabled;
        for (const PolyMesh& mesh : polyMeshesOf(job_, {.weld = mergeCellFor(dimensions_) / job_.scale})) {
            for (const Region& region : regionsOf(mesh))
                addRegion(mesh.surface, region);
            if (isStacked(mesh.surface))
                disabled.push_back(job_.map().surfaces[mesh.surface].id);
        }
        if (!disabled.empty())
            job_.notes.push_back("Floors would overlap in 2D, so these start disabled: " + listOfIds(disabled) + ".");
        if (isNew_)
            for (const Link& link : linksOf(job_))
                addLink(link);
        else if (!job_.map().portals.empty())
            job_.notes.emplace_back("Godot 3 has no links, so portals are left out.");
        if (isNew_ && dimensions_ == 3)
            job_.notes.emplace_back("In the project's settings, set navigation/3d/default_cell_size and "
                                    "default_cell_height to 0.01, as the mesh has them.");
        if (isNew_)
            job_.notes.push_back("Turn off navigation/" + std::to_string(dimensions_) +
                                 "d/use_edge_connections, or Godot may join regions through thin walls.");
        return "[gd_scene load_steps=" + std::to_string(resourceCount_ + 1) + " format=" + (isNew_ ? "3" : "2") +
               "]\n\n" + resources_ + nodes_;
    }

private:
    bool isStacked(SurfaceIndex index) const {
        const Surface& surface = job_.map().surfaces[index];
        return dimensions_ == 2 && !surface.parent.empty() &&
               (surface.kind == SurfaceKind::Floor || isStacked(job_.world.findSurface(surface.parent).value_or(0)));
    }

    /// Without the characters that node paths use, and unlike any before it.
    std::string nodeName(std::string name) {
        std::ranges::replace_if(
            name,
            [](unsigned char letter) {
                return letter < ' ' ||
                       std::string_view(".:@/\"%\\").find(static_cast<char>(letter)) != std::string_view::npos;
            },
            '_');
        while (name.empty() || !names_.insert(name).second)
            name += "_" + std::to_string(names_.size());
        return name;
    }

    std::string coordinates(Vec3 point) const {
        const auto number = [&](double value) { return formatNumber(value * job_.scale, 5); };
        return number(point.x) + ", " + (dimensions_ == 3 ? number(point.z) + ", " : "") + number(point.y);
    }

    void beginNode(const std::string& name, const std::string& type) {
        nodes_ += "\n[node name=" + godotString(nodeName(name)) + " type=\"" + type + "\" parent=\".\"]\n";
    }

    void addRegion(SurfaceIndex surface, const Region& region) {
        const bool isFlat = dimensions_ == 2;
        const std::string kind = isFlat ? "NavigationPolygon" : "NavigationMesh";
        const std::string number = std::to_string(++resourceCount_);
        const std::string id = isNew_ ? godotString(kind + "_" + number) : number;
        resources_ += "[sub_resource type=\"" + kind + "\" id=" + id + "]\nvertices = " + (isNew_ ? "Packed" : "Pool") +
                      "Vector" + std::to_string(dimensions_) + "Array(";
        for (const Vec3& vertex : region.vertices)
            resources_.append(&vertex == region.vertices.data() ? "" : ", ") += coordinates(vertex);
        resources_ += isNew_ && isFlat ? ")\npolygons = Array[PackedInt32Array]([" : ")\npolygons = [";
        for (const auto& polygon : region.polygons) {
            resources_.append(&polygon == region.polygons.data() ? "" : ", ") +=
                isNew_ ? "PackedInt32Array(" : "PoolIntArray(";
            for (const std::uint32_t corner : polygon)
                resources_.append(corner == polygon.front() ? "" : ", ") += std::to_string(corner);
            resources_ += ")";
        }
        resources_ += !isNew_ ? "]\n\n" : isFlat ? "])\n\n" : "]\ncell_size = 0.01\ncell_height = 0.01\n\n";

        const Terrain& terrain = job_.map().terrains[region.terrain];
        beginNode(job_.map().surfaces[surface].id + "-" + terrain.id,
                  isNew_ ? "NavigationRegion" + suffix_ : kind + "Instance");
        const char* const property =
            isNew_ ? (isFlat ? "navigation_polygon" : "navigation_mesh") : (isFlat ? "navpoly" : "navmesh");
        nodes_.append(property) += " = SubResource(" + id + ")\n";
        if (isStacked(surface))
            nodes_ += "enabled = false\n";
        if (isNew_)
            nodes_ += "travel_cost = " + formatNumber(terrain.costFor(job_.type().modes), 6) + "\n";
    }

    void addLink(const Link& link) {
        const Portal& portal = job_.map().portals[link.portal];
        const std::string vector = "Vector" + std::to_string(dimensions_) + "(";
        beginNode(portal.id, "NavigationLink" + suffix_);
        if (isStacked(link.surfaces[0]) || isStacked(link.surfaces[1]))
            nodes_ += "enabled = false\n";
        if (portal.oneWay)
            nodes_ += "bidirectional = false\n";
        nodes_ += "start_position = " + vector + coordinates(link.ends[0]) + ")\nend_position = " + vector +
                  coordinates(link.ends[1]) + ")\n";
        if (detail::isPriced(portal))
            nodes_ += "enter_cost = " + formatNumber(portal.cost.value_or(0) * job_.scale, 6) + "\ntravel_cost = 0\n";
        nodes_ += "metadata/portal = " + godotString(portal.id) + "\n";
        if (!portal.animation.empty())
            nodes_ += "metadata/animation = " + godotString(portal.animation) + "\n";
    }

    Job& job_;
    bool isNew_;
    int dimensions_;
    std::string suffix_;
    std::string resources_;
    int resourceCount_ = 0;
    std::string nodes_;
    std::set<std::string> names_;
};

} // namespace

std::string writeGodot(Job& job, int version, int dimensions) {
    return SceneWriter(job, version, dimensions).write();
}

} // namespace waywright::exports
