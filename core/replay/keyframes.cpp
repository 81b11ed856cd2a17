#include "keyframes.h"

#include <cassert>
#include <cmath>

namespace waywright::detail {

void Keyframes::keep(const Crowd& crowd) {
    if (frames_.contains(crowd.steps()))
        return;
    const CrowdSnapshot* earlier = frames_.empty() ? nullptr : &frames_.at(atOrBefore(crowd.steps())).crowd;
    const auto added = frames_.emplace(crowd.steps(), Keyframe{CrowdSnapshot(crowd, earlier)}).first;
    recount(added);
    recount(std::next(added));
}

void Keyframes::recount(Frames::iterator keyframe) {
    if (keyframe == frames_.end())
        return;
    auto& [crowd, bytes] = keyframe->second;
    bytes_ -= bytes;
    bytes = crowd.bytesBeyond(keyframe == frames_.begin() ? nullptr : &std::prev(keyframe)->second.crowd);
    bytes_ += bytes;
}

void Keyframes::drop(Frames::iterator keyframe) {
    bytes_ -= keyframe->second.bytes;
    recount(frames_.erase(keyframe));
}

void Keyframes::discardAfter(std::int64_t frame) {
    assert(!frames_.empty() && frames_.begin()->first <= frame);
    while (frames_.rbegin()->first > frame)
        drop(std::prev(frames_.end()));
}

void Keyframes::limit(std::size_t bytes, std::int64_t present) {
    // Within this many frames of the present, a gap counts for more, since that is where users step back.
    constexpr double nearby = 4 * interval;
    while (bytes_ > bytes && frames_.size() > 1) {
        auto cheapest = std::prev(frames_.end());
        double minLoss = infinity;
        for (auto keyframe = std::next(frames_.begin()); std::next(keyframe) != frames_.end(); ++keyframe) {
            const auto gap = static_cast<double>(std::next(keyframe)->first - std::prev(keyframe)->first);
            const double loss =
                gap * (1 + std::pow(nearby / static_cast<double>(1 + std::abs(keyframe->first - present)), 4));
            if (loss < minLoss) {
                minLoss = loss;
                cheapest = keyframe;
            }
        }
        drop(cheapest);
    }
}

} // namespace waywright::detail
