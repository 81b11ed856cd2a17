#include "query.h"

#include "binding/class_binding.h"

namespace waywright::godot {

void Query::bind() {
    ClassBinding binding = ClassBinding::of<Query>();
    binding.method<&Query::setLevel>("set_level", "level");
    binding.method<&Query::setAgent>("set_agent", "agent_type", "radius");
    binding.method<&Query::setTerrainCost>("set_terrain_cost", "terrain", "cost");
    binding.method<&Query::clearTerrainCosts>("clear_terrain_costs");
    binding.method<&Query::findPath>("find_path", "from", "to");
    binding.method<&Query::closestPoint>("get_closest_point", "point");
    binding.method<&Query::randomPoint>("get_random_point", "seed");
    binding.method<&Query::raycast>("raycast", "from", "to");
    binding.method<&Query::slide>("slide", "from", "to");
    binding.method<&Query::terrainAt>("get_terrain_at", "point");
    binding.method<&Query::fitsAt>("fits_at", "point");
}

bool Query::setLevel(Level* level) {
    if (!level)
        return refuse("the level must be a WaywrightLevel");
    world_ = level->world();
    return true;
}

void Query::setAgent(const std::string& id, double radius) {
    agent_ = id;
    radius_ = radius;
}

std::optional<ww_traveller> Query::prepare() {
    std::vector<ww_terrain_cost> costs;
    costs.reserve(costs_.size());
    for (const auto& [terrain, cost] : costs_)
        costs.push_back({terrain.c_str(), cost});
    if (!world_->isOpen() || !check(ww_navigator_set_costs(navigator_.get(), costs.data(), costs.size())))
        return std::nullopt;
    return ww_traveller{agent_.c_str(), radius_ / world_->scale(), radius_ != 0};
}

Dictionary Query::findPath(Vector3 from, Vector3 to) {
    const std::optional<ww_traveller> who = prepare();
    if (!who)
        return {};
    const std::optional<ww_place> start = world_->roomNear(navigator_.get(), *who, from, anyDistance);
    const std::optional<ww_place> goal = start ? world_->goalNear(navigator_.get(), *who, to) : std::nullopt;
    if (!start || !goal)
        return {};
    const ww_query query{.size = sizeof query, .from = *start, .to = *goal, .who = *who, .time = world_->time};
    const ww_path* const path = ww_find_path(navigator_.get(), world_->get(), &query);
    return check(path) ? describe(path) : Dictionary{};
}

Dictionary Query::describe(const ww_path* path) const {
    const std::size_t count = ww_path_points(path, world_->get(), world_->time, nullptr, nullptr, 0);
    std::vector<ww_vec3> local(count);
    std::vector<std::int32_t> legs(count);
    ww_path_points(path, world_->get(), world_->time, local.data(), legs.data(), count);
    Points points;
    std::vector<Dictionary> links;
    for (std::size_t index = 0; index < count; ++index) {
        points.push_back(world_->toGlobal(local[index]));
        if (ww_leg leg; index + 1 < count && legs[index + 1] != legs[index] && ww_path_leg(path, legs[index], &leg)) {
            Dictionary& link = links.emplace_back();
            link.set("index", static_cast<std::int64_t>(index));
            link.set("portal", std::string(leg.portal));
            link.set("animation", std::string(leg.animation));
        }
    }
    ww_reason reason;
    Dictionary result;
    result.set("points", points);
    result.set("links", links);
    result.set("reached", ww_path_status(path) == WW_PATH_FOUND);
    result.set("reason", std::string(ww_path_reason(path, &reason) ? reason.message : ""));
    result.set("cost", ww_path_cost(path) * world_->scale());
    return result;
}

Vector3 Query::closestPoint(Vector3 point) {
    const std::optional<ww_traveller> who = prepare();
    const std::optional<ww_place> place =
        who ? world_->roomNear(navigator_.get(), *who, point, anyDistance) : std::nullopt;
    ww_vec3 local;
    return place && check(ww_world_from_place(world_->get(), &*place, world_->time, &local)) ? world_->toGlobal(local)
                                                                                             : point;
}

Vector3 Query::randomPoint(std::int64_t seed) {
    const std::optional<ww_traveller> who = prepare();
    ww_ground ground;
    return who && check(ww_random_ground(navigator_.get(), world_->get(), &*who, seed, world_->time, &ground))
               ? world_->toGlobal(ground.point)
               : Vector3{};
}

Dictionary Query::raycast(Vector3 from, Vector3 to) {
    const std::optional<ww_traveller> who = prepare();
    const std::optional<ww_place> start = who ? world_->placeAt(from) : std::nullopt;
    const std::optional<ww_place> end = start ? world_->placeAt(to) : std::nullopt;
    Dictionary result;
    ww_hit hit;
    if (who && start && end &&
        check(ww_sweep(navigator_.get(), world_->get(), &*who, &*start, &*end, world_->time, &hit)) && hit.blocked) {
        result.set("position", world_->toGlobal(hit.point));
        result.set("normal", world_->headingToGlobal(hit.normal));
    }
    return result;
}

Vector3 Query::slide(Vector3 from, Vector3 to) {
    const std::optional<ww_traveller> who = prepare();
    const std::optional<ww_place> start = who ? world_->placeAt(from) : std::nullopt;
    const std::optional<ww_place> target = start ? world_->placeAt(to) : std::nullopt;
    ww_slide_end end;
    ww_vec3 local;
    if (who && start && target &&
        check(ww_slide(navigator_.get(), world_->get(), &*who, &*start, &*target, world_->time, &end)) &&
        check(ww_world_from_place(world_->get(), &end.place, world_->time, &local)))
        return world_->toGlobal(local);
    return from;
}

std::optional<ww_ground> Query::groundAt(Vector3 point) {
    const std::optional<ww_traveller> who = prepare();
    const std::optional<ww_place> place = who ? world_->placeAt(point) : std::nullopt;
    ww_place local;
    ww_ground ground;
    // To be off the map is an answer, and no error.
    if (who && place && ww_world_locate(world_->get(), &*place, world_->time, &local, nullptr) &&
        check(ww_ground_at(navigator_.get(), world_->get(), &*who, &local, world_->time, &ground)))
        return ground;
    return std::nullopt;
}

std::string Query::terrainAt(Vector3 point) {
    const std::optional<ww_ground> ground = groundAt(point);
    return ground ? ground->terrain : "";
}

bool Query::fitsAt(Vector3 point) {
    const std::optional<ww_ground> ground = groundAt(point);
    return ground && ground->fits;
}

} // namespace waywright::godot
