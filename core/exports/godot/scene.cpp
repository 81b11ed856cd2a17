#include "godot/scene.h"

#include <charconv>
#include <set>
#include <waywright/base/text.h>

#include "world/layout.h"

namespace waywright::exports {
namespace {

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
    SceneWriter(const Job& job, const Navmesh& navmesh, const Scene& scene)
        : job_(job), navmesh_(navmesh), scene_(scene), isNew_(scene.version == 4), isFlat_(scene.dimensions == 2),
          suffix_(std::to_string(scene.dimensions) + "D") {}

    std::string write(const Pace& pace) {
        // A game looks links up by their portals' ids, so those are given out first.
        std::vector<std::string> linkNames;
        linkNames.reserve(navmesh_.links.size());
        for (const Link& link : navmesh_.links)
            linkNames.push_back(link.portal == none ||
                                        (&link != navmesh_.links.data() && (&link - 1)->portal == link.portal)
                                    ? ""
                                    : childName(job_.map().portals[link.portal].id));
        const std::string root = isNew_ ? "Node" + suffix_ : isFlat_ ? "Navigation2D" : "Navigation";
        nodes_ = "[node name=" + godotString(plainName(job_.file.stem().string())) + " type=\"" + root + "\"]\n";
        for (const Region& region : scene_.regions) {
            pace.reach(static_cast<double>(resourceCount_) / static_cast<double>(scene_.regions.size()));
            addRegion(region);
        }
        for (std::size_t index = 0; index < linkNames.size(); ++index)
            addLink(navmesh_.links[index], scene_.linkEnds[index], linkNames[index]);
        return "[gd_scene load_steps=" + std::to_string(resourceCount_ + 1) + " format=" + (isNew_ ? "3" : "2") +
               "]\n\n" + resources_ + nodes_;
    }

private:
    /// Without the characters that node paths use.
    static std::string plainName(std::string name) {
        std::ranges::replace_if(
            name,
            [](unsigned char letter) {
                return letter < ' ' ||
                       std::string_view(".:@/\"%\\").find(static_cast<char>(letter)) != std::string_view::npos;
            },
            '_');
        return name.empty() ? "_" : name;
    }

    /// Unlike any before it.
    std::string childName(const std::string& wanted) {
        std::string name = plainName(wanted);
        while (!names_.insert(name).second)
            name += "_" + std::to_string(names_.size());
        return name;
    }

    /// Godot reads back the very same floats.
    void appendPoint(std::string& text, const Point& point) const {
        for (int axis = 0; axis < 3; axis += isFlat_ ? 2 : 1) {
            std::array<char, 64> digits{};
            const float value = point[axis] + 0.0F;
            text.append(axis > 0 ? ", " : "")
                .append(digits.data(),
                        std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed).ptr);
        }
    }

    void beginNode(const std::string& name, const std::string& type, const std::string& group = {}) {
        nodes_ += "\n[node name=" + godotString(name) + " type=\"" + type + R"(" parent=".")" +
                  (group.empty() ? "" : " groups=[" + godotString(group) + "]") + "]\n";
    }

    /// Returns its id.
    std::string addResource(const std::string& kind, const Region& region) {
        const std::string number = std::to_string(++resourceCount_);
        std::string id = isNew_ ? godotString(kind + "_" + number) : number;
        resources_ += "[sub_resource type=\"" + kind + "\" id=" + id + "]\nvertices = " + (isNew_ ? "Packed" : "Pool") +
                      "Vector" + std::to_string(scene_.dimensions) + "Array(";
        for (const VertexId& vertex : region.vertices)
            appendPoint(resources_.append(&vertex == region.vertices.data() ? "" : ", "), scene_.points[vertex]);
        resources_ += isNew_ && isFlat_ ? ")\npolygons = Array[PackedInt32Array]([" : ")\npolygons = [";
        auto corner = region.corners.begin();
        for (const PolyId poly : region.polys) {
            resources_.append(poly == region.polys.front() ? "" : ", ") +=
                isNew_ ? "PackedInt32Array(" : "PoolIntArray(";
            for (std::size_t index = 0; index < navmesh_.mesh.polys[poly].count; ++index)
                resources_.append(index == 0 ? "" : ", ") += std::to_string(*corner++);
            resources_ += ")";
        }
        resources_ += isNew_ && isFlat_ ? "])\n\n" : "]\n\n";
        return id;
    }

    void addRegion(const Region& region) {
        const std::string kind = isFlat_ ? "NavigationPolygon" : "NavigationMesh";
        const std::string id = addResource(kind, region);
        beginNode(childName(job_.map().surfaces[region.surface].id + "-" + job_.map().terrains[region.terrain].id),
                  isNew_ ? "NavigationRegion" + suffix_ : kind + "Instance");
        const char* const property =
            isNew_ ? (isFlat_ ? "navigation_polygon" : "navigation_mesh") : (isFlat_ ? "navpoly" : "navmesh");
        nodes_.append(property) += " = SubResource(" + id + ")\n";
        if (navmesh_.isDisabled[region.surface])
            nodes_ += "enabled = false\n";
        // Regions that meet share their edges. Godot's own connections would also lead through thin walls.
        if (isNew_)
            nodes_ += "use_edge_connections = false\ntravel_cost = " +
                      formatNumber(scene_.travelCost(job_, region.terrain), 6) + "\n";
    }

    void addLink(const Link& link, const std::array<Point, 2>& ends, const std::string& name) {
        const Portal* const portal = link.portal == none ? nullptr : &job_.map().portals[link.portal];
        beginNode(!name.empty() ? name : childName(portal ? portal->id : "underpass"), "NavigationLink" + suffix_,
                  portal ? "portal:" + portal->id : "");
        if (!link.enabled)
            nodes_ += "enabled = false\n";
        if (link.oneWay)
            nodes_ += "bidirectional = false\n";
        for (const std::size_t end : {0, 1}) {
            nodes_.append(end == 0 ? "start" : "end") += "_position = Vector" + std::to_string(scene_.dimensions) + "(";
            appendPoint(nodes_, ends[end]);
            nodes_ += ")\n";
        }
        if (portal && detail::isPriced(*portal)) {
            // Its length is paid for already, at the least cost that Godot's search allows for.
            const double rest = portal->cost.value_or(0) * scene_.costFactor * job_.scale -
                                distance(fromYUp(ends[0], 1), fromYUp(ends[1], 1));
            nodes_ += "enter_cost = " + formatNumber(std::max(rest, 0.0), 6) + "\n";
        } else {
            nodes_ += "travel_cost = " + formatNumber(std::max(scene_.costFactor, 1.0), 6) + "\n";
        }
        if (portal)
            nodes_ += "metadata/portal = " + godotString(portal->id) + "\n";
        if (portal && !portal->animation.empty())
            nodes_ += "metadata/animation = " + godotString(portal->animation) + "\n";
    }

    const Job& job_;
    const Navmesh& navmesh_;
    const Scene& scene_;
    bool isNew_;
    bool isFlat_;
    std::string suffix_;
    std::string resources_;
    int resourceCount_ = 0;
    std::string nodes_;
    std::set<std::string> names_;
};

} // namespace

std::string sceneText(const Job& job, const Navmesh& navmesh, const Scene& scene, const Pace& pace) {
    return SceneWriter(job, navmesh, scene).write(pace);
}

} // namespace waywright::exports
