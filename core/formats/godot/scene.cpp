#include "godot/scene.h"

#include "godot/syntax.h"

#include <waywright/base/text.h>

namespace waywright::exports {
namespace {

/// Merges the tags and properties of both. Where a property is in both, the second's value wins.
GameData combined(const GameData& first, GameData second) {
    const GameData own = second;
    for (const std::string& tag : first.tags)
        if (!own.hasTag(tag))
            second.tags.push_back(tag);
    for (const CustomProperty& property : first.properties)
        if (!own.find(property.name))
            second.properties.push_back(property);
    return second;
}

/// Writes the .tscn text: a navigation region for each Region, a node for each link, and then the markers and things.
class SceneWriter {
public:
    SceneWriter(const Job& job, const ErodedMesh& navmesh, const Scene& scene)
        : job_(job), navmesh_(navmesh), scene_(scene), isGodot4_(scene.version == 4), is2D_(scene.dimensions == 2),
          suffix_(std::to_string(scene.dimensions) + "D") {}

    std::string write(const ProgressRange& progress) {
        const std::vector<formats::PlacedThing> markers = formats::placedMarkers(job_.world);
        const std::vector<formats::PlacedThing> things = formats::thingsWithData(job_.world);
        // A game looks up these folders, and links by their portals' ids, so those names are given out first.
        const std::string markerFolder = markers.empty() ? "" : names_.claim("Markers");
        const std::string thingFolder = things.empty() ? "" : names_.claim("Things");
        std::vector<std::string> linkNames(navmesh_.links.size());
        for (std::uint32_t index = 0, previous = none; index < linkNames.size(); ++index)
            if (const std::uint32_t portal = navmesh_.links[index].portal;
                std::exchange(previous, portal) != portal && portal != none)
                linkNames[index] = names_.claim(job_.map().portals[portal].id);
        const std::string root = isGodot4_ ? "Node" + suffix_ : is2D_ ? "Navigation2D" : "Navigation";
        nodes_ = nodeHeading(NodeNames().claim(job_.file.stem().string()), root, {}, job_.map().data.tags).substr(1) +
                 metadataLines(scene_.version, {}, job_.map().data);
        for (const Region& region : scene_.regions) {
            progress.report(static_cast<double>(resourceCount_) / static_cast<double>(scene_.regions.size()));
            addRegion(region);
        }
        for (std::size_t index = 0; index < linkNames.size(); ++index)
            addLink(navmesh_.links[index], scene_.linkEnds[index], linkNames[index]);
        nodes_ += thingNodes(job_, navmesh_, scene_, markerFolder, markers);
        nodes_ += thingNodes(job_, navmesh_, scene_, thingFolder, things);
        return "[gd_scene load_steps=" + std::to_string(resourceCount_ + 1) + " format=" + (isGodot4_ ? "3" : "2") +
               "]\n\n" + resources_ + nodes_;
    }

private:
    /// Adds the region's mesh as a sub-resource, and returns its id.
    std::string addResource(const std::string& kind, const Region& region) {
        const std::string number = std::to_string(++resourceCount_);
        std::string id = isGodot4_ ? godotString(kind + "_" + number) : number;
        resources_ += "[sub_resource type=\"" + kind + "\" id=" + id +
                      "]\nvertices = " + (isGodot4_ ? "Packed" : "Pool") + "Vector" +
                      std::to_string(scene_.dimensions) + "Array(";
        for (const VertexId& vertex : region.vertices)
            appendGodotPoint(resources_.append(&vertex == region.vertices.data() ? "" : ", "), scene_.points[vertex],
                             scene_.dimensions);
        resources_ += isGodot4_ && is2D_ ? ")\npolygons = Array[PackedInt32Array]([" : ")\npolygons = [";
        auto corner = region.corners.begin();
        for (const PolyId poly : region.polys) {
            resources_.append(poly == region.polys.front() ? "" : ", ") +=
                isGodot4_ ? "PackedInt32Array(" : "PoolIntArray(";
            for (std::size_t index = 0; index < navmesh_.mesh.polys[poly].count; ++index)
                resources_.append(index == 0 ? "" : ", ") += std::to_string(*corner++);
            resources_ += ")";
        }
        resources_ += isGodot4_ && is2D_ ? "])\n\n" : "]\n\n";
        return id;
    }

    void addRegion(const Region& region) {
        const std::string kind = is2D_ ? "NavigationPolygon" : "NavigationMesh";
        const std::string id = addResource(kind, region);
        const Surface& surface = job_.map().surfaces[region.surface];
        const Terrain& terrain = job_.map().terrains[region.terrain];
        const GameData data = combined(surface.data, terrain.data);
        nodes_ += nodeHeading(names_.claim(surface.id + "-" + terrain.id),
                              isGodot4_ ? "NavigationRegion" + suffix_ : kind + "Instance", ".", data.tags);
        const char* const property =
            isGodot4_ ? (is2D_ ? "navigation_polygon" : "navigation_mesh") : (is2D_ ? "navpoly" : "navmesh");
        nodes_.append(property) += " = SubResource(" + id + ")\n";
        if (navmesh_.isDisabled[region.surface])
            nodes_ += "enabled = false\n";
        // Regions that meet share their edges. Godot's own connections would also lead through thin walls.
        if (isGodot4_)
            nodes_ += "use_edge_connections = false\ntravel_cost = " +
                      formatNumber(scene_.travelCost(job_, region.terrain), 6) + "\n";
        nodes_ += metadataLines(scene_.version, {}, data);
    }

    void addLink(const Link& link, const std::array<Point, 2>& ends, const std::string& name) {
        const Portal* const portal = link.portal == none ? nullptr : &job_.map().portals[link.portal];
        const GameData data = portal ? combined(portal->data, {{"portal:" + portal->id}}) : GameData{};
        nodes_ += nodeHeading(!name.empty() ? name : names_.claim(portal ? portal->id : "underpass"),
                              "NavigationLink" + suffix_, ".", data.tags);
        if (!link.enabled)
            nodes_ += "enabled = false\n";
        if (link.oneWay)
            nodes_ += "bidirectional = false\n";
        for (const std::size_t end : {0, 1}) {
            nodes_.append(end == 0 ? "start" : "end") += "_position = Vector" + std::to_string(scene_.dimensions) + "(";
            appendGodotPoint(nodes_, ends[end], scene_.dimensions);
            nodes_ += ")\n";
        }
        if (portal && detail::isPriced(*portal)) {
            // Godot already charges the link's length at a travel cost of 1, so only the rest is an entry cost.
            const double rest = portal->cost.value_or(0) * scene_.costFactor * job_.transform.meanScale() -
                                distance(fromYUp(ends[0]), fromYUp(ends[1]));
            nodes_ += "enter_cost = " + formatNumber(std::max(rest, 0.0), 6) + "\n";
        } else {
            nodes_ += "travel_cost = " + formatNumber(std::max(scene_.costFactor, 1.0), 6) + "\n";
        }
        Metadata metadata;
        if (portal)
            metadata.emplace_back("portal", godotString(portal->id));
        if (portal && !portal->animation.empty())
            metadata.emplace_back("animation", godotString(portal->animation));
        nodes_ += metadataLines(scene_.version, std::move(metadata), data);
    }

    const Job& job_;
    const ErodedMesh& navmesh_;
    const Scene& scene_;
    bool isGodot4_;
    bool is2D_;
    std::string suffix_;
    std::string resources_;
    int resourceCount_ = 0;
    std::string nodes_;
    NodeNames names_;
};

} // namespace

std::string sceneText(const Job& job, const ErodedMesh& navmesh, const Scene& scene, const ProgressRange& progress) {
    return SceneWriter(job, navmesh, scene).write(progress);
}

} // namespace waywright::exports
