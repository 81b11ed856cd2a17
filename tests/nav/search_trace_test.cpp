#include "asking.h"
#include "support/small_town.h"

#include <waywright/nav/search_trace.h>

namespace waywright {
namespace {

using Kind = MeshEvent::Kind;
using testing::HasSubstr;

SearchTrace traceOf(const World& world, const PathQuery& query) {
    Path path;
    SearchTrace trace;
    EXPECT_TRUE(Navigator().tracePath(world, query, path, trace));
    return trace;
}

std::string textOf(const SearchTrace& trace, Kind kind) {
    std::string text;
    for (const MeshEvent& event : trace.mesh)
        text += event.kind == kind ? event.text : "";
    return text;
}

TEST(SearchTrace, IsOfTheSearchThatGivesTheAnswer) {
    int funnels = 0;
    for (int seed = 0; seed < oracle::trials(60); ++seed) {
        const World world = bake(seed % 2 == 0 ? oracle::randomObstacles(seed) : oracle::randomTerrain(seed));
        Random random(seed);
        for (const PathMode mode : {PathMode::Fast, PathMode::Shortest, PathMode::Grid}) {
            const auto point = [&] { return Vec2{0.1 + random.below(118) / 10.0, 0.1 + random.below(118) / 10.0}; };
            const PathQuery query = between(point(), point(), 0.1 * random.below(4), mode);
            Path traced;
            SearchTrace trace;
            ASSERT_TRUE(Navigator().tracePath(world, query, traced, trace));
            const Path plain = ask(world, query);
            ASSERT_EQ(traced.status, plain.status) << describe(seed, query);
            ASSERT_EQ(traced.cost, plain.cost) << describe(seed, query);
            if (plain.status != PathStatus::Found)
                continue;
            if (mode == PathMode::Grid) {
                EXPECT_EQ(trace.cells.back().kind, GridSearchEvent::Kind::Closed);
                EXPECT_NEAR(trace.cells.back().distanceCost, plain.cost, 1e-9);
            } else {
                EXPECT_EQ(trace.mesh.back().way, plain.legs[0].points) << describe(seed, query);
                funnels += textOf(trace, Kind::Funnel).empty() ? 0 : 1;
            }
        }
    }
    EXPECT_GT(funnels, 5);
}

TEST(SearchTrace, MarksOnlyEdgesOfTheMeshThatIsSearched) {
    int climbs = 0;
    for (int seed = 0; seed < 20; ++seed) {
        const World world = bake(oracle::randomTerrain(seed));
        for (const MeshEvent& event : traceOf(world, between({1.5, 1.5}, {10.5, 10.5}, 0.3)).mesh)
            if (event.kind == Kind::Climbed) {
                ++climbs;
                const auto& [a, b, c] = event.triangle.value();
                EXPECT_EQ(world.mesh(0).triangleAt((a + b + c) / 3).value().level, 1) << seed;
            }
    }
    EXPECT_GT(climbs, 0);
}

TEST(SearchTrace, NamesTheSpecialCase) {
    const World open = bake(Map::blank(10, 10));
    EXPECT_THAT(textOf(traceOf(open, between({1, 2}, {9, 7}, 0.3)), Kind::Remark), HasSubstr("straight line"));
    const World bent = bake(oracle::mapOf({"...", "##.", "..."}));
    EXPECT_THAT(textOf(traceOf(bent, between({0.5, 0.5}, {0.5, 2.5}, 0)), Kind::Remark), HasSubstr("one tree"));
    const World ring = bake(oracle::mapOf({"...", ".#.", "..."}));
    EXPECT_THAT(textOf(traceOf(ring, between({0.5, 1.5}, {2.5, 1.5}, 0)), Kind::Remark), HasSubstr("one ring"));
}

TEST(SearchTrace, ShowsTheCorridorThatIsTooNarrow) {
    const World world = bake(oracle::mapOf({"...........", "...........", ".....#.....", ".....#.....", "...........",
                                            ".....#.....", ".....#.....", "...........", "..........."}));
    const SearchTrace trace = traceOf(world, between({2, 4.5}, {9, 4.5}, 0.6));
    EXPECT_THAT(textOf(trace, Kind::TooNarrow), HasSubstr("is 1 wide, and the agent needs 1.2"));
    EXPECT_THAT(textOf(trace, Kind::Expanded), HasSubstr("Expands a junction"));
    EXPECT_EQ(textOf(traceOf(world, between({2, 4.5}, {9, 4.5}, 0.4)), Kind::TooNarrow), "");
}

TEST(SearchTrace, FollowsPortals) {
    EXPECT_THAT(textOf(traceOf(bake(smallTown()), between({2, 5}, {15, 5}, 0.3)), Kind::Portal), HasSubstr("\"back\""));
}

} // namespace
} // namespace waywright
