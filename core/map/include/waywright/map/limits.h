#pragma once

#include <cstddef>
#include <cstdint>

/// The most that a map may hold. docs/map-format.md lists these.
namespace waywright::limits {

inline constexpr int gridSide = 16384;
inline constexpr std::int64_t totalCells = 1 << 26;    ///< Over all surfaces.
inline constexpr std::int64_t importedCells = 1 << 27; ///< Over all layers of another tool's file, unpacked.
inline constexpr std::size_t surfaces = 16384;
inline constexpr std::size_t polygonVertices = 100'000;
inline constexpr std::size_t shapesPerSurface = 1'000'000;
inline constexpr int surfaceNesting = 32; ///< Parents above a surface.
inline constexpr std::size_t terrains = 254;
inline constexpr double magnitude = 1e9; ///< Of a coordinate, a grid's extent or any other number.
inline constexpr double smallestCell = 1e-4;
inline constexpr std::size_t fileBytes = std::size_t{512} << 20U;
inline constexpr std::size_t jsonDepth = 64;

} // namespace waywright::limits
