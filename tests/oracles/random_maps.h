#pragma once

#include "oracles/free_space.h"

#include <waywright/base/random.h>

namespace waywright::oracle {

/// Indices of the built-in terrains and agent types.
enum BuiltInTerrain : TerrainIndex { Ground, Wall, Footpath, Street, Highway, ShallowWater, DeepWater, Slope };
enum BuiltInType : std::size_t { Pedestrian, Cyclist, Car, Swimmer, Boat, Climber };

/// How many seeds a property test tries: `usual`, times the environment's WAYWRIGHT_TRIALS.
int trials(int usual);

/// A map from rows of the built-in terrains' symbols.
Map mapOf(const std::vector<std::string>& rows);
void addShape(Surface& surface, TerrainIndex terrain, Polygon polygon);

/// A box, a bar, a spike or a star. On a lattice, its corners are rounded to halves, so that shapes often touch.
Polygon randomPolygon(Random& random, Vec2 centre, double size, bool onLattice);

/// The seed chooses among noise in the cells, random polygons, polygons on a lattice, and noise with polygons.
Map randomObstacles(int seed, int size = 12);
/// Like randomObstacles(), with patches, roads and painted cells of other terrains.
Map randomTerrain(int seed, int size = 12);

/// Ground for the default agent type with costs that differ widely. The seed chooses among painted noise, painted
/// blobs, painted roads and polygon roads, and among costs from 0.5 to 3, from 0.15 to 6, and from 0.05 to 1,000.
Map randomCosts(int seed, int size = 12);
/// Smooth noise painted in bands of the terrains `bands`, in blobs about `blobCells` across.
void paintBlobs(Surface& surface, Random& random, int blobCells, std::span<const TerrainIndex> bands);

/// Raises or lowers a few cells round this one: a plateau, a ramp, a hillside or rough ground.
void sculptAtRandom(Surface& surface, Random& random, Cell near);
/// Gentle hills with sculptAtRandom() features, under a few obstacles or under randomTerrain().
Map randomCliffs(int seed, int size = 12);
Map randomCliffsAndTerrain(int seed, int size = 12);

/// Cuts a block of four lots out of a one-surface map, each with its own coordinates and a seam on each side, so that
/// the walkable ground is unchanged. The seed decides whether the cuts follow cell borders or are slanted.
Map cutIntoLots(const Map& whole, int seed);

/// Returns a point with this much clearance, if a few tries find one. Half of the results nearly touch a wall.
std::optional<Vec2> randomClearPoint(Random& random, const FreeSpace& space, double radius);

} // namespace waywright::oracle
