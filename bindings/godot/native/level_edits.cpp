#include "level.h"

#include <algorithm>
#include <limits>

namespace waywright::godot {
namespace {

std::int32_t endOfRange(std::int32_t start, std::int32_t size) {
    using Limits = std::numeric_limits<std::int32_t>;
    return static_cast<std::int32_t>(
        std::clamp<std::int64_t>(std::int64_t{start} + size, Limits::min(), Limits::max()));
}

} // namespace

bool Level::edited(std::int32_t result) {
    if (!world_->isOpen() || !check(result))
        return false;
    ++world_->revision;
    return true;
}

std::map<std::string, Level::ShapeHome>& Level::shapes() {
    if (shapesListedAtLoad_ == world_->loads)
        return shapes_;
    shapesListedAtLoad_ = world_->loads;
    shapes_.clear();
    ww_surface_info surface;
    for (std::size_t index = 0; ww_world_surface(world_->get(), index, 0, &surface); ++index) {
        ww_shape_info shape;
        for (std::size_t item = 0; ww_world_shape(world_->get(), index, item, &shape); ++item)
            shapes_.emplace(shape.id, ShapeHome{surface.id, shape.terrain});
    }
    return shapes_;
}

bool Level::setShape(const std::string& id, Vector3 anchor, const Points& outline, const std::string& terrain) {
    const std::optional<std::string> surfaceId = world_->surfaceAt(anchor);
    const std::optional<ww_surface_info> surface = surfaceId ? world_->surfaceNamed(*surfaceId) : std::nullopt;
    if (!surface)
        return false;
    std::vector<ww_point> corners;
    for (const Vector3 point : outline) {
        const std::optional<ww_point> corner = world_->onSurface(*surface, point);
        if (!corner)
            return false;
        corners.push_back(*corner);
    }
    ww_world* const world = world_->get();
    const auto add = [&](const std::string& name) {
        return edited(ww_world_add_shape(world, surfaceId->c_str(), name.c_str(), terrain.c_str(), corners.data(),
                                         corners.size()));
    };
    const auto known = shapes().find(id);
    if (known != shapes_.end()) {
        const ShapeHome& home = known->second;
        if (home.surface == *surfaceId && home.terrain == terrain)
            return edited(ww_world_move_shape(world, surfaceId->c_str(), id.c_str(), corners.data(), corners.size()));
        // The old shape goes only once the new one has proved to be sound.
        const std::string trial = id + " (trial)";
        if (!add(trial) || !edited(ww_world_remove_shape(world, surfaceId->c_str(), trial.c_str())) || !removeShape(id))
            return false;
    }
    if (!add(id))
        return false;
    shapes_[id] = {*surfaceId, terrain};
    return true;
}

bool Level::removeShape(const std::string& id) {
    const auto known = shapes().find(id);
    if (known == shapes_.end())
        return refuse("there is no shape \"" + id + '"');
    if (!edited(ww_world_remove_shape(world_->get(), known->second.surface.c_str(), id.c_str())))
        return false;
    shapes_.erase(known);
    return true;
}

bool Level::paint(const std::string& surface, Rect2i cells, const std::string& terrain) {
    return edited(ww_world_paint(world_->get(), surface.c_str(), cells.x, cells.y, endOfRange(cells.x, cells.width),
                                 endOfRange(cells.y, cells.height), terrain.c_str()));
}

bool Level::addPortal(const std::string& id, Vector3 from, Vector3 to, bool isOneWay, double cost,
                      const std::string& animation) {
    if (!world_->isOpen())
        return false;
    const auto locate = [&](Vector3 point, ww_portal_end& end) {
        const std::optional<ww_place> place = world_->placeAt(point);
        ww_place local;
        if (!place || !check(ww_world_locate(world_->get(), &*place, world_->time, &local, nullptr)))
            return false;
        end = {local.surface, local.at, local.at};
        return true;
    };
    ww_portal portal{.id = id.c_str(),
                     .kind = WW_PORTAL_WALK,
                     .one_way = isOneWay,
                     .animation = animation.c_str(),
                     .cost = cost / world_->scale(),
                     .has_cost = 1};
    return locate(from, portal.from) && locate(to, portal.to) && edited(ww_world_add_portal(world_->get(), &portal));
}

bool Level::removePortal(const std::string& id) {
    return edited(ww_world_remove_portal(world_->get(), id.c_str()));
}

bool Level::setLocks(const std::string& portal, const Strings& ids) {
    return edited(ww_world_set_locks(world_->get(), portal.c_str(), pointersTo(ids).data(), ids.size()));
}

bool Level::setKeys(const std::string& holder, const Strings& portals) {
    return edited(ww_world_set_keys(world_->get(), holder.c_str(), pointersTo(portals).data(), portals.size()));
}

bool Level::addAgentId(const std::string& id, const std::string& type) {
    return edited(ww_world_add_agent(world_->get(), id.c_str(), type.c_str()));
}

bool Level::removeAgentId(const std::string& id) {
    return edited(ww_world_remove_agent(world_->get(), id.c_str()));
}

bool Level::addAgentType(const std::string& id, double radius, double speed, const Strings& modes) {
    return world_->isOpen() &&
           edited(ww_world_add_agent_type(world_->get(), id.c_str(), radius / world_->scale(), speed / world_->scale(),
                                          pointersTo(modes).data(), modes.size()));
}

std::optional<Level::Pose> Level::poseOn(const std::string& parent, Vector3 position) const {
    const std::optional<ww_surface_info> surface = world_->surfaceNamed(parent);
    const std::optional<ww_point> at = surface ? world_->onSurface(*surface, position) : std::nullopt;
    if (!surface || !at)
        return std::nullopt;
    const ww_vec3 local = world_->toLocal(position);
    return Pose{*at, (world_->is2d ? local.z - surface->origin.z : local.y - surface->origin.y) / world_->heightScale};
}

bool Level::moveObject(const std::string& id, Vector3 position, double degrees) {
    const std::optional<ww_surface_info> object = world_->surfaceNamed(id);
    if (object && object->kind != WW_SURFACE_OBJECT)
        return refuse('"' + id + "\" is not an object");
    const std::optional<Pose> pose = object ? poseOn(object->parent, position) : std::nullopt;
    return pose && edited(ww_world_set_pose(world_->get(), id.c_str(), pose->position, degrees, pose->elevation));
}

std::string Level::placeCopy(Level* source, const std::string& id, Vector3 position, double degrees) {
    if (!source) {
        refuse("the source must be a WaywrightLevel");
        return {};
    }
    const std::optional<std::string> parent = source->world_->isOpen() ? world_->surfaceAt(position) : std::nullopt;
    const std::optional<Pose> pose = parent ? poseOn(*parent, position) : std::nullopt;
    if (!parent || !pose)
        return {};
    const char* const copy = ww_world_place_copy(world_->get(), source->world_->get(), id.c_str(), parent->c_str(),
                                                 pose->position, degrees, pose->elevation);
    shapesListedAtLoad_.reset();
    return edited(copy != nullptr) && copy ? copy : "";
}

bool Level::removeSurface(const std::string& id) {
    shapesListedAtLoad_.reset();
    return edited(ww_world_remove_surface(world_->get(), id.c_str()));
}

bool Level::settle() {
    return edited(ww_world_settle(world_->get()));
}

} // namespace waywright::godot
