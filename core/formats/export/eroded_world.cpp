#include "export/navmesh.h"
#include "export/portals.h"

#include <waywright/nav/nearest_point_search.h>
#include <waywright/navmesh/seams.h>

#include <map>

namespace waywright::exports {
namespace {

using detail::TriangleId;
using detail::WeldedMesh;

const detail::TriMesh& terrainMeshOf(const detail::BakedSurface& baked) {
    return baked.terrainMesh ? *baked.terrainMesh : *baked.mesh;
}

/// Finds a seed, a point at which the agent fits, in each connected region that has one. Erosion keeps seeds free.
std::vector<detail::MeshPoint> findSeeds(const Job& job, SurfaceIndex surface, const ProgressRange& progress) {
    const detail::NavMesh& walls = *job.baked(surface).mesh;
    const double radius = job.type().radius;
    std::vector<detail::MeshPoint> seeds;
    std::vector<bool> hasSeed(walls.triangles.size());
    detail::NearestPointSearch nearestSearch;
    for (TriangleId triangle = 0; triangle < walls.triangles.size(); ++triangle) {
        progress.step(triangle, walls.triangles.size());
        if (!walls.isGround(triangle))
            continue;
        const TriangleId region = reachRegionOf(job, surface, triangle);
        if (hasSeed[region])
            continue;
        // Skip a triangle whose circumradius is under the agent's radius: all its points are too near a corner.
        const auto [a, b, c] = walls.cornersOf(triangle);
        const std::array sides{distance(a, b), distance(b, c), distance(c, a)};
        if (sides[0] * sides[1] * sides[2] < 1.999 * radius * orient(a, b, c))
            continue;
        if (const auto meshPoint = nearestSearch.find(job.baked(surface), {surface, (a + b + c) / 3}, radius,
                                                      std::ranges::max(sides), {&region, 1})) {
            seeds.push_back(meshPoint);
            hasSeed[region] = true;
        }
    }
    return seeds;
}

/// A surface and the mesh that holds it: a welded mesh if seams join it to others, or else its own.
struct WeldedSurface {
    WeldedSurface(const Job& job, const detail::WeldedWorld* weldedWorld, SurfaceIndex own)
        : surface(own), weldedMesh(weldedWorld ? weldedWorld->weldedMeshOf(own) : nullptr),
          baked(weldedMesh ? weldedMesh->baked() : job.baked(own)),
          toMesh(weldedMesh ? weldedMesh->memberOf(own).toWelded : Transform()) {}

    SurfaceIndex root() const { return weldedMesh ? weldedMesh->root() : surface; }

    /// Visits the triangles of `baked` into which welding split one of the surface's own.
    template <class Visit>
    void forEachPieceOf(TriangleId own, Visit visit) const {
        if (!weldedMesh)
            return visit(own);
        for (TriangleId piece = weldedMesh->memberOf(surface).firstPieceOf[own]; piece != none;
             piece = weldedMesh->originOf(piece).next)
            visit(piece);
    }

    SurfaceIndex surface;
    const WeldedMesh* weldedMesh;
    const detail::BakedSurface& baked;
    Transform toMesh;
};

/// Erodes the surfaces, one welded mesh at a time, into a single half-edge mesh in world coordinates.
class WorldEroder {
public:
    WorldEroder(const Job& job, ErodedMesh& navmesh) : job_(job), navmesh_(navmesh), seams_(openSeams(job)) {}

    HalfEdgeMesh run(const ProgressRange& progress) {
        const std::size_t count = job_.map().surfaces.size();
        std::vector<double> work{0};
        for (SurfaceIndex surface = 0; surface < count; ++surface) {
            const ProgressRange own = progress.part(0, 0.3 / static_cast<double>(count)).part(surface, surface + 1);
            navmesh_.seeds.push_back(findSeeds(job_, surface, own));
            work.push_back(work.back() + terrainMeshOf(job_.baked(surface)).triangles.size());
        }
        weldedWorld_ = weld(seams_);
        for (std::uint32_t portal = 0; portal < job_.map().portals.size(); ++portal)
            navmesh_.isWelded.push_back(weldedWorld_ && weldedWorld_->jointOf(portal));
        std::map<SurfaceIndex, std::vector<Vec2>> seedsByRoot;
        for (SurfaceIndex surface = 0; surface < count; ++surface) {
            const WeldedSurface welded(job_, weldedWorld_.get(), surface);
            addSeeds(welded, seedsByRoot[welded.root()]);
        }
        mesh_.sides.reserve(6 * static_cast<std::size_t>(work.back()));
        for (const auto& [root, seeds] : seedsByRoot)
            erode(WeldedSurface(job_, weldedWorld_.get(), root), seeds,
                  progress.part(0.3, 1).part(work[root] / work.back(), work[root + 1] / work.back()));
        return std::move(mesh_);
    }

private:
    /// The seam joints that make slits, in portal order, by the surface that continues under them.
    using SlitJoints = std::map<SurfaceIndex, std::vector<const detail::SeamJoint*>>;

    std::shared_ptr<const detail::WeldedWorld> weld(std::span<const std::uint32_t> portals) const {
        return job_.world.data().seams().weld(job_.world.data(), job_.areaCosts(), portals, 0);
    }

    void addSeeds(const WeldedSurface& welded, std::vector<Vec2>& seeds) const {
        for (const detail::MeshPoint& seed : navmesh_.seeds[welded.surface])
            seeds.push_back(welded.toMesh.apply(seed.at));
    }

    /// Adds the welded mesh's slits to the navmesh, and returns the joints that make them.
    SlitJoints findSlits(const WeldedMesh& weldedMesh) {
        const Transform& toWorld = navmesh_.sampler.toWorld(weldedMesh.root());
        SlitJoints slitJoints;
        for (const detail::SeamJoint& joint : weldedMesh.joints())
            for (const std::size_t side : {0, 1})
                if (joint.continuesBehind[side]) {
                    const Segment line{toWorld.apply(joint.cuts[side].a), toWorld.apply(joint.cuts[side].b)};
                    navmesh_.slits.push_back({joint.surfaces[side], line});
                    slitJoints[joint.surfaces[side]].push_back(&joint);
                }
        return slitJoints;
    }

    /// Neither the slit nor the deck's walls block an agent that stays under a deck, so that surface gets the margins
    /// that it has without those seams. Near a slit it keeps whatever either set of margins leaves free.
    void addUnweldedMargins(const WeldedSurface& slit, std::span<const detail::SeamJoint* const> slitJoints,
                            MarginSet& marginSet, AlternativeMargins& alternative, const ProgressRange& progress) {
        std::vector<std::uint32_t> others = seams_;
        std::erase_if(others, [&](std::uint32_t portal) {
            return std::ranges::binary_search(slitJoints, portal, {}, &detail::SeamJoint::portal);
        });
        const auto weldedWorld = weld(others);
        const WeldedSurface whole(job_, weldedWorld.get(), slit.surface);
        std::vector<Vec2> seeds;
        addSeeds(whole, seeds);
        const MarginSet wanted = marginsOf(terrainMeshOf(whole.baked), navmesh_.erosion, seeds, progress);

        std::vector<TriangleId> owners(terrainMeshOf(whole.baked).triangles.size(), none);
        const detail::TriMesh& own = terrainMeshOf(job_.baked(slit.surface));
        for (TriangleId triangle = 0; triangle < own.triangles.size(); ++triangle)
            whole.forEachPieceOf(triangle, [&](TriangleId piece) { owners[piece] = triangle; });
        alternative.appliesTo.resize(terrainMeshOf(slit.baked).triangles.size());
        detail::FloodFill flood;
        for (const detail::SeamJoint* joint : slitJoints) {
            const Segment& cut = joint->cutOf(slit.surface);
            const Box near = Box::around(slit.toMesh.unapply(cut.a), slit.toMesh.unapply(cut.b));
            own.forEachIn(near.grown(navmesh_.erosion.reach), flood, [&](TriangleId triangle) {
                slit.forEachPieceOf(triangle, [&](TriangleId piece) { alternative.appliesTo[piece] = true; });
            });
        }

        std::erase_if(marginSet.overlaps, [&](const MarginSet::Overlap& overlap) {
            const detail::TriangleOrigin& piece = slit.weldedMesh->originOf(overlap.triangle);
            return piece.surface == slit.surface && !piece.isFiller && !alternative.appliesTo[overlap.triangle];
        });
        const auto first = static_cast<std::uint32_t>(marginSet.margins.size());
        const Transform across = slit.toMesh * whole.toMesh.inverse();
        for (const Margin& margin : wanted.margins)
            marginSet.margins.push_back({none, across.apply(margin.origin), across.rotate(margin.normal), margin.box});
        for (const MarginSet::Overlap& overlap : wanted.overlaps)
            if (owners[overlap.triangle] != none)
                slit.forEachPieceOf(owners[overlap.triangle], [&](TriangleId piece) {
                    (alternative.appliesTo[piece] ? alternative.overlaps : marginSet.overlaps)
                        .push_back({piece, first + overlap.margin});
                });
    }

    void erode(const WeldedSurface& root, const std::vector<Vec2>& seeds, const ProgressRange& progress) {
        const detail::BakedSurface& baked = root.baked;
        MarginSet marginSet = marginsOf(terrainMeshOf(baked), navmesh_.erosion, seeds, progress.part(0, 0.4));
        AlternativeMargins whole;
        const auto surfaceOf = [&](TriangleId triangle) {
            return root.weldedMesh ? root.weldedMesh->originOf(triangle).surface : root.surface;
        };
        const SlitJoints slits = root.weldedMesh ? findSlits(*root.weldedMesh) : SlitJoints{};
        for (const auto& [surface, slitJoints] : slits)
            cutShadows(marginSet, slitJoints, surface, surfaceOf, navmesh_.erosion);
        for (const auto& [surface, slitJoints] : slits)
            addUnweldedMargins(WeldedSurface(job_, weldedWorld_.get(), surface), slitJoints, marginSet, whole,
                               progress.part(0.4, 0.5));
        const auto labelOf = [&](TriangleId triangle) {
            return Label{.surface = surfaceOf(triangle),
                         .terrain = baked.terrainMesh
                                        ? detail::terrainOf(baked.terrainMesh->triangles[triangle].areaType)
                                        : baked.terrains.front()};
        };
        addEroded(terrainMeshOf(baked), marginSet, whole, navmesh_.sampler.toWorld(root.surface), labelOf,
                  navmesh_.erosion.snap, mesh_, progress.part(0.5, 1));
    }

    const Job& job_;
    ErodedMesh& navmesh_;
    std::vector<std::uint32_t> seams_;
    std::shared_ptr<const detail::WeldedWorld> weldedWorld_;
    HalfEdgeMesh mesh_;
};

} // namespace

HalfEdgeMesh erodeWorld(const Job& job, ErodedMesh& navmesh, const ProgressRange& progress) {
    return WorldEroder(job, navmesh).run(progress);
}

} // namespace waywright::exports
