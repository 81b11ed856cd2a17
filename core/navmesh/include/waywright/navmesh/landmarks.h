#pragma once

#include <waywright/map/map.h>

#include <array>
#include <memory>

namespace waywright::detail {

struct BakedSurface;
struct AreaCosts;
struct WorldData;

/// Whether a shape blocks every agent and is at most 12 cells across. Landmarks ignore such shapes, so they stay valid
/// while a game adds, moves and removes carving obstacles.
bool isSmallObstacle(const Map& map, const Surface& surface, const Shape& shape);

/// Bakes the world surface without its small obstacles. Returns null if it has none, since the usual meshes then serve.
std::shared_ptr<const BakedSurface> bakeForLandmarks(const WorldData& world, std::uint32_t terrainSet);

/// The ALT heuristic (A*, landmarks, triangle inequality) for long searches over weighted terrain. It stores the cost
/// from eight landmarks near the map's edge to each node of a raster. The difference between two points' costs is a
/// lower bound on the cost between them.
class Landmarks {
public:
    static constexpr std::size_t count = 8;
    using Costs = std::array<float, count>;

    Landmarks(const WorldData& world, const AreaCosts& areaCosts);

    /// Returns the raster spacing, in map units, for a mesh of this size. A bound can be wrong by about the cost of
    /// walking one spacing.
    static double spacingFor(const Box& bounds, std::size_t triangles);

    double spacing() const { return 1 / perUnit_; }

    /// Interpolates the cost from each landmark. The costs are NaN where the landmarks cannot be reached.
    Costs at(Vec2 point) const {
        const Vec2 scaled{std::clamp(point.x * perUnit_, 0.0, columns_ - 1.001),
                          std::clamp(point.y * perUnit_, 0.0, rows_ - 1.001)};
        const int x = static_cast<int>(scaled.x);
        const int y = static_cast<int>(scaled.y);
        const auto across = static_cast<float>(scaled.x - x);
        const auto down = static_cast<float>(scaled.y - y);
        const Costs* const top = &nodes_[static_cast<std::size_t>(y) * columns_ + x];
        const Costs* const bottom = top + columns_;
        Costs costs;
        for (std::size_t index = 0; index < count; ++index) {
            const float upper = top[0][index] + (top[1][index] - top[0][index]) * across;
            const float lower = bottom[0][index] + (bottom[1][index] - bottom[0][index]) * across;
            costs[index] = upper + (lower - upper) * down;
        }
        return costs;
    }

private:
    double perUnit_ = 1;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<Costs> nodes_;
};

} // namespace waywright::detail
