#include "region_graph.h"

#include <waywright/base/text.h>
#include <waywright/nav/markers.h>

namespace waywright::detail {
namespace {

/// Selects the start, the goal or a stop of an agent or a spawner.
struct Point {
    static constexpr int start = -2;
    static constexpr int goal = -1;

    int which = start; ///< A value of 0 or more is the index of a stop.

    template <class Actor>
    auto& in(Actor& actor) const {
        if (which == start)
            return actor.start;
        return which == goal ? actor.goal.value() : actor.behaviour.value().stops.at(which).place;
    }
    std::string name() const {
        return which == start ? "The start" : which == goal ? "The goal" : "Stop " + std::to_string(which + 1);
    }
};

/// Points spread over a marker's area, as offsets from its place.
struct AreaSamples {
    explicit AreaSamples(const Polygon& area) {
        constexpr int side = 12;
        constexpr std::size_t maxEdges = 32;
        const Box bounds = Box::around(area);
        const Vec2 pitch = bounds.size() / side;
        reach = length(pitch) / 2;
        for (int y = 0; y < side; ++y)
            for (int x = 0; x < side; ++x)
                offsets.push_back(bounds.min + Vec2{(x + 0.5) * pitch.x, (y + 0.5) * pitch.y});
        // A thin area may slip through the lattice.
        for (std::size_t edge = 0; edge < area.size(); edge += area.size() / maxEdges + 1)
            offsets.insert(offsets.end(), {area[edge], edgeOf(area, edge).at(0.5)});
    }

    Polygon offsets;
    double reach = 0; ///< No point of the area is farther than this from a sample.
};

/// Where one kind of agent can stand in a goal area.
struct GoalArea {
    Location shownAt;
    bool isOnMap = false;
    bool hasGround = false;
    std::vector<Location> spots; ///< One for each part of the area that is cut off from the others.
};

/// Checks that agents and spawners fit at their start, goal and stops, and can reach them.
class AgentChecks {
public:
    explicit AgentChecks(Inspection& inspection) : inspection_(inspection), map_(inspection.map) {
        for (const Portal& portal : map_.portals) {
            namedInLocks_.insert(portal.lockedFor.begin(), portal.lockedFor.end());
            hasTimedPortals_ = hasTimedPortals_ || portal.maxGap;
        }
    }

    template <class Actor>
    void check(SharedList<Actor> Map::*list, std::size_t index, Subject::Kind kind) {
        const Actor& actor = (map_.*list)[index];
        subject_ = {kind, actor.id};
        type_ = inspection_.world.findAgentType(actor.type).value_or(0);
        const auto locate = [&](Point point) {
            return checkPlace(point, point.in(actor), [&](const Place& better) {
                return fixOf("Move it to open ground", list, index,
                             [point, better](Actor& changed) { point.in(changed) = better; });
            });
        };
        const auto start = locate({Point::start});
        const int stops = actor.behaviour ? static_cast<int>(actor.behaviour->stops.size()) : 0;
        if (!actor.goalArea.empty())
            checkGoalArea(actor.goalArea, start);
        for (int which = actor.goal && actor.goalArea.empty() ? Point::goal : 0; which < stops; ++which)
            if (const auto end = locate({which}); end && start && !connects(*start, *end))
                report(Severity::Error, ProblemKind::GoalUnreachable, {which},
                       " cannot be reached from its start." + explainFailure(*start, *end), *end);
    }

private:
    const AgentType& type() const { return map_.agentTypes[type_]; }

    /// The id by which locks treat the subject: its own if one names it, and otherwise its type's.
    const std::string& lockName() const { return namedInLocks_.contains(subject_.id) ? subject_.id : type().id; }

    Problem& report(Severity severity, ProblemKind kind, Point point, const std::string& what, const Location& at) {
        return inspection_.problems.emplace_back(
            Problem{severity,
                    kind,
                    point.name() + " of " + std::string(nameOf(subject_.kind)) + " " + inQuotes(subject_.id) + what,
                    {subject_},
                    inspection_.placeOf(at)});
    }

    /// Returns the location if the agent fits there, and otherwise reports a problem.
    std::optional<Location> checkPlace(Point point, const Place& place,
                                       const std::function<QuickFix(const Place&)>& moveTo) {
        using enum ProblemKind;
        const bool isStart = point.which == Point::start;
        const auto found = inspection_.world.locate(place);
        // Allow a start the same 1% of slack in clearance that any point of a path has.
        if (found && inspection_.fitNear(type_, *found, 0, type().radius * (isStart ? 0.99 : 1)))
            return found;
        const Location at = found.value_or(
            Location{inspection_.world.findSurface(place.surface).value_or(map_.worldIndex()), place.at});
        Problem& problem =
            !found ? report(Severity::Error, isStart ? StartOffMap : GoalOffMap, point, " is off the map.", at)
            : !inspection_.isGround(type_, at)
                ? report(Severity::Error, isStart ? StartInWall : GoalInWall, point,
                         " is on ground that " + inQuotes(type().id) + " cannot use.", at)
                : report(Severity::Warning, isStart ? StartTooTight : GoalTooTight, point,
                         " is nearer to a wall than its radius, " + formatNumber(type().radius) + ".", at);
        if (const auto better = roomNear(at)) {
            Place moved{at.surface == map_.worldIndex() && place.surface.empty() ? "" : map_.surfaces[at.surface].id,
                        *better};
            problem.fix = moveTo(moved);
        }
        return std::nullopt;
    }

    GoalArea survey(const Marker& marker) {
        const World& world = inspection_.world;
        GoalArea area{world.locate(marker.place)
                          .value_or(Location{world.findSurface(marker.place.surface).value_or(map_.worldIndex()),
                                             marker.place.at})};
        const auto sample = [&](Vec2 offset, double reach) {
            const auto near = world.locate({marker.place.surface, marker.place.at + offset, marker.place.z});
            if (!near)
                return;
            const auto inside = [&](std::optional<double> radius) -> std::optional<Location> {
                const auto at = inspection_.fitNear(type_, *near, reach, radius);
                if (at && (marker.area.empty() || isInMarker(world, marker, inspection_.placeOf({near->surface, *at}))))
                    return Location{near->surface, *at};
                return std::nullopt;
            };
            area.isOnMap = true;
            area.hasGround = area.hasGround || inside(0.0);
            const auto spot = inside(std::nullopt);
            if (spot && std::ranges::none_of(area.spots, [&](const Location& known) {
                    return ask(*spot, known, PathMode::Exists).status == PathStatus::Found;
                }))
                area.spots.push_back(*spot);
        };
        if (marker.area.empty())
            sample({}, 0);
        else
            for (const AreaSamples samples(marker.area); const Vec2 offset : samples.offsets)
                sample(offset, samples.reach);
        return area;
    }

    /// It is enough that the agent can get to any part of the area.
    void checkGoalArea(const std::string& id, const std::optional<Location>& start) {
        using enum ProblemKind;
        const auto [entry, isNew] = goalAreas_.try_emplace({id, lockName()});
        if (isNew)
            entry->second = survey(map_.markers[indexOfId(map_.markers, id).value_or(0)]);
        const GoalArea& area = entry->second;
        const auto complain = [&](Severity severity, ProblemKind kind, const std::string& what, const Location& at) {
            report(severity, kind, {Point::goal}, ", marker " + inQuotes(id) + ", " + what, at)
                .subjects.push_back({Subject::Kind::Marker, id});
        };
        const auto isReached = [&](const Location& spot) { return !start || connects(*start, spot); };
        if (!area.isOnMap)
            complain(Severity::Error, GoalOffMap, "is off the map.", area.shownAt);
        else if (area.spots.empty() && !area.hasGround)
            complain(Severity::Error, GoalInWall, "is on ground that " + inQuotes(type().id) + " cannot use.",
                     area.shownAt);
        else if (area.spots.empty())
            complain(Severity::Warning, GoalTooTight,
                     "has no room for its radius, " + formatNumber(type().radius) + ".", area.shownAt);
        else if (start && std::ranges::none_of(area.spots, isReached))
            complain(Severity::Error, GoalUnreachable,
                     "cannot be reached from its start." + explainFailure(*start, area.spots.front()),
                     area.spots.front());
    }

    /// Finds the nearest position that fits. It prefers a cell's centre, since the grid solvers put agents there.
    std::optional<Vec2> roomNear(const Location& at) {
        constexpr double reachInCells = 16;
        const Surface& surface = map_.surfaces[at.surface];
        const auto nearest = inspection_.fitNear(type_, {at.surface, surface.gridBounds().clamp(at.at)},
                                                 reachInCells * surface.cellSize + type().radius);
        if (!nearest)
            return std::nullopt;
        return inspection_
            .fitNear(type_, {at.surface, centreOf(cellAt(*nearest, surface.cellSize), surface.cellSize)}, 0)
            .value_or(*nearest);
    }

    const Path& ask(const Location& from, const Location& to, PathMode mode) {
        const PathQuery query{.from = inspection_.placeOf(from),
                              .to = inspection_.placeOf(to),
                              .who = {subject_.kind == Subject::Kind::Agent ? subject_.id : type().id},
                              .mode = mode,
                              .corridorWidth = 0};
        if (const Result<> asked = inspection_.navigator.findPath(inspection_.world, query, path_); !asked)
            throw std::logic_error(asked.error().message());
        return path_;
    }

    bool connects(const Location& from, const Location& to) {
        if (ask(from, to, PathMode::Exists).status == PathStatus::Found)
            return true;
        if (!hasTimedPortals_)
            return false;
        // A query sees only one moment, but an agent can wait for a ferry, so try every portal that ever opens.
        const std::array lockedAs{type().id, lockName()};
        const RegionGraph& graph = graphs_.try_emplace(lockedAs[1], inspection_, type_, lockedAs).first->second;
        std::set<Region> reached;
        if (const auto region = graph.regionAt(from))
            graph.spread(*region, reached);
        const auto goal = graph.regionAt(to);
        return goal && reached.contains(*goal);
    }

    std::string explainFailure(const Location& from, const Location& to) {
        // An explanation takes several searches of the whole map.
        constexpr int maxExplained = 8;
        if (++explained_ > maxExplained)
            return {};
        const Reason& reason = ask(from, to, PathMode::Fast).reason;
        return reason.kind == ReasonKind::Disconnected || reason.kind == ReasonKind::Closed ? "" : " " + reason.message;
    }

    Inspection& inspection_;
    const Map& map_;
    std::set<std::string> namedInLocks_;
    bool hasTimedPortals_ = false;
    std::map<std::string, RegionGraph> graphs_;
    std::map<std::pair<std::string, std::string>, GoalArea> goalAreas_; ///< By marker and lockName().
    Path path_;
    int explained_ = 0;
    Subject subject_;
    std::size_t type_ = 0;
};

} // namespace

void checkAgents(Inspection& inspection) {
    const Map& map = inspection.map;
    AgentChecks checks(inspection);
    for (std::size_t index = 0; index < map.agents.size() && inspection.reportProgress(index, map.agents.size());
         ++index)
        checks.check(&Map::agents, index, Subject::Kind::Agent);
    for (std::size_t index = 0; index < map.spawners.size() && !inspection.cancelled(); ++index)
        checks.check(&Map::spawners, index, Subject::Kind::Spawner);
}

} // namespace waywright::detail
