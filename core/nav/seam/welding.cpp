#include "seam/welding.h"

#include "seam/seams.h"
#include "world/world_data.h"

#include <numeric>

namespace waywright::detail {
namespace {

/// For each surface, the least deeply nested of those that the portals join it to.
std::vector<SurfaceIndex> rootsOf(const Layout& layout, std::span<const std::uint32_t> portals) {
    std::vector<SurfaceIndex> roots(layout.surfaces.size());
    std::iota(roots.begin(), roots.end(), 0);
    const auto rootOf = [&](SurfaceIndex surface) {
        while (roots[surface] != surface)
            surface = roots[surface] = roots[roots[surface]];
        return surface;
    };
    const auto rank = [&](SurfaceIndex surface) { return std::pair(layout.surfaces[surface].depth, surface); };
    for (const std::uint32_t portal : portals) {
        const auto [from, to] = layout.surfacesOf(portal);
        const auto [kept, lost] = std::ranges::minmax(std::array{rootOf(from), rootOf(to)}, {}, rank);
        roots[lost] = kept;
    }
    for (SurfaceIndex surface = 0; surface < roots.size(); ++surface)
        roots[surface] = rootOf(surface);
    return roots;
}

/// The walls along several forks may close a way together.
void limitRoomBetween(std::vector<Joint>& joints) {
    std::vector<Joint*> forks;
    for (Joint& joint : joints)
        if (joint.forks())
            forks.push_back(&joint);
    for (std::size_t index = 0; index < forks.size(); ++index)
        for (Joint* other : std::span(forks).first(index)) {
            Joint& fork = *forks[index];
            const double apart = std::sqrt(squaredDistance(fork.cuts[0], other->cuts[0])) - fork.gap() - other->gap();
            fork.room = std::min(fork.room, apart);
            other->room = std::min(other->room, apart);
        }
}

} // namespace

Welding::Welding(const WorldData& world, const Tariff& tariff, std::span<const std::uint32_t> portals, double time)
    : sheetOf_(world.map.surfaces.size()), jointOf_(world.map.portals.size()), layout_(*world.layout) {
    struct Parts {
        std::vector<Sheet::Member> members;
        std::vector<Joint> joints;
    };
    const std::vector<SurfaceIndex> roots = rootsOf(layout_, portals);
    const auto memberFor = [&](SurfaceIndex surface) {
        return Sheet::Member{surface, &world.ground(surface, tariff),
                             transformBetween(world, surface, roots[surface], time)};
    };
    std::map<SurfaceIndex, Parts> parts;
    for (const std::uint32_t portal : portals) {
        Joint joint{portal, layout_.surfacesOf(portal)};
        Parts& sheet = parts[roots[joint.surfaces[0]]];
        const Sheet::Member from = memberFor(joint.surfaces[0]);
        const Sheet::Member to = memberFor(joint.surfaces[1]);
        const auto place = [](const Sheet::Member& member, const Segment& span) {
            return Segment{member.toSheet.apply(span.a), member.toSheet.apply(span.b)};
        };
        const Portal& link = world.map.portals[portal];
        if (fitJoint({{{from.ground->mesh.get(), from.toSheet}, {to.ground->mesh.get(), to.toSheet}}},
                     {place(from, link.from.span), place(to, link.to.span)}, joint))
            sheet.joints.push_back(std::move(joint));
    }
    for (auto& [root, sheet] : parts)
        sheet.members.push_back(memberFor(root));
    for (SurfaceIndex surface = 0; surface < roots.size(); ++surface)
        if (roots[surface] != surface)
            parts[roots[surface]].members.push_back(memberFor(surface));

    for (auto& [root, each] : parts) {
        limitRoomBetween(each.joints);
        const Sheet& sheet = sheets_.emplace_back(each.members, std::move(each.joints));
        for (const Sheet::Member& member : each.members)
            sheetOf_[member.surface] = &sheet;
        for (const Joint& joint : sheet.joints()) {
            jointOf_[joint.portal] = &joint;
            if (joint.forks())
                forks_.push_back(&joint);
        }
    }

    for (Station& station : layout_.stations)
        if (const Sheet* sheet = sheetOf_[station.surface]) {
            station.at = sheet->patchOf(station.surface).toSheet.apply(station.at);
            station.surface = sheet->root();
        }
    layout_.listStations(world.map, [&](std::uint32_t portal) { return !jointOf_[portal]; });
}

std::size_t Welding::bytes() const {
    std::size_t bytes = layout_.stations.capacity() * sizeof(Station) + layout_.surfaces.size() * sizeof(Layout::Node);
    for (const Sheet& sheet : sheets_)
        bytes += sheet.bytes();
    return bytes;
}

} // namespace waywright::detail
