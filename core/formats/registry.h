#pragma once

#include <waywright/formats/file_format.h>
#include <waywright/formats/text_tools.h>
#include <waywright/map/frame.h>

/// What each format's folder gives to the table in registry.cpp.
namespace waywright::formats {

void readTiled(const Source& source, ParsedSource& parsed);
void readTiledWorld(const Source& source, ParsedSource& parsed);
void readLdtk(const Source& source, ParsedSource& parsed);
void readImage(const Source& source, ParsedSource& parsed);
void readTextGrid(const Source& source, ParsedSource& parsed);
Map readMovingAiMap(const std::filesystem::path& path, Notes& warnings);
/// Loads the map that a scenario names, and gives it the scenario's agents.
Map openScenario(const std::filesystem::path& path, Notes& warnings);

std::string writeTextGrid(const Map& map, const std::filesystem::path& path, Notes& notes);
std::string writeMovingAiMap(const Map& map, const std::filesystem::path& path, Notes& notes);
std::string writeScenario(const Map& map, const std::filesystem::path& path, Notes& notes);
/// Writes a PNG with one pixel for each of the world's cells.
std::string writePngMap(const Map& map, const std::filesystem::path& path, Notes& notes);

/// The side of a tile in pixels, for a map that has no frame.
inline constexpr int defaultTilePixels = 16;
/// Returns the map's frame, or else one that gives tiles the default size.
Frame tiledFrameOf(const Map& map);
/// Writes the world as TMX or TMJ, according to the extension, with one tile for each terrain.
std::string writeTiled(const Map& map, const Frame& frame, const std::filesystem::path& path, Notes& notes);
/// Writes the PNG of the terrains' tiles, which belongs at tilesetPictureOf().
std::string writeTilesetPicture(const Map& map, const Frame& frame);
Output tilesetPictureOf(const std::filesystem::path& tiledMap);

} // namespace waywright::formats

namespace waywright::exports {

/// Bakes each surface for each agent type. The codec is in core/navmesh, since the runtime reads the file.
std::string writeWwnav(Job& job);
/// Returns a tile set as RecastDemo saves it, and puts the area costs and the links' names in the job's sidecar.
std::string writeDetour(Job& job);
Output detourSidecarOf(const std::filesystem::path& file);
/// Returns a .tscn scene for Godot 3 or 4, in 2 or 3 dimensions.
std::string writeGodot(Job& job, int version, int dimensions);
/// Both write the poly mesh as a 3D model, which has no off-mesh links or costs.
std::string writeGlb(Job& job);
std::string writeObj(Job& job);
/// Writes the baked triangles as they are, without erosion.
std::string writeNavmeshJson(Job& job);

} // namespace waywright::exports
