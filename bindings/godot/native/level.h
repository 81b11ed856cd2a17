#pragma once

#include "navmesh.h"
#include "placed_world.h"

#include <map>

namespace waywright::godot {

/// An open navmesh and its edits. Points and lengths are global. A call that fails pushes an error and changes nothing.
class Level {
public:
    static constexpr const char* className = "WaywrightLevel";
    static void bind();

    const std::shared_ptr<PlacedWorld>& world() const { return world_; }

    /// Returns why it cannot, or nothing, and pushes no error. Crowds and queries keep the previous navmesh.
    std::string open(Navmesh* navmesh, bool is2d, double scale);
    bool isOpen() const { return world_->handle != nullptr; }
    bool setTransform(const Transform3D& transform) { return world_->setTransform(transform); }
    std::int64_t revision() const { return world_->revision; }
    double scale() const { return world_->isOpen() ? world_->scale() : 0; }

    Strings agentTypes() const;
    Strings terrains() const;
    std::vector<Dictionary> portals() const;
    std::vector<Dictionary> markers(const std::string& name, const std::string& tag) const;
    Strings markersAt(Vector3 point) const;
    /// The triangles of either the objects, which may move, or the other surfaces. They are in local space.
    Dictionary mesh(const std::string& agentType, bool ofObjects) const;

    /// Adds the shape to the surface under `anchor`, or moves it there.
    bool setShape(const std::string& id, Vector3 anchor, const Points& outline, const std::string& terrain);
    bool removeShape(const std::string& id);
    bool paint(const std::string& surface, Rect2i cells, const std::string& terrain);
    bool addPortal(const std::string& id, Vector3 from, Vector3 to, bool isOneWay, double cost,
                   const std::string& animation);
    bool removePortal(const std::string& id);
    bool setLocks(const std::string& portal, const Strings& ids);
    bool setKeys(const std::string& holder, const Strings& portals);
    bool addAgentId(const std::string& id, const std::string& type);
    bool removeAgentId(const std::string& id);
    bool addAgentType(const std::string& id, double radius, double speed, const Strings& modes);
    bool moveObject(const std::string& id, Vector3 position, double degrees);
    std::string placeCopy(Level* source, const std::string& id, Vector3 position, double degrees);
    bool removeSurface(const std::string& id);
    bool settle();

private:
    struct ShapeHome {
        std::string surface;
        std::string terrain;
    };
    struct Pose {
        ww_point position;
        double elevation;
    };

    /// Takes what an edit of the C API returned.
    bool edited(std::int32_t result);
    std::map<std::string, ShapeHome>& shapes();
    std::optional<Pose> poseOn(const std::string& parent, Vector3 position) const;

    std::shared_ptr<PlacedWorld> world_ = std::make_shared<PlacedWorld>();
    std::map<std::string, ShapeHome> shapes_;
    std::optional<std::int64_t> shapesListedAtLoad_;
};

} // namespace waywright::godot
