#pragma once

#include "oracles/path_faults.h"
#include "oracles/random_maps.h"

#include <waywright/bake/bake.h>
#include <waywright/nav/navigator.h>

#include <gmock/gmock.h>

namespace waywright {

inline void PrintTo(const Vec2& point, std::ostream* out) {
    *out << oracle::textOf(point);
}
inline void PrintTo(PathStatus status, std::ostream* out) {
    *out << nameOf(status);
}
inline void PrintTo(ReasonKind kind, std::ostream* out) {
    *out << nameOf(kind);
}

MATCHER_P(IsAt, point, "") {
    return distance(arg, point) < 1e-6;
}

inline PathQuery between(Vec2 from, Vec2 to, double radius, PathMode mode = PathMode::Fast) {
    return {.from = Place::inWorld(from), .to = Place::inWorld(to), .who = {.radius = radius}, .mode = mode};
}

/// One navigator answers every test, so each also shows that nothing lingers from the last query.
inline Path ask(const World& world, const PathQuery& query) {
    static Navigator navigator;
    Path path;
    const Result<> result = navigator.findPath(world, query, path);
    EXPECT_TRUE(result) << result.error().message();
    return path;
}

/// A map and a query, which each test changes before it asks.
class RouteTest : public testing::Test {
protected:
    Path route() const { return ask(bake(map), query); }

    /// The path must be partial for this reason, and `Exists` must agree.
    void expectStoppedBy(ReasonKind kind, const std::string& portal) const {
        const Path path = route();
        EXPECT_EQ(path.status, PathStatus::Partial);
        EXPECT_EQ(path.reason.kind, kind);
        EXPECT_EQ(path.reason.portal, portal);
        PathQuery exists = query;
        exists.mode = PathMode::Exists;
        EXPECT_EQ(ask(bake(map), exists).status, PathStatus::Unreachable);
    }

    Map map;
    PathQuery query;
};

/// Expects a path exactly when the oracle says that the disc fits: at the query's radius, at the largest that fits, and
/// just over that. Calls `check(path, widest)` with each answer, where `widest` is the largest radius that fits.
template <class Check>
void expectFoundExactlyWhenItFits(const World& world, const oracle::FreeSpace& space, PathQuery query, Check check) {
    const double widest = oracle::widestPassage(space, query.from.at, query.to.at);
    const double room = std::min(space.clearance(query.from.at), space.clearance(query.to.at));
    std::vector<double> radii{query.who.radius.value()};
    if (widest > 0 && widest * 1.001 < room)
        radii.insert(radii.end(), {widest, widest * 1.001});
    for (const double radius : radii) {
        SCOPED_TRACE(radius);
        query.who.radius = radius;
        const bool passes = widest > 0 && radius <= widest + 1e-12;
        query.mode = PathMode::Exists;
        EXPECT_EQ(ask(world, query).status, passes ? PathStatus::Found : PathStatus::Unreachable);
        query.mode = PathMode::Fast;
        const Path path = ask(world, query);
        ASSERT_EQ(path.status, passes ? PathStatus::Found : PathStatus::Partial);
        EXPECT_EQ(oracle::faultOfLeg(space, path.legs[0], radius), "");
        check(path, widest);
    }
}

inline std::string describe(int seed, const PathQuery& query) {
    return "seed " + std::to_string(seed) + " from " + oracle::textOf(query.from.at) + " to " +
           oracle::textOf(query.to.at) + " radius " + testing::PrintToString(query.who.radius.value_or(-1));
}

/// Calls `check(world, space, query)` for a few random pairs of clear points on each of many random maps.
template <class Check>
void forRandomQueries(int maps, int queriesEach, Check check, Map (*makeMap)(int, int) = oracle::randomObstacles,
                      std::size_t type = 0) {
    int asked = 0;
    for (int seed = 0; seed < oracle::trials(maps) && !testing::Test::HasFailure(); ++seed) {
        const Map map = makeMap(seed, 12);
        const World world = bake(map);
        const oracle::FreeSpace space(map, 0, type);
        Random random(~seed);
        for (int count = 0; count < queriesEach; ++count) {
            const double radius =
                std::array{0.0, 0.5, random.between(0.02, 0.5), random.between(0.3, 1.5)}[random.below(4)];
            const auto from = oracle::randomClearPoint(random, space, radius);
            const auto to = oracle::randomClearPoint(random, space, radius);
            if (!from || !to)
                continue;
            PathQuery query = between(*from, *to, radius);
            query.who.agent = map.agentTypes[type].id;
            SCOPED_TRACE(describe(seed, query));
            check(world, space, query);
            ++asked;
        }
    }
    EXPECT_GT(asked, testing::Test::HasFailure() ? 0 : oracle::trials(maps) * queriesEach / 2);
}

} // namespace waywright
