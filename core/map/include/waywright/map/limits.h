#pragma once

#include <cstddef>
#include <cstdint>

/// The limits of a map, which checkStructure() and the file readers enforce. docs/map-format.md lists them.
namespace waywright::limits {

inline constexpr int gridSide = 16384;                 ///< Cells along one side of a surface.
inline constexpr std::int64_t totalCells = 1 << 26;    ///< Cells in all surfaces together.
inline constexpr std::int64_t importedCells = 1 << 27; ///< Cells in all layers of an imported file, uncompressed.
inline constexpr std::size_t surfaces = 16384;
inline constexpr std::size_t polygonVertices = 100'000;
inline constexpr std::size_t shapesPerSurface = 1'000'000;
inline constexpr int surfaceNesting = 32; ///< Ancestors of one surface.
inline constexpr std::size_t terrains = 254;
inline constexpr double magnitude = 1e9; ///< The largest absolute value of a coordinate or any other number.
inline constexpr double smallestCell = 1e-4;
inline constexpr std::size_t fileBytes = std::size_t{512} << 20U;
inline constexpr std::size_t jsonDepth = 64;

} // namespace waywright::limits
