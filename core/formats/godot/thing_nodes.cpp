#include "godot/scene.h"
#include "godot/syntax.h"

#include <waywright/base/text.h>

namespace waywright::exports {
namespace {

using formats::PlacedThing;

/// Writes one folder node, and a child node for each marker or other thing with game data.
class ThingWriter {
public:
    ThingWriter(const Job& job, const ErodedMesh& navmesh, const Scene& scene, const std::string& folder)
        : job_(job), navmesh_(navmesh), scene_(scene), folder_(folder), isGodot4_(scene.version == 4),
          is2D_(scene.dimensions == 2), text_(nodeHeading(folder, spatialType(), ".")) {}

    void add(const PlacedThing& thing) {
        const bool isMarker = thing.kind == "marker";
        const bool isArea = isMarker && !thing.area.empty();
        const std::string name = names_.claim(isMarker ? thing.name : thing.id);
        std::vector<std::string> groups = thing.data->tags;
        if (isMarker)
            groups.push_back("marker:" + std::string(thing.name));
        const std::string type = thing.surface.empty() ? "Node"
                                 : isArea              ? typeNamed("Area")
                                 : !isMarker           ? spatialType()
                                 : isGodot4_           ? typeNamed("Marker")
                                 : is2D_               ? "Position2D"
                                                       : "Position3D";
        text_ += nodeHeading(name, type, folder_, groups);
        Metadata metadata{{"kind", godotString(thing.kind)}, {"id", godotString(thing.id)}};
        if (isMarker)
            metadata.emplace_back("name", godotString(thing.name));
        if (!thing.surface.empty()) {
            addPose(job_.transform.pointOf(thing.position), "1, 0, 0, 0, 1, 0, 0, 0, 1");
            metadata.emplace_back("surface", godotString(thing.surface));
        }
        if (!isMarker && !thing.area.empty())
            metadata.emplace_back("area", cornersOf(thing));
        text_ += metadataLines(scene_.version, std::move(metadata), *thing.data);
        if (isArea)
            addCollision(thing, folder_ + "/" + name);
    }

    const std::string& text() const { return text_; }

private:
    std::string typeNamed(const std::string& stem) const { return stem + (is2D_ ? "2D" : isGodot4_ ? "3D" : ""); }
    std::string spatialType() const { return isGodot4_ || is2D_ ? typeNamed("Node") : "Spatial"; }

    /// `basis` is ignored in 2D.
    void addPose(const Point& position, const std::string& basis) {
        text_ += is2D_ ? "position = Vector2(" : "transform = " + typeNamed("Transform") + "(" + basis + ", ";
        appendGodotPoint(text_, position, scene_.dimensions);
        text_ += ")\n";
    }

    /// The area's 2D corners, relative to the thing's position.
    std::string cornersOf(const PlacedThing& thing) const {
        std::string text = isGodot4_ ? "PackedVector2Array(" : "PoolVector2Array(";
        const char* separator = "";
        for (const Vec2 corner : thing.area) {
            const Vec2 offset = job_.transform.plan().along(corner - thing.position.xy());
            appendGodotPoint(text += std::exchange(separator, ", "), yUp({offset.x, offset.y, 0}), 2);
        }
        return text + ")";
    }

    /// An area's height range: from its lowest ground to two cells above its highest, or to just under the floor above.
    std::pair<double, double> heightsOver(const PlacedThing& thing, SurfaceIndex index) const {
        constexpr int maxSteps = 32;
        const Surface& surface = job_.map().surfaces[index];
        const Transform toWorld = job_.world.toWorld(index);
        double low = thing.position.z;
        double high = low;
        const auto look = [&](Vec2 point) {
            const double height = job_.world.toWorld({index, toWorld.unapply(point)}).z;
            low = std::min(low, height);
            high = std::max(high, height);
        };
        const Box box = Box::around(thing.area);
        std::ranges::for_each(thing.area, look);
        for (int row = 0; !surface.heights.empty() && row <= maxSteps; ++row)
            for (int column = 0; column <= maxSteps; ++column)
                if (const Vec2 point = box.min + Vec2{box.size().x * column, box.size().y * row} / maxSteps;
                    contains(thing.area, point))
                    look(point);
        const double slack = 0.05 * job_.unit();
        double top = high + 2 * job_.map().world().cellSize;
        for (SurfaceIndex other = 0; other < job_.map().surfaces.size(); ++other)
            if (const Surface& floor = job_.map().surfaces[other]; floor.kind == SurfaceKind::Floor)
                if (const Transform above = job_.world.toWorld(other);
                    above.elevation() > high + 2 * slack && Box::around(above.apply(floor.border())).overlaps(box))
                    top = std::min(top, above.elevation() - slack);
        return {low - slack, top};
    }

    void addCollision(const PlacedThing& thing, const std::string& parent) {
        const SurfaceIndex surface = job_.world.findSurface(thing.surface).value_or(0);
        text_ += nodeHeading("Shape", typeNamed("CollisionPolygon"), parent);
        if (!is2D_) {
            // The polygon lies in its node's x and y, so the node is turned to lay it on the ground.
            const auto [low, top] = heightsOver(thing, surface);
            const double scale = job_.transform.heightScale();
            addPose(yUp({0, 0, ((low + top) / 2 - thing.position.z) * scale}), "1, 0, 0, 0, 0, -1, 0, 1, 0");
            text_ += "depth = " + formatNumber((top - low) * scale, 6) + "\n";
        }
        text_ += "polygon = " + cornersOf(thing) + "\n";
        if (navmesh_.isDisabled[surface])
            text_ += "disabled = true\n";
    }

    const Job& job_;
    const ErodedMesh& navmesh_;
    const Scene& scene_;
    std::string folder_;
    bool isGodot4_;
    bool is2D_;
    std::string text_;
    NodeNames names_;
};

} // namespace

std::string thingNodes(const Job& job, const ErodedMesh& navmesh, const Scene& scene, const std::string& folder,
                       std::span<const PlacedThing> things) {
    if (things.empty())
        return {};
    ThingWriter writer(job, navmesh, scene, folder);
    for (const PlacedThing& thing : things)
        writer.add(thing);
    return writer.text();
}

} // namespace waywright::exports
