#include <waywright/navmesh/weld_cache.h>
#include <waywright/navmesh/world_data.h>

namespace waywright::detail {

std::shared_ptr<const WeldedMesh> WeldCache::weld(const WorldData& world, std::span<const WeldedMesh::Member> members,
                                                  std::vector<SeamJoint> joints) const {
    constexpr std::size_t maxKept = 4;
    {
        const std::lock_guard lock(mutex_);
        // While its owner lives, a mesh's address identifies it.
        std::erase_if(entries_, [](const Entry& entry) {
            return std::ranges::any_of(entry.owners, [](const auto& owner) { return owner.expired(); });
        });
        const auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
            return std::ranges::equal(entry.members, members) && std::ranges::equal(entry.weldedMesh->joints(), joints);
        });
        if (found != entries_.end()) {
            std::rotate(found, found + 1, entries_.end());
            return entries_.back().weldedMesh;
        }
    }
    Entry made{{members.begin(), members.end()}, {}, std::make_shared<WeldedMesh>(members, std::move(joints))};
    for (const WeldedMesh::Member& member : members)
        made.owners.emplace_back(world.surfaces[member.surface]);
    const std::lock_guard lock(mutex_);
    if (entries_.size() == maxKept)
        entries_.erase(entries_.begin());
    return entries_.emplace_back(std::move(made)).weldedMesh;
}

} // namespace waywright::detail
