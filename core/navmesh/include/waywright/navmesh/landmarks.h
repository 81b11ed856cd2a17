#pragma once

#include <waywright/map/map.h>

#include <array>
#include <memory>

namespace waywright::detail {

struct BakedSurface;
struct AreaCosts;
struct WorldData;

/// A small shape that nobody can use. Landmarks ignore these, so that they hold while such things come, go and move.
bool isSmallObstacle(const Map& map, const Surface& surface, const Shape& shape);

/// The ground of the world surface that landmarks are measured on. Null if that is its usual ground.
std::shared_ptr<const BakedSurface> bakeForLandmarks(const WorldData& world, std::uint32_t terrainSet);

/// What it costs to get from a few far corners of the world surface to each point of a raster over it. By the triangle
/// inequality, two points are at least as far apart as their costs differ, which guides long searches.
class Landmarks {
public:
    static constexpr std::size_t count = 8;
    using Costs = std::array<float, count>;

    Landmarks(const WorldData& world, const AreaCosts& areaCosts);

    /// The raster's spacing on ground of this size and detail. Bounds are out by about the cost of that length.
    static double spacingFor(const Box& bounds, std::size_t triangles);

    double spacing() const { return 1 / perUnit_; }

    /// Not numbers where the landmarks cannot be reached.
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
