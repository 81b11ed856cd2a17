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

/// Whether it is made from a run, and not from the ground alone.
inline bool isOfRun(HeatKind kind) {
    return kind == HeatKind::Traffic || kind == HeatKind::Waiting;
}

/// Square samples that cover a surface, row by row.
struct HeatField {
    static constexpr float nothing = std::numeric_limits<float>::quiet_NaN();

    HeatField() = default;
    /// `fineness` samples along each side of a cell.
    explicit HeatField(const Surface& surface, int fineness = 1);

    /// Null outside.
    float* find(Vec2 point);
    std::optional<float> at(Vec2 point) const;

    int width = 0;
    int height = 0;
    double spacing = 1;
    std::vector<float> values;
};

/// The values of a map of the kind Reach.
enum class Reachability { TooTight, CutOff, Reached };

/// One quantity over the whole map.
struct HeatMap {
    HeatKind kind = HeatKind::Traffic;
    std::string title;
    std::string unit;
    double high = 1; ///< The top of the scale, which starts at 0. A few values may lie above it.
    std::map<std::string, HeatField, std::less<>> fields; ///< By surface id.

    /// Sets `high` to a round number that few values pass.
    void fitScale();
    /// A few words on the value at a point, or none.
    std::string describe(std::string_view surface, Vec2 point) const;
};

/// One of the three below, by its kind.
Result<HeatMap> mapGround(HeatKind kind, const World& world, const PathQuery& query, Progress& progress);

/// The distance to the nearest ground that the agent may not use.
Result<HeatMap> mapClearance(const World& world, const Traveller& who, Progress& progress);

/// Which cells the agent can get to from the query's start. The query's goal and mode are ignored.
Result<HeatMap> mapReach(const World& world, const PathQuery& query, Progress& progress);

/// The cost of the path from the query's start to each cell. On a large map, cells that see each other share an answer.
Result<HeatMap> mapCost(const World& world, const PathQuery& query, Progress& progress);

} // namespace waywright
