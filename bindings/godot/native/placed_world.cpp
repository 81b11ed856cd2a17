#include "placed_world.h"

#include <algorithm>
#include <cmath>

namespace waywright::godot {
namespace {

double dot(ww_vec3 a, ww_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

ww_vec3 cross(ww_vec3 a, ww_vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

ww_vec3 scaled(ww_vec3 vector, double factor) {
    return {vector.x * factor, vector.y * factor, vector.z * factor};
}

ww_vec3 plus(ww_vec3 a, ww_vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

ww_vec3 minus(ww_vec3 a, ww_vec3 b) {
    return plus(a, scaled(b, -1));
}

ww_vec3 product(const std::array<ww_vec3, 3>& rows, ww_vec3 vector) {
    return {dot(rows[0], vector), dot(rows[1], vector), dot(rows[2], vector)};
}

ww_vec3 widened(Vector3 vector) {
    return {vector.x, vector.y, vector.z};
}

Vector3 narrowed(ww_vec3 vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

} // namespace

bool refuse(const std::string& message) {
    pushError("Waywright: " + message);
    return false;
}

std::vector<const char*> pointersTo(const Strings& strings) {
    std::vector<const char*> pointers(strings.size());
    std::ranges::transform(strings, pointers.begin(), [](const std::string& text) { return text.c_str(); });
    return pointers;
}

bool PlacedWorld::isOpen() const {
    return handle || refuse("no navmesh is open");
}

bool PlacedWorld::setTransform(const Transform3D& transform) {
    const Matrix basis{widened(transform.rows[0]), widened(transform.rows[1]), widened(transform.rows[2])};
    const ww_vec3 x = product(basis, {1, 0, 0});
    const ww_vec3 y = product(basis, {0, 1, 0});
    const ww_vec3 z = product(basis, {0, 0, 1});
    const ww_vec3 origin = widened(transform.origin);
    const double determinant = dot(x, cross(y, z));
    if (!std::isnormal(determinant) || !std::isfinite(dot(origin, origin)))
        return refuse("the world's transform must be finite, and no scale may be 0");
    basis_ = basis;
    inverse_ = {scaled(cross(y, z), 1 / determinant), scaled(cross(z, x), 1 / determinant),
                scaled(cross(x, y), 1 / determinant)};
    origin_ = origin;
    scale_ = std::sqrt(std::min(dot(x, x), is2d ? dot(y, y) : dot(z, z)));
    return true;
}

Vector3 PlacedWorld::toGlobal(ww_vec3 point) const {
    return narrowed(plus(product(basis_, point), origin_));
}

ww_vec3 PlacedWorld::toLocal(Vector3 point) const {
    return product(inverse_, minus(widened(point), origin_));
}

Vector3 PlacedWorld::directionToGlobal(ww_vec3 direction) const {
    return narrowed(product(basis_, direction));
}

ww_vec3 PlacedWorld::directionToLocal(Vector3 direction) const {
    return product(inverse_, widened(direction));
}

Vector3 PlacedWorld::headingToGlobal(ww_vec3 direction) const {
    const ww_vec3 global = product(basis_, direction);
    const double length = std::sqrt(dot(global, global));
    return length > 0 ? narrowed(scaled(global, 1 / length)) : Vector3{};
}

std::optional<ww_place> PlacedWorld::placeAt(Vector3 point) const {
    ww_place place;
    return isOpen() && check(ww_world_to_place(get(), toLocal(point), time, &place)) ? std::optional(place)
                                                                                     : std::nullopt;
}

std::optional<std::string> PlacedWorld::surfaceAt(Vector3 point) const {
    const std::optional<ww_place> place = placeAt(point);
    if (!place)
        return std::nullopt;
    if (ww_place local; ww_world_locate(get(), &*place, time, &local, nullptr))
        return local.surface;
    ww_surface_info surface{};
    for (std::size_t index = 0; ww_world_surface(get(), index, time, &surface); ++index)
        if (surface.kind == WW_SURFACE_WORLD)
            break;
    return surface.id;
}

std::optional<ww_surface_info> PlacedWorld::surfaceNamed(const std::string& id) const {
    std::size_t index = 0;
    ww_surface_info surface;
    if (isOpen() && check(ww_world_find_surface(get(), id.c_str(), &index)) &&
        check(ww_world_surface(get(), index, time, &surface)))
        return surface;
    return std::nullopt;
}

std::optional<ww_point> PlacedWorld::onSurface(const ww_surface_info& surface, Vector3 point) const {
    // In the map's world coordinates, a surface's axes are unit vectors at right angles.
    ww_point offset, x, y;
    if (!check(ww_world_direction_to_map(get(), minus(toLocal(point), surface.origin), &offset)) ||
        !check(ww_world_direction_to_map(get(), surface.x_axis, &x)) ||
        !check(ww_world_direction_to_map(get(), surface.y_axis, &y)))
        return std::nullopt;
    return ww_point{offset.x * x.x + offset.y * x.y, offset.x * y.x + offset.y * y.y};
}

std::optional<ww_place> PlacedWorld::roomNear(ww_navigator* navigator, const ww_traveller& who, Vector3 point,
                                              double range) const {
    const std::optional<ww_place> place = placeAt(point);
    if (!place)
        return std::nullopt;
    ww_ground ground;
    if ((ww_ground_at(navigator, get(), &who, &*place, time, &ground) && ground.fits) ||
        check(ww_nearest_ground(navigator, get(), &who, toLocal(point), range, time, &ground)))
        return ground.place;
    return std::nullopt;
}

std::optional<ww_place> PlacedWorld::goalNear(ww_navigator* navigator, const ww_traveller& who, Vector3 point) const {
    const std::optional<ww_place> place = placeAt(point);
    if (!place)
        return std::nullopt;
    if (ww_place local; ww_world_locate(get(), &*place, time, &local, nullptr))
        return local;
    return roomNear(navigator, who, point, anyDistance);
}

} // namespace waywright::godot
