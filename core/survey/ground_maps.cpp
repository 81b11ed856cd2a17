#include <waywright/base/text.h>
#include <waywright/nav/navigator.h>
#include <waywright/survey/heat_map.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace waywright {
namespace {

/// A cost map runs about this many path queries at most.
constexpr double maxPaths = 20000;
constexpr double maxFineSamples = 600000;

double cellsIn(const Map& map) {
    double cells = 0;
    for (const Surface& surface : map.surfaces)
        cells += static_cast<double>(surface.cells.width()) * surface.cells.height();
    return cells;
}

std::string nameOfTraveller(const World& world, const Traveller& who) {
    return (who.agent.empty() ? world.map().agentTypes.front().id : who.agent) +
           (who.radius ? " at radius " + formatNumber(*who.radius) : "");
}

/// Sets each sample to `valueAt(Location)`, in square blocks of `block` samples a side.
template <class ValueAt>
void fillSamples(const World& world, int fineness, int block, Progress& progress, HeatMap& heat, ValueAt valueAt,
                 const std::function<void()>& beginBlock = {}) {
    const double all = cellsIn(world.map()) * fineness * fineness;
    double done = 0;
    for (SurfaceIndex index = 0; index < world.map().surfaces.size(); ++index) {
        const Surface& surface = world.map().surfaces[index];
        HeatField& field = heat.fields[surface.id] = HeatField(surface, fineness);
        for (int top = 0; top < field.height; top += block)
            for (int left = 0; left < field.width && !progress.cancelled(); left += block) {
                if (beginBlock)
                    beginBlock();
                for (int y = top; y < std::min(top + block, field.height); ++y)
                    for (int x = left; x < std::min(left + block, field.width); ++x, ++done)
                        field.values[static_cast<std::size_t>(y) * field.width + x] =
                            valueAt(Location{index, centreOf({x, y}, field.spacing)});
                progress.report(done / all);
            }
    }
}

/// Runs queries from one start to many cells.
class CellProber {
public:
    CellProber(const World& world, PathQuery query) : world_(world), query_(std::move(query)) {
        query_.corridorWidth = 0;
        query_.goals.clear();
        query_.goalTag.clear();
    }

    Result<> check() {
        query_.to = query_.from;
        query_.mode = PathMode::Exists;
        if (Result<> asked = navigator_.findPath(world_, query_, path_); !asked)
            return asked;
        return path_.status == PathStatus::Invalid ? Result<>(Error{.cause = path_.reason.message}) : Result<>();
    }

    /// Finds a position in the cell at which the agent fits, which for a wide agent may not be the centre.
    std::optional<Location> standIn(const Location& centre) {
        const auto stand = navigator_.nearestPoint(
            world_, query_.who, centre, world_.map().surfaces[centre.surface].cellSize / 2 * (1 - 1e-6), query_.time);
        return stand && *stand ? std::optional(Location{centre.surface, **stand}) : std::nullopt;
    }

    const Path* pathTo(const Location& goal, PathMode mode) {
        query_.to = {world_.map().surfaces[goal.surface].id, goal.at};
        query_.mode = mode;
        return navigator_.findPath(world_, query_, path_) && path_.status == PathStatus::Found ? &path_ : nullptr;
    }

    bool sees(const Location& from, Vec2 to) {
        const auto hit = navigator_.raycast(world_, query_.who, from, to, query_.time);
        return hit && !hit->blocked;
    }

    bool isGround(const Location& location) const {
        return world_.mesh(location.surface, world_.findAgentType(query_.who.agent).value_or(0))
            .triangleAt(location.at)
            .has_value();
    }

private:
    const World& world_;
    PathQuery query_;
    Navigator navigator_;
    Path path_;
};

} // namespace

Result<HeatMap> mapGround(HeatKind kind, const World& world, const PathQuery& query, Progress& progress) {
    if (isOfRun(kind))
        return Error{.cause = "this map is made from a run"};
    return kind == HeatKind::Clearance ? mapClearance(world, query.who, progress)
                                       : (kind == HeatKind::Reach ? mapReach : mapCost)(world, query, progress);
}

Result<HeatMap> mapClearance(const World& world, const Traveller& who, Progress& progress) {
    Navigator navigator;
    if (const auto asked = navigator.nearestWall(world, who, {}); !asked)
        return asked.error();
    HeatMap heat{HeatKind::Clearance, "Clearance for " + nameOfTraveller(world, {who.agent}), "units to a wall"};
    const int fineness = std::clamp(static_cast<int>(std::sqrt(maxFineSamples / cellsIn(world.map()))), 1, 7);
    fillSamples(world, fineness, 64, progress, heat, [&](const Location& location) {
        const auto wall = navigator.nearestWall(world, who, location);
        return wall && wall->distance > 0 ? static_cast<float>(wall->distance) : HeatField::nothing;
    });
    heat.fitScale();
    return heat;
}

Result<HeatMap> mapReach(const World& world, const PathQuery& query, Progress& progress) {
    CellProber prober(world, query);
    if (const Result<> checked = prober.check(); !checked)
        return checked.error();
    HeatMap heat{HeatKind::Reach, "Where " + nameOfTraveller(world, query.who) + " can get to", "square units"};
    fillSamples(world, 1, 64, progress, heat, [&](const Location& centre) {
        if (!prober.isGround(centre))
            return HeatField::nothing;
        const auto stand = prober.standIn(centre);
        return static_cast<float>(!stand                                    ? Reachability::TooTight
                                  : prober.pathTo(*stand, PathMode::Exists) ? Reachability::Reached
                                                                            : Reachability::CutOff);
    });
    return heat;
}

Result<HeatMap> mapCost(const World& world, const PathQuery& query, Progress& progress) {
    CellProber prober(world, query);
    if (const Result<> checked = prober.check(); !checked)
        return checked.error();
    HeatMap heat{HeatKind::Cost, "Cost to reach, for " + nameOfTraveller(world, query.who), "cost units"};
    const int block = static_cast<int>(std::ceil(std::sqrt(cellsIn(world.map()) / maxPaths)));
    std::vector<std::pair<Location, float>> answered;
    fillSamples(
        world, 1, block, progress, heat,
        [&](const Location& centre) {
            const auto stand = prober.isGround(centre) ? prober.standIn(centre) : std::nullopt;
            if (!stand)
                return HeatField::nothing;
            for (const auto& [near, cost] : answered)
                if (prober.sees(near, stand->at))
                    return cost;
            const Path* path =
                prober.pathTo(*stand, PathMode::Exists) ? prober.pathTo(*stand, PathMode::Fast) : nullptr;
            return answered.emplace_back(*stand, path ? static_cast<float>(path->cost) : HeatField::nothing).second;
        },
        [&] { answered.clear(); });
    heat.fitScale();
    return heat;
}

} // namespace waywright
