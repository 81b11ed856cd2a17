#pragma once

#include <waywright/base/function_ref.h>
#include <waywright/navmesh/surface_changes.h>

namespace waywright::detail {

/// Returns the terrains that a change may have introduced.
TerrainSet terrainsOf(const Map& map, const SurfaceChange& change);
/// Adds to WorldData::terrainsUsed.
void addUsedTerrains(WorldData& world, TerrainSet terrains);

/// Supplies the meshes of a changed surface. `earlier` is null if the old ones are of no use.
using MeshSupplier = FunctionRef<void(const SurfaceChange& change, const SurfaceData* earlier, SurfaceData& data)>;

/// Brings up to date all that `world`, a copy of `before` with an edited map, derives from that map. `posed` lists the
/// objects that the game moves, if that is the whole edit.
void updateWorld(const WorldData& before, WorldData& world, std::span<const SurfaceIndex> posed, MeshSupplier supply);

} // namespace waywright::detail
