#include "../nav/asking.h"
#include "mesh_faults.h"
#include "oracles/random_edits.h"

#include <waywright/navmesh/clearance.h>
#include <waywright/navmesh/nav_file.h>
#include <waywright/runtime/game_world.h>

namespace waywright {
namespace {

constexpr int cellsAcross = 14;

/// The largest diameter that gets from one point to the other, or -1 if either is in a wall.
double widestWay(const World& world, std::size_t type, Vec2 from, Vec2 to, detail::FloodFill& flood) {
    const detail::NavMesh& mesh = *world.data().baked(0, world.data().costTable->byType[type]).mesh;
    const detail::MeshPoint start = mesh.meshPointAt(from, flood);
    const detail::MeshPoint end = mesh.meshPointAt(to, flood);
    if (!start || !end)
        return -1;
    return std::min({std::sqrt(mesh.connectivity().between(start.triangle, end.triangle).squaredWidth),
                     2 * nearestWall(mesh, start, cellsAcross).distance,
                     2 * nearestWall(mesh, end, cellsAcross).distance});
}

/// Returns the first of some random questions that the two worlds answer differently.
std::string differenceOf(const World& edited, const World& fresh, std::size_t type, Random& random) {
    const auto anyPoint = [&] { return Vec2{random.between(0, cellsAcross), random.between(0, cellsAcross)}; };
    detail::FloodFill flood;
    for (int count = 0; count < 30; ++count) {
        const Vec2 from = anyPoint();
        const Vec2 to = lerp(from, anyPoint(), 0.4);
        if (std::abs(widestWay(edited, type, from, to, flood) - widestWay(fresh, type, from, to, flood)) > 1e-5)
            return "the widest way from " + oracle::textOf(from) + " to " + oracle::textOf(to);
    }
    for (const PathMode mode : {PathMode::Exists, PathMode::Shortest}) {
        PathQuery query = between(anyPoint(), anyPoint(), random.chance(0.3) ? 0.001 : random.between(0.01, 0.6), mode);
        query.who.agent = fresh.map().agentTypes[type].id;
        // With even costs the shortest path is exact, so that any difference is the mesh's.
        for (const Terrain& terrain : fresh.map().terrains)
            query.who.costs.push_back({terrain.id, 1});
        query.corridorWidth = 0;
        const Path ours = ask(edited, query);
        const Path theirs = ask(fresh, query);
        const double slack = ours.proved && theirs.proved ? 1e-4 : 0.03 * theirs.cost;
        if (ours.status != theirs.status ||
            (ours.status == PathStatus::Found && std::abs(ours.cost - theirs.cost) > slack))
            return std::string(nameOf(mode)) + " path, " + describe(0, query);
    }
    return {};
}

/// The length of the walls that are about as thin as the distance within which corners snap together. Whether such a
/// wall survives noding is a matter of rounding, and differs even between two full bakes of nearly the same map.
double hairlinesOf(const World& world, std::size_t type) {
    const detail::NavMesh& mesh = *world.data().baked(0, world.data().costTable->byType[type]).mesh;
    double total = 0;
    for (detail::TriangleId triangle = 0; triangle < mesh.triangles.size(); ++triangle)
        for (const detail::Edge edge : detail::edgesOf(triangle))
            if (mesh.isGround(triangle) && !mesh.isGround(mesh.across(edge))) {
                const Segment wall = mesh.segment(edge);
                const double length = distance(wall.a, wall.b);
                total += orient(wall.b, wall.a, mesh.vertices[mesh.apex(mesh.twin(edge))]) < 3e-7 * length ? length : 0;
            }
    return total;
}

class DegenerateEdits : public testing::TestWithParam<int> {};

/// The four parts make 100,000 edits with WAYWRIGHT_TRIALS=50.
TEST_P(DegenerateEdits, AnswerAsAFreshCgalBakeDoes) {
    constexpr int editsOnOneMap = 125;
    constexpr std::array makers{oracle::randomObstacles, oracle::randomTerrain, oracle::randomCliffs,
                                oracle::randomCliffsAndTerrain};
    int edits = 0;
    int hairlines = 0;
    std::uint64_t rebuilds = 0;
    for (int seed = 0; seed < oracle::trials(4) && !HasFailure(); ++seed) {
        const World start = bake(makers[GetParam()](seed, cellsAcross));
        GameWorld game = *GameWorld::fromBytes(detail::encodeNavFile(start.data()));
        oracle::Dice dice(4 * seed + GetParam());
        Random random(~seed);
        for (int step = 0; step < editsOnOneMap && !HasFailure();) {
            SCOPED_TRACE("seed " + std::to_string(seed) + " step " + std::to_string(step));
            if (!oracle::editGroundAtRandom(game, World(game.snapshot()), dice))
                continue;
            const std::size_t type = ++step % 2 == 0 ? 0 : random.below(6);
            const World& edited = game.snapshot();
            const World fresh = bakeOnDemand(edited.map());
            ASSERT_EQ(faultOfMesh(edited, 0, type), "");
            ASSERT_THAT(areasByTerrain(edited, 0, type),
                        testing::Pointwise(testing::DoubleNear(1e-4), areasByTerrain(fresh, 0, type)));
            if (const std::string difference = differenceOf(edited, fresh, type, random); !difference.empty()) {
                ASSERT_GT(std::abs(hairlinesOf(edited, type) - hairlinesOf(fresh, type)), 0.01) << difference;
                ++hairlines;
            }
            ++edits;
        }
        rebuilds += game.rebuildCount();
    }
    std::cout << edits << " edits, " << rebuilds << " navmeshes rebuilt, " << hairlines
              << " differ by a hairline wall\n";
    EXPECT_LE(hairlines, edits / 500);
    EXPECT_LT(rebuilds, edits / 100) << "edits should be repaired, not baked again";
}

INSTANTIATE_TEST_SUITE_P(Maps, DegenerateEdits, testing::Range(0, 4));

} // namespace
} // namespace waywright
