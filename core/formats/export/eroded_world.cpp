#include "export/eroded_world.h"

#include "export/mesh/erosion.h"
#include "export/mesh/shadows.h"
#include "export/portals.h"
#include "export/stands.h"

#include <waywright/navmesh/seams.h>

#include <map>

namespace waywright::exports {
namespace {

using detail::TriangleId;
using detail::WeldedMesh;

const detail::TriMesh& terrainMeshOf(const detail::BakedSurface& baked) {
    return baked.terrainMesh ? *baked.terrainMesh : *baked.mesh;
}

/// A surface in a welding: part of a sheet, or on its own.
struct Welded {
    Welded(const Job& job, const detail::WeldedWorld* weldedWorld, SurfaceIndex own)
        : surface(own), weldedMesh(weldedWorld ? weldedWorld->weldedMeshOf(own) : nullptr),
          baked(weldedMesh ? weldedMesh->baked() : job.baked(own)),
          toMesh(weldedMesh ? weldedMesh->memberOf(own).toWelded : Transform()) {}

    SurfaceIndex root() const { return weldedMesh ? weldedMesh->root() : surface; }

    /// Visits the triangles of the ground that one of the surface's own became.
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

class WorldEroder {
public:
    WorldEroder(const Job& job, Navmesh& navmesh) : job_(job), navmesh_(navmesh), seams_(openSeams(job)) {}

    HalfEdgeMesh run(const Pace& pace) {
        const std::size_t count = job_.map().surfaces.size();
        std::vector<double> work{0};
        for (SurfaceIndex surface = 0; surface < count; ++surface) {
            const Pace own = pace.part(0, 0.3 / static_cast<double>(count)).part(surface, surface + 1);
            navmesh_.stands.push_back(standsOn(job_, surface, own));
            work.push_back(work.back() + terrainMeshOf(job_.baked(surface)).triangles.size());
        }
        weldedWorld_ = weld(seams_);
        for (std::uint32_t portal = 0; portal < job_.map().portals.size(); ++portal)
            navmesh_.isWelded.push_back(weldedWorld_ && weldedWorld_->jointOf(portal));
        std::map<SurfaceIndex, std::vector<Vec2>> standsByRoot;
        for (SurfaceIndex surface = 0; surface < count; ++surface) {
            const Welded welded(job_, weldedWorld_.get(), surface);
            addStands(welded, standsByRoot[welded.root()]);
        }
        mesh_.sides.reserve(6 * static_cast<std::size_t>(work.back()));
        for (const auto& [root, stands] : standsByRoot)
            erode(Welded(job_, weldedWorld_.get(), root), stands,
                  pace.part(0.3, 1).part(work[root] / work.back(), work[root + 1] / work.back()));
        return std::move(mesh_);
    }

private:
    /// By the surface that goes on past them, in the order of their portals.
    using Forks = std::map<SurfaceIndex, std::vector<const detail::SeamJoint*>>;

    std::shared_ptr<const detail::WeldedWorld> weld(std::span<const std::uint32_t> portals) const {
        return job_.world.data().seams().weld(job_.world.data(), job_.areaCosts(), portals, 0);
    }

    void addStands(const Welded& welded, std::vector<Vec2>& stands) const {
        for (const detail::MeshPoint& stand : navmesh_.stands[welded.surface])
            stands.push_back(welded.toMesh.apply(stand.at));
    }

    /// Lists the sheet's slits, and returns the joints that make them.
    Forks findSlits(const WeldedMesh& weldedMesh) {
        const Transform& toWorld = navmesh_.relief.toWorld(weldedMesh.root());
        Forks forks;
        for (const detail::SeamJoint& joint : weldedMesh.joints())
            for (const std::size_t side : {0, 1})
                if (joint.goesOn[side]) {
                    const Segment line{toWorld.apply(joint.cuts[side].a), toWorld.apply(joint.cuts[side].b)};
                    navmesh_.slits.push_back({joint.surfaces[side], line});
                    forks[joint.surfaces[side]].push_back(&joint);
                }
        return forks;
    }

    /// An agent that stays on the bank under a deck minds neither the slit nor the deck's walls, so the bank takes the
    /// margins that it has without those seams. Near a slit it keeps what either set leaves free.
    void addWholeMargins(const Welded& slit, std::span<const detail::SeamJoint* const> forks, MarginCover& cover,
                         SecondCover& second, const Pace& pace) {
        std::vector<std::uint32_t> others = seams_;
        std::erase_if(others, [&](std::uint32_t portal) {
            return std::ranges::binary_search(forks, portal, {}, &detail::SeamJoint::portal);
        });
        const auto weldedWorld = weld(others);
        const Welded whole(job_, weldedWorld.get(), slit.surface);
        std::vector<Vec2> stands;
        addStands(whole, stands);
        const MarginCover wanted = marginsOf(terrainMeshOf(whole.baked), navmesh_.erosion, stands, pace);

        std::vector<TriangleId> owners(terrainMeshOf(whole.baked).triangles.size(), none);
        const detail::TriMesh& own = terrainMeshOf(job_.baked(slit.surface));
        for (TriangleId triangle = 0; triangle < own.triangles.size(); ++triangle)
            whole.forEachPieceOf(triangle, [&](TriangleId piece) { owners[piece] = triangle; });
        second.holdsOn.resize(terrainMeshOf(slit.baked).triangles.size());
        detail::FloodFill flood;
        for (const detail::SeamJoint* fork : forks) {
            const Segment& cut = fork->cuts[fork->surfaces[0] == slit.surface ? 0 : 1];
            const Box near = Box::around(slit.toMesh.unapply(cut.a), slit.toMesh.unapply(cut.b));
            own.forEachIn(near.grown(navmesh_.erosion.reach), flood, [&](TriangleId triangle) {
                slit.forEachPieceOf(triangle, [&](TriangleId piece) { second.holdsOn[piece] = true; });
            });
        }

        std::erase_if(cover.meetings, [&](const MarginCover::Meeting& meeting) {
            const detail::TriangleOrigin& piece = slit.weldedMesh->originOf(meeting.triangle);
            return piece.surface == slit.surface && !piece.isFiller && !second.holdsOn[meeting.triangle];
        });
        const auto first = static_cast<std::uint32_t>(cover.margins.size());
        const Transform across = slit.toMesh * whole.toMesh.inverse();
        for (const Margin& margin : wanted.margins)
            cover.margins.push_back({none, across.apply(margin.origin), across.rotate(margin.normal), margin.box});
        for (const MarginCover::Meeting& meeting : wanted.meetings)
            if (owners[meeting.triangle] != none)
                slit.forEachPieceOf(owners[meeting.triangle], [&](TriangleId piece) {
                    (second.holdsOn[piece] ? second.meetings : cover.meetings)
                        .push_back({piece, first + meeting.margin});
                });
    }

    void erode(const Welded& root, const std::vector<Vec2>& stands, const Pace& pace) {
        const detail::BakedSurface& baked = root.baked;
        MarginCover cover = marginsOf(terrainMeshOf(baked), navmesh_.erosion, stands, pace.part(0, 0.4));
        SecondCover whole;
        const auto surfaceOf = [&](TriangleId triangle) {
            return root.weldedMesh ? root.weldedMesh->originOf(triangle).surface : root.surface;
        };
        const Forks slits = root.weldedMesh ? findSlits(*root.weldedMesh) : Forks{};
        for (const auto& [surface, forks] : slits)
            cutShadows(cover, forks, surface, surfaceOf, navmesh_.erosion);
        for (const auto& [surface, forks] : slits)
            addWholeMargins(Welded(job_, weldedWorld_.get(), surface), forks, cover, whole, pace.part(0.4, 0.5));
        const auto labelOf = [&](TriangleId triangle) {
            return Label{.surface = surfaceOf(triangle),
                         .terrain = baked.terrainMesh
                                        ? detail::terrainOf(baked.terrainMesh->triangles[triangle].areaType)
                                        : baked.terrains.front()};
        };
        addEroded(terrainMeshOf(baked), cover, whole, navmesh_.relief.toWorld(root.surface), labelOf,
                  navmesh_.erosion.snap, mesh_, pace.part(0.5, 1));
    }

    const Job& job_;
    Navmesh& navmesh_;
    std::vector<std::uint32_t> seams_;
    std::shared_ptr<const detail::WeldedWorld> weldedWorld_;
    HalfEdgeMesh mesh_;
};

} // namespace

HalfEdgeMesh erodeWorld(const Job& job, Navmesh& navmesh, const Pace& pace) {
    return WorldEroder(job, navmesh).run(pace);
}

} // namespace waywright::exports
