#include "mesh_editor.h"
#include "oracles/random_maps.h"
#include "world_repairer.h"

#include <waywright/bake/bake.h>
#include <waywright/repair/predicates.h>

#include <boost/multiprecision/gmp.hpp>
#include <gmock/gmock.h>

#include <set>

namespace waywright {
namespace {

using namespace detail;
using Rational = boost::multiprecision::number<boost::multiprecision::gmp_rational, boost::multiprecision::et_off>;

Rational rationalCross(Vec2 origin, Vec2 a, Vec2 b) {
    return (Rational(a.x) - origin.x) * (Rational(b.y) - origin.y) -
           (Rational(a.y) - origin.y) * (Rational(b.x) - origin.x);
}

int rationalInCircle(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const auto lifted = [&](Vec2 p) {
        return (Rational(p.x) - d.x) * (Rational(p.x) - d.x) + (Rational(p.y) - d.y) * (Rational(p.y) - d.y);
    };
    return (lifted(a) * rationalCross(d, b, c) + lifted(b) * rationalCross(d, c, a) +
            lifted(c) * rationalCross(d, a, b))
        .sign();
}

TEST(Predicates, AgreeWithRationalArithmeticWhereDoublesDoNot) {
    Random random(1);
    int misleading = 0;
    int zeros = 0;
    for (int trial = 0; trial < oracle::trials(4000); ++trial) {
        const double scale = std::array{1e-12, 1.0, 1e3, 1e9}[random.below(4)];
        const Vec2 size{random.between(0, scale), random.between(0, scale)};
        const Pose pose{{random.between(0, scale), random.between(0, 1)},
                        random.chance(0.3) ? 0 : random.between(0, 90)};
        const Polygon box = Transform(pose).apply(cornersOf({{}, size}));
        const Vec2 onLine = lerp(box[0], box[2], random.between(-1, 2));
        const int turn = rationalCross(box[0], box[2], onLine).sign();
        ASSERT_EQ(orientation(box[0], box[2], onLine), turn);
        const int inside = rationalInCircle(box[0], box[1], box[2], box[3]);
        ASSERT_EQ(inCircle(box[0], box[1], box[2], box[3]), inside);
        misleading += orient(box[0], box[2], onLine) * turn <= 0 && turn != 0 ? 1 : 0;
        zeros += inside == 0 ? 1 : 0;
    }
    EXPECT_GT(misleading, 100);
    EXPECT_GT(zeros, 100);
}

/// Lists the triangles by their corners, rounded to what feet that were found in another order agree on.
std::multiset<std::vector<std::int64_t>> shapesOf(const TriMesh& mesh) {
    std::multiset<std::vector<std::int64_t>> shapes;
    for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
        std::set<std::pair<std::int64_t, std::int64_t>> corners;
        for (const Vec2 corner : mesh.cornersOf(id))
            corners.emplace(std::llround(corner.x * 99991), std::llround(corner.y * 99991));
        std::vector<std::int64_t> shape{mesh.triangles[id].areaType, std::popcount(mesh.triangles[id].open)};
        for (const auto& [x, y] : corners)
            shape.insert(shape.end(), {x, y});
        shapes.insert(shape);
    }
    return shapes;
}

TEST(Triangulator, BuildsTheTerrainMeshThatCgalBuilds) {
    int compared = 0;
    for (int seed = 0; seed < oracle::trials(40); ++seed) {
        const World world =
            bakeOnDemand((seed % 8 < 4 ? oracle::randomTerrain : oracle::randomCliffsAndTerrain)(seed, 20));
        const AreaCosts& costs = world.data().costTable->byType[seed % 3 == 0 ? oracle::Climber : oracle::Pedestrian];
        const BakedSurface& theirs = world.data().baked(0, costs);
        const auto ours =
            buildWithOwnTriangulator(world.data(), 0, world.data().costTable->terrainSets[costs.terrainSet]);
        ASSERT_EQ(ours->terrains, theirs.terrains);
        if (theirs.terrainMesh) {
            ASSERT_TRUE(shapesOf(*ours->terrainMesh) == shapesOf(*theirs.terrainMesh)) << seed;
            ++compared;
        }
    }
    EXPECT_GT(compared, oracle::trials(20));
}

/// The borders are not noded, and on a small lattice most pass through vertices, overlap or cross.
TEST(MeshEditor, StaysDelaunayUnderAnyEdits) {
    for (int seed = 0; seed < oracle::trials(30); ++seed) {
        Random random(seed);
        TriMesh mesh;
        MeshEditor editor;
        editor.beginWithBox(mesh, {{0, 0}, {8, 8}}, 0);
        std::vector<VertexId> vertices{0};
        for (int step = 0; step < 150; ++step) {
            const auto any = [&] { return vertices[random.below(static_cast<int>(vertices.size()))]; };
            const Border border{any(), any()};
            const double unit = seed % 2 == 0 ? 1 : 0.1 * (1 + random.below(10));
            if (const int kind = random.below(6); kind < 2) {
                vertices.push_back(editor.addVertex(Vec2{random.below(9) * unit, random.below(9) * unit}, any()));
            } else if (kind == 2) {
                editor.addBorder(border);
            } else if (kind == 3) {
                editor.removeBorder(border);
            } else if (border.tail != 0) {
                editor.removeVertexIfUnused(border.tail);
                std::erase(vertices, border.tail);
            }
        }
        double area = 0;
        for (TriangleId id = 0; id < mesh.triangles.size(); ++id) {
            if (mesh.triangles[id].corners[0] == none)
                continue;
            const auto [a, b, c] = mesh.cornersOf(id);
            ASSERT_GT(rationalCross(a, b, c).sign(), 0) << seed;
            area += orient(a, b, c) / 2;
            for (const Edge edge : edgesOf(id)) {
                const Edge twin = mesh.twin(edge);
                ASSERT_TRUE(twin == none || (mesh.twin(twin) == edge && mesh.tail(twin) == mesh.head(edge))) << seed;
                ASSERT_TRUE(twin == none || editor.isBorder(edge) ||
                            rationalInCircle(a, b, c, mesh.vertices[mesh.apex(twin)]) <= 0)
                    << seed;
            }
        }
        EXPECT_NEAR(area, 64, 1e-9);
    }
}

TEST(SelfCrossing, EdgesMayTouchButNotCross) {
    EXPECT_TRUE(crossesItself(Polygon{{0, 0}, {2, 2}, {2, 0}, {0, 2}}));
    EXPECT_TRUE(crossesItself(Polygon{{0, 0}, {1, 1}, {2, 2}, {2, 0}, {0, 2}})) << "through a corner";
    EXPECT_TRUE(crossesItself(Polygon{{0, 0}, {1, 1}, {1, 1}, {2, 2}, {2, 0}, {1, 1}, {0, 2}})) << "corner on corner";
    EXPECT_FALSE(crossesItself(Polygon{{0, 0}, {1, 1}, {2, 0}, {2, 2}, {1, 1}, {0, 2}})) << "an hourglass";
    EXPECT_FALSE(crossesItself(Polygon{{0, 0}, {4, 0}, {4, 2}, {2, 0}, {0, 2}})) << "a corner on an edge";
    EXPECT_FALSE(crossesItself(Polygon{{0, 0}, {1, 1}, {3, 3}})) << "no area";
    EXPECT_FALSE(crossesItself(Polygon{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}}))
        << "a keyhole";
}

} // namespace
} // namespace waywright
