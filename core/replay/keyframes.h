#pragma once

#include <waywright/crowd/crowd_snapshot.h>

#include <map>

namespace waywright::detail {

/// Snapshots of a crowd at whole frames, from which any other frame can be simulated again.
class Keyframes {
public:
    /// Frames between keyframes. It bounds the steps in a seek, as long as no keyframe has been dropped.
    static constexpr std::int64_t interval = 48;

    /// Saves the crowd's current frame, unless it is saved already.
    void keep(const Crowd& crowd);
    std::int64_t atOrBefore(std::int64_t frame) const { return std::prev(frames_.upper_bound(frame))->first; }
    Crowd restore(std::int64_t keyframe) const { return frames_.at(keyframe).crowd.restore(); }
    void discardAfter(std::int64_t frame);
    /// Drops keyframes until the rest fit in `bytes`, keeping more of them near `present`. The first always stays.
    void limit(std::size_t bytes, std::int64_t present);
    std::size_t bytes() const { return bytes_; }

private:
    struct Keyframe {
        CrowdSnapshot crowd;
        std::size_t bytes = 0; ///< Only the memory that it does not share with the keyframe before.
    };
    using Frames = std::map<std::int64_t, Keyframe>;

    void recount(Frames::iterator keyframe);
    void drop(Frames::iterator keyframe);

    Frames frames_;
    std::size_t bytes_ = 0;
};

} // namespace waywright::detail
