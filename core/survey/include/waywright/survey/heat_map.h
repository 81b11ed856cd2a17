#pragma once

#include <waywright/base/progress.h>
#include <waywright/base/result.h>
#include <waywright/nav/path.h>
#include <waywright/navmesh/world.h>

#include <limits>
#include <map>
#include <string>
#include <vector>

namespace waywright {

enum class HeatKind { Traffic, Waiting, Cost, Clearance, Reach };

/// The names that the command line uses, in the order of the enum.
inline constexpr std::array<std::string_view, 5> heatKindNames{"traffic", "waiting", "cost", "clearance", "reach"};

/// Whether this kind of heat map needs a crowd run. The others need only the baked map.
inline bool isOfRun(HeatKind kind) {
    return kind == HeatKind::Traffic || kind == HeatKind::Waiting;
}

/// A row-major grid of samples that covers one surface. A sample with no value is NaN.
struct HeatField {
    static constexpr float nothing = std::numeric_limits<float>::quiet_NaN();

    HeatField() = default;
    /// `fineness` is the number of samples along each side of a cell.
    explicit HeatField(const Surface& surface, int fineness = 1);

    /// Returns the sample at a point of the surface, or null outside the grid.
    float* find(Vec2 point);
    std::optional<float> at(Vec2 point) const;

    int width = 0;
    int height = 0;
    double spacing = 1; ///< The side of a sample, in map units.
    std::vector<float> values;
};

/// The sample values of a heat map of the kind Reach.
enum class Reachability { TooTight, CutOff, Reached };

/// One quantity, sampled over every surface of a map.
struct HeatMap {
    HeatKind kind = HeatKind::Traffic;
    std::string title;
    std::string unit;
    double high = 1; ///< The top of the scale, which starts at 0. A few values may lie above it.
    std::map<std::string, HeatField, std::less<>> fields; ///< By surface id.

    /// Sets `high` to a round number that at most 0.5% of the positive samples exceed.
    void fitScale();
    /// Returns the value at a point as short text, or an empty string if there is no value.
    std::string describe(std::string_view surface, Vec2 point) const;
};

/// Calls mapClearance(), mapReach() or mapCost(), according to `kind`. The other kinds are an error.
Result<HeatMap> mapGround(HeatKind kind, const World& world, const PathQuery& query, Progress& progress);

/// Maps the distance to the nearest ground that the agent cannot use.
Result<HeatMap> mapClearance(const World& world, const Traveller& who, Progress& progress);

/// Maps which cells the agent can reach from the query's start. The query's goal and mode are ignored.
Result<HeatMap> mapReach(const World& world, const PathQuery& query, Progress& progress);

/// Maps the path cost from the query's start to each cell. On a large map, nearby cells in line of sight share a value.
Result<HeatMap> mapCost(const World& world, const PathQuery& query, Progress& progress);

} // namespace waywright
