#include <waywright/base/disjoint_sets.h>
#include <waywright/navmesh/line_walker.h>
#include <waywright/navmesh/seams.h>
#include <waywright/navmesh/welded_world.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {
namespace {

/// Returns the root for each surface: the least deeply nested of the surfaces that these portals connect it to.
std::vector<SurfaceIndex> rootsOf(const WorldLayout& layout, std::span<const std::uint32_t> portals) {
    DisjointSets groups(layout.surfaces.size());
    for (const std::uint32_t portal : portals)
        groups.join(layout.surfacesOf(portal)[0], layout.surfacesOf(portal)[1]);
    std::vector<SurfaceIndex> roots(layout.surfaces.size(), none);
    for (SurfaceIndex surface = 0; surface < roots.size(); ++surface)
        if (SurfaceIndex& root = roots[groups.find(surface)];
            root == none || layout.surfaces[surface].depth < layout.surfaces[root].depth)
            root = surface;
    for (SurfaceIndex surface = 0; surface < roots.size(); ++surface)
        roots[surface] = roots[groups.find(surface)];
    return roots;
}

/// The walls along several forks can block a route together, so each fork's clearance counts the others.
void limitRoomBetween(std::vector<SeamJoint>& joints) {
    std::vector<SeamJoint*> forks;
    for (SeamJoint& joint : joints)
        if (joint.forks())
            forks.push_back(&joint);
    for (std::size_t index = 0; index < forks.size(); ++index)
        for (SeamJoint* other : std::span(forks).first(index)) {
            SeamJoint& fork = *forks[index];
            const double apart = std::sqrt(squaredDistance(fork.cuts[0], other->cuts[0])) - fork.gap() - other->gap();
            fork.room = std::min(fork.room, apart);
            other->room = std::min(other->room, apart);
        }
}

} // namespace

WeldedWorld::WeldedWorld(const WorldData& world, const AreaCosts& areaCosts, std::span<const std::uint32_t> portals,
                         double time)
    : portals_(portals.begin(), portals.end()), terrainSet_(areaCosts.terrainSet),
      weldedMeshOf_(world.map.surfaces.size()), jointOf_(world.map.portals.size()) {
    struct Parts {
        std::vector<WeldedMesh::Member> members;
        std::vector<SeamJoint> joints;
    };
    const std::vector<SurfaceIndex> roots = rootsOf(*world.layout, portals);
    const auto memberFor = [&](SurfaceIndex surface) {
        return WeldedMesh::Member{surface, &world.baked(surface, areaCosts),
                                  transformBetween(world, surface, roots[surface], time)};
    };
    std::map<SurfaceIndex, Parts> parts;
    // A map may have thousands of seams, and each new FloodFill would clear a mark for every triangle.
    FloodFill flood;
    LineWalker lineWalker;
    for (const std::uint32_t portal : portals) {
        SeamJoint joint{portal, world.layout->surfacesOf(portal)};
        Parts& weldedMesh = parts[roots[joint.surfaces[0]]];
        const WeldedMesh::Member from = memberFor(joint.surfaces[0]);
        const WeldedMesh::Member to = memberFor(joint.surfaces[1]);
        const auto place = [](const WeldedMesh::Member& member, const Segment& span) {
            return Segment{member.toWelded.apply(span.a), member.toWelded.apply(span.b)};
        };
        const Portal& link = world.map.portals[portal];
        if (fitJoint({{{from.baked->mesh.get(), from.toWelded}, {to.baked->mesh.get(), to.toWelded}}},
                     {place(from, link.from.span), place(to, link.to.span)}, joint, flood, lineWalker))
            weldedMesh.joints.push_back(std::move(joint));
    }
    for (auto& [root, weldedMesh] : parts)
        weldedMesh.members.push_back(memberFor(root));
    for (SurfaceIndex surface = 0; surface < roots.size(); ++surface)
        if (roots[surface] != surface)
            parts[roots[surface]].members.push_back(memberFor(surface));

    for (auto& [root, each] : parts) {
        limitRoomBetween(each.joints);
        // The meshes of an exclusion may be freed before their surface is, so the surface cannot keep their weld.
        const WeldedMesh& weldedMesh = *weldedMeshes_.emplace_back(
            areaCosts.exclusion ? std::make_shared<WeldedMesh>(each.members, std::move(each.joints))
                                : world.surfaces[root]->welds.weld(world, each.members, std::move(each.joints)));
        for (const WeldedMesh::Member& member : each.members)
            weldedMeshOf_[member.surface] = &weldedMesh;
        for (const SeamJoint& joint : weldedMesh.joints()) {
            jointOf_[joint.portal] = &joint;
            if (joint.forks())
                forks_.push_back(&joint);
        }
    }

    const auto toRoot = [&](const Location& drawn) {
        const WeldedMesh* const weldedMesh = weldedMeshOf_[drawn.surface];
        return weldedMesh ? Location{weldedMesh->root(), weldedMesh->memberOf(drawn.surface).toWelded.apply(drawn.at)}
                          : drawn;
    };
    layout_ = world.layout->welded(world.map, toRoot, [&](std::uint32_t portal) { return !jointOf_[portal]; });
}

std::size_t WeldedWorld::bytes() const {
    std::size_t bytes =
        layout_.endpoints.size() * sizeof(LinkEndpoint) + layout_.surfaces.size() * sizeof(WorldLayout::Node);
    for (const auto& weldedMesh : weldedMeshes_)
        bytes += weldedMesh->bytes();
    return bytes;
}

} // namespace waywright::detail
