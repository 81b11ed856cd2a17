#pragma once

#include "binding/marshal.h"

#include <waywright/waywright.h>

#include <memory>
#include <optional>

namespace waywright::godot {

template <class T, void (*Free)(T*)>
using Owner = std::unique_ptr<T, std::integral_constant<decltype(Free), Free>>;

/// Takes what a function of the C API returned, and pushes its error if it failed.
template <class Result>
bool check(Result result) {
    if (!result)
        pushError(std::string("Waywright: ") + ww_last_error());
    return static_cast<bool>(result);
}

/// Pushes the error, and returns false.
bool refuse(const std::string& message);

std::vector<const char*> pointersTo(const Strings& strings);

/// Calls a function of the C API that fills an array and returns how many items there are, until they all fit.
template <class T, class Fill>
void fillList(std::vector<T>& items, Fill fill) {
    items.resize(items.capacity());
    const std::size_t count = fill(items.data(), items.size());
    const bool didFit = count <= items.size();
    items.resize(count);
    if (!didFit)
        fill(items.data(), items.size());
}

/// A world under a node's transform. "Global" is the scene's space, and "local" is the engine's frame of the C API.
/// In 2D, x and y are pixels and z is the height.
class PlacedWorld {
public:
    Owner<ww_world, ww_world_free> handle;
    bool is2d = false;
    double heightScale = 1;    ///< Local units per map unit of height.
    double time = 0;           ///< The crowd's clock, which decides where moving objects are.
    std::int64_t revision = 0; ///< Rises with each edit.
    std::int64_t loads = 0;    ///< Rises with each saved game that replaces the edits.

    ww_world* get() const { return handle.get(); }
    /// Pushes an error unless a navmesh is open.
    bool isOpen() const;
    /// Fails if the transform cannot be inverted.
    bool setTransform(const Transform3D& transform);

    Vector3 toGlobal(ww_vec3 point) const;
    ww_vec3 toLocal(Vector3 point) const;
    Vector3 directionToGlobal(ww_vec3 direction) const;
    ww_vec3 directionToLocal(Vector3 direction) const;
    /// Gives a vector of length 1, or 0.
    Vector3 headingToGlobal(ww_vec3 direction) const;
    /// Global units per map unit, for radii and speeds.
    double scale() const { return ww_world_scale(get()) * scale_; }

    // These push an error if they fail.

    /// The highest ground at or below the point. It may be off the map.
    std::optional<ww_place> placeAt(Vector3 point) const;
    /// The id of the surface at that place, or of the world surface if it is off the map.
    std::optional<std::string> surfaceAt(Vector3 point) const;
    std::optional<ww_surface_info> surfaceNamed(const std::string& id) const;
    std::optional<ww_point> onSurface(const ww_surface_info& surface, Vector3 point) const;
    /// The place at the point if the agent fits there, or else the nearest within `range` map units at which it does.
    std::optional<ww_place> roomNear(ww_navigator* navigator, const ww_traveller& who, Vector3 point,
                                     double range) const;
    /// The place at the point if it is on the map, or else the nearest at which the agent fits.
    std::optional<ww_place> goalNear(ww_navigator* navigator, const ww_traveller& who, Vector3 point) const;

private:
    using Matrix = std::array<ww_vec3, 3>; ///< Its rows.

    Matrix basis_{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Matrix inverse_ = basis_;
    ww_vec3 origin_{};
    double scale_ = 1;
};

/// A range that takes in any map.
constexpr double anyDistance = 1e9;

} // namespace waywright::godot
