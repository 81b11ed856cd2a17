#pragma once

#include <waywright/crowd/crowd_snapshot.h>

#include <map>

namespace waywright::detail {

/// Copies of a crowd at whole frames, from which any other frame can be run again.
class Keyframes {
public:
    /// A seek runs fewer steps than this, and must also rebuild what a copy leaves out.
    static constexpr std::int64_t interval = 48;

    /// Does nothing if there is one of its frame.
    void keep(const Crowd& crowd);
    std::int64_t atOrBefore(std::int64_t frame) const { return std::prev(frames_.upper_bound(frame))->first; }
    Crowd restore(std::int64_t keyframe) const { return frames_.at(keyframe).crowd.restore(); }
    void cutBackTo(std::int64_t frame);
    /// Drops copies until the rest take no more than `bytes`, leaving the widest gaps farthest from `present`. The
    /// first is always kept.
    void limit(std::size_t bytes, std::int64_t present);
    std::size_t bytes() const { return bytes_; }

private:
    struct Keyframe {
        CrowdSnapshot crowd;
        std::size_t bytes = 0; ///< That it does not share with the one before.
    };
    using Frames = std::map<std::int64_t, Keyframe>;

    void recount(Frames::iterator keyframe);
    void drop(Frames::iterator keyframe);

    Frames frames_;
    std::size_t bytes_ = 0;
};

} // namespace waywright::detail
