#include "region_labeller.h"

#include <waywright/base/sort.h>

namespace waywright::detail {

RegionLabels RegionLabeller::build(const TriMesh& mesh, double squaredWidth) {
    mesh_ = &mesh;
    squaredWidth_ = squaredWidth;
    DisjointSets sets(mesh.triangles.size());
    for (TriangleId triangle = 0; triangle < mesh.triangles.size(); ++triangle)
        for (const Edge edge : edgesOf(triangle))
            if (edge < mesh.twin(edge) && isPassable(edge))
                sets.join(triangle, mesh.across(edge));
    std::vector<std::uint32_t> labels(mesh.triangles.size());
    for (TriangleId triangle = 0; triangle < labels.size(); ++triangle)
        labels[triangle] = sets.find(triangle);
    RegionLabels regions;
    regions.squaredWidth_ = squaredWidth;
    regions.labelsMade_ = mesh.triangles.size();
    regions.labels_.assign(std::move(labels));
    return regions;
}

void RegionLabeller::repair(const TriMesh& mesh, std::span<const TriangleId> fresh, RegionLabels& regions) {
    mesh_ = &mesh;
    squaredWidth_ = regions.squaredWidth_;
    startFronts(fresh, regions);
    constexpr std::size_t maxStepsPerTurn = 64;
    for (std::size_t steps = 1; !frontsAgree(); steps = std::min(2 * steps, maxStepsPerTurn))
        for (const std::uint32_t front : spreading_)
            spread(front, steps);

    // A region keeps the label of the fronts that are still spreading in it. Any other has been flooded whole.
    std::vector<std::uint32_t> labels(fronts_.size(), none);
    for (const std::uint32_t front : spreading_)
        labels[connected_.find(front)] = fronts_[front].label;
    regions.labels_.grow(mesh.triangles.size() - regions.labels_.size());
    for (const TriangleId triangle : claimed_) {
        if (!mesh.isGround(triangle))
            continue;
        std::uint32_t& label = labels[connected_.find(frontOf_.get(triangle, none))];
        if (label == none)
            label = regions.labelsMade_++;
        if (regions.labels_[triangle] != label)
            regions.labels_.edit(triangle) = label;
    }
}

void RegionLabeller::claim(TriangleId triangle, std::uint32_t front) {
    frontOf_.set(triangle, front);
    claimed_.push_back(triangle);
}

/// Each fresh triangle gets a front that never spreads, and each old neighbour one that does.
void RegionLabeller::startFronts(std::span<const TriangleId> fresh, const RegionLabels& regions) {
    frontOf_.reset(mesh_->triangles.size());
    claimed_.clear();
    fronts_.clear();
    spreading_.clear();
    const auto start = [&](TriangleId triangle) {
        if (frontOf_.has(triangle))
            return false;
        claim(triangle, static_cast<std::uint32_t>(fronts_.size()));
        fronts_.emplace_back();
        return true;
    };
    std::ranges::for_each(fresh, start);
    const std::size_t freshCount = claimed_.size();
    for (const TriangleId triangle : fresh)
        for (const Edge edge : edgesOf(triangle))
            if (mesh_->twin(edge) != none && mesh_->isGround(mesh_->across(edge)) && start(mesh_->across(edge))) {
                fronts_.back() = {regions.labels_[claimed_.back()], {claimed_.back()}};
                spreading_.push_back(static_cast<std::uint32_t>(fronts_.size() - 1));
            }
    met_ = sites_ = connected_ = DisjointSets(fronts_.size());
    for (std::uint32_t front = 0; front < freshCount; ++front)
        for (const Edge edge : edgesOf(claimed_[front]))
            if (mesh_->twin(edge) != none && frontOf_.has(mesh_->across(edge))) {
                const std::uint32_t beside = frontOf_.get(mesh_->across(edge), none);
                sites_.join(front, beside);
                if (isPassable(edge))
                    connected_.join(front, beside);
            }
}

void RegionLabeller::spread(std::uint32_t front, std::size_t steps) {
    for (; steps > 0 && fronts_[front].isSpreading(); --steps)
        for (const Edge edge : edgesOf(fronts_[front].queue[fronts_[front].next++])) {
            if (!isPassable(edge))
                continue;
            const TriangleId beyond = mesh_->across(edge);
            const std::uint32_t own = met_.find(front);
            if (!frontOf_.has(beyond)) {
                claim(beyond, own);
                fronts_[own].queue.push_back(beyond);
            } else if (const std::uint32_t other = met_.find(frontOf_.get(beyond, none));
                       fronts_[other].label != none && met_.join(own, other)) {
                sites_.join(own, other);
                connected_.join(own, other);
                Front& kept = fronts_[std::min(own, other)];
                Front& merged = fronts_[std::max(own, other)];
                while (merged.isSpreading())
                    kept.queue.push_back(merged.queue[merged.next++]);
            }
        }
}

/// Lists the fronts that are spreading, and returns whether their labels and their regions match one to one
/// at each site. The fronts of different sites need not meet, because an old route can be mended at each on its own.
bool RegionLabeller::frontsAgree() {
    for (std::uint32_t& front : spreading_)
        front = met_.find(front);
    sort(spreading_);
    spreading_.erase(std::unique(spreading_.begin(), spreading_.end()), spreading_.end());
    std::erase_if(spreading_, [&](std::uint32_t front) { return !fronts_[front].isSpreading(); });

    std::vector<std::pair<std::uint64_t, std::uint64_t>> pairs;
    for (const std::uint32_t front : spreading_)
        pairs.emplace_back(std::uint64_t{sites_.find(front)} << 32U | fronts_[front].label, connected_.find(front));
    const auto eachFirstHasOneSecond = [&] {
        sort(pairs);
        return std::ranges::adjacent_find(pairs, [](const auto& one, const auto& next) {
                   return one.first == next.first && one.second != next.second;
               }) == pairs.end();
    };
    if (!eachFirstHasOneSecond())
        return false;
    for (auto& [label, region] : pairs)
        std::swap(label, region);
    return eachFirstHasOneSecond();
}

} // namespace waywright::detail
