#include "level.h"

#include "binding/class_binding.h"

namespace waywright::godot {
namespace {

Vector3 middleOf(const PlacedWorld& world, const ww_vec3 (&ends)[2]) {
    return world.toGlobal({(ends[0].x + ends[1].x) / 2, (ends[0].y + ends[1].y) / 2, (ends[0].z + ends[1].z) / 2});
}

Strings tagsOf(const ww_data* data) {
    Strings tags;
    for (std::size_t index = 0; index < ww_data_tag_count(data); ++index)
        tags.emplace_back(ww_data_tag(data, index));
    return tags;
}

Dictionary propertiesOf(const ww_data* data) {
    Dictionary properties;
    ww_property property;
    for (std::size_t index = 0; ww_data_property(data, index, &property); ++index) {
        if (property.type == WW_PROPERTY_BOOL)
            properties.set(property.name, property.integer != 0);
        else if (property.type == WW_PROPERTY_INT)
            properties.set(property.name, property.integer);
        else if (property.type == WW_PROPERTY_FLOAT)
            properties.set(property.name, property.number);
        else
            properties.set(property.name, std::string(property.text));
    }
    return properties;
}

std::vector<Color> terrainColours(const ww_world* world) {
    std::vector<Color> colours;
    ww_terrain_info terrain;
    for (std::size_t index = 0; ww_world_terrain(world, index, nullptr, &terrain); ++index) {
        const auto channel = [&](int shift) { return static_cast<float>(terrain.color >> shift & 255U) / 255; };
        colours.push_back({channel(16), channel(8), channel(0)});
    }
    return colours;
}

/// Whether the surface is an object, or stands on one.
bool isOnObject(const PlacedWorld& world, std::optional<ww_surface_info> surface) {
    while (surface && surface->kind != WW_SURFACE_OBJECT && surface->kind != WW_SURFACE_WORLD)
        surface = world.surfaceNamed(surface->parent);
    return surface && surface->kind == WW_SURFACE_OBJECT;
}

} // namespace

void Level::bind() {
    ClassBinding binding = ClassBinding::of<Level>();
    binding.method<&Level::open>("open", "navmesh", "is_2d", "scale");
    binding.method<&Level::isOpen>("is_open");
    binding.method<&Level::setTransform>("set_transform", "transform");
    binding.method<&Level::revision>("get_revision");
    binding.method<&Level::scale>("get_scale");
    binding.method<&Level::agentTypes>("get_agent_types");
    binding.method<&Level::terrains>("get_terrains");
    binding.method<&Level::portals>("get_portals");
    binding.method<&Level::markers>("get_markers", "name", "tag");
    binding.method<&Level::markersAt>("get_markers_at", "point");
    binding.method<&Level::mesh>("get_mesh", "agent_type", "of_objects");
    binding.method<&Level::setShape>("set_shape", "id", "anchor", "outline", "terrain");
    binding.method<&Level::removeShape>("remove_shape", "id");
    binding.method<&Level::paint>("paint", "surface", "cells", "terrain");
    binding.method<&Level::addPortal>("add_portal", "id", "from", "to", "one_way", "cost", "animation");
    binding.method<&Level::removePortal>("remove_portal", "id");
    binding.method<&Level::setLocks>("set_locks", "portal", "locked_for");
    binding.method<&Level::setKeys>("set_keys", "holder", "portals");
    binding.method<&Level::addAgentId>("add_agent_id", "id", "agent_type");
    binding.method<&Level::removeAgentId>("remove_agent_id", "id");
    binding.method<&Level::addAgentType>("add_agent_type", "id", "radius", "speed", "modes");
    binding.method<&Level::moveObject>("move_object", "id", "position", "degrees");
    binding.method<&Level::placeCopy>("place_copy", "source", "id", "position", "degrees");
    binding.method<&Level::removeSurface>("remove_surface", "id");
    binding.method<&Level::settle>("settle");
}

std::string Level::open(Navmesh* navmesh, bool is2d, double scale) {
    if (!navmesh)
        return "the navmesh must be a WaywrightNavmesh";
    auto world = std::make_shared<PlacedWorld>();
    world->handle.reset(ww_world_from_bytes(navmesh->bytes().data(), navmesh->bytes().size()));
    ww_frame source;
    if (!world->handle || !ww_world_set_axes(world->get(), is2d ? WW_AXES_2D : WW_AXES_Y_UP, scale) ||
        !ww_world_frame(world->get(), &source))
        return ww_last_error();
    world->is2d = is2d;
    world->heightScale = scale == 0 && source.scale[2] != 1 ? source.scale[2] : ww_world_scale(world->get());
    world_ = std::move(world);
    shapesListedAtLoad_.reset();
    return {};
}

Strings Level::agentTypes() const {
    Strings ids;
    for (ww_agent_type_info type; ww_world_agent_type(world_->get(), ids.size(), &type);)
        ids.emplace_back(type.id);
    return ids;
}

Strings Level::terrains() const {
    Strings ids;
    for (ww_terrain_info terrain; ww_world_terrain(world_->get(), ids.size(), nullptr, &terrain);)
        ids.emplace_back(terrain.id);
    return ids;
}

std::vector<Dictionary> Level::portals() const {
    std::vector<Dictionary> portals;
    for (ww_portal_info info; ww_world_portal(world_->get(), portals.size(), world_->time, &info);) {
        Strings locks;
        while (locks.size() < info.lock_count)
            locks.emplace_back(ww_world_portal_lock(world_->get(), portals.size(), locks.size()));
        Dictionary& portal = portals.emplace_back();
        portal.set("id", std::string(info.id));
        portal.set("animation", std::string(info.animation));
        portal.set("from", middleOf(*world_, info.from));
        portal.set("to", middleOf(*world_, info.to));
        portal.set("one_way", info.is_one_way != 0);
        portal.set("open", info.is_open != 0);
        portal.set("locked_for", locks);
    }
    return portals;
}

std::vector<Dictionary> Level::markers(const std::string& name, const std::string& tag) const {
    std::vector<std::size_t> indices;
    fillList(indices, [&](std::size_t* items, std::size_t capacity) {
        return ww_world_find_markers(world_->get(), name.c_str(), tag.c_str(), items, capacity);
    });
    std::vector<Dictionary> markers;
    for (const std::size_t index : indices) {
        ww_marker info;
        ww_vec3 position;
        if (!check(ww_world_marker(world_->get(), index, world_->time, &info)) ||
            !check(ww_world_from_place(world_->get(), &info.place, world_->time, &position)))
            continue;
        Dictionary& marker = markers.emplace_back();
        marker.set("id", std::string(info.id));
        marker.set("name", std::string(info.name));
        marker.set("position", world_->toGlobal(position));
        marker.set("tags", tagsOf(info.data));
        marker.set("properties", propertiesOf(info.data));
    }
    return markers;
}

Strings Level::markersAt(Vector3 point) const {
    std::vector<std::size_t> indices;
    if (const std::optional<ww_place> place = world_->placeAt(point))
        fillList(indices, [&](std::size_t* items, std::size_t capacity) {
            return ww_world_markers_at(world_->get(), &*place, world_->time, items, capacity);
        });
    Strings ids;
    for (const std::size_t index : indices)
        if (ww_marker marker; check(ww_world_marker(world_->get(), index, world_->time, &marker)))
            ids.emplace_back(marker.id);
    return ids;
}

Dictionary Level::mesh(const std::string& agentType, bool ofObjects) const {
    const std::vector<Color> palette = terrainColours(world_->get());
    Points vertices, edges, walls;
    std::vector<Color> colours;
    std::vector<ww_triangle> triangles;
    ww_terrain_info probe;
    const bool isKnown = world_->isOpen() && check(ww_world_terrain(world_->get(), 0, agentType.c_str(), &probe));
    ww_surface_info surface;
    for (std::size_t index = 0; isKnown && ww_world_surface(world_->get(), index, world_->time, &surface); ++index) {
        // Seen from above, a floor would hide the ground.
        if (isOnObject(*world_, surface) != ofObjects || (world_->is2d && surface.kind == WW_SURFACE_FLOOR))
            continue;
        fillList(triangles, [&](ww_triangle* items, std::size_t capacity) {
            return ww_world_triangles(world_->get(), surface.id, agentType.c_str(), nullptr, world_->time, items,
                                      capacity);
        });
        for (const ww_triangle& triangle : triangles) {
            const std::size_t first = vertices.size();
            for (const auto& [x, y, z] : triangle.corners)
                vertices.push_back({static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
            colours.resize(vertices.size(), palette[triangle.terrain]);
            for (int corner = 0; corner < 3; ++corner) {
                Points& lines = triangle.walls >> corner & 1 ? walls : edges;
                lines.insert(lines.end(), {vertices[first + corner], vertices[first + (corner + 1) % 3]});
            }
        }
    }
    Dictionary mesh;
    mesh.set("vertices", vertices);
    mesh.set("colors", colours);
    mesh.set("edges", edges);
    mesh.set("walls", walls);
    return mesh;
}

} // namespace waywright::godot
