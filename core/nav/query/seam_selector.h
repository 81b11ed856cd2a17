#pragma once

#include "query/query_ends.h"

namespace waywright::detail {

/// The search that a SeamSelector repeats, once for each choice of welded seams.
class PathAttempt {
public:
    /// Also lists the welded one-way seams that the path crosses backward.
    virtual Task<> attempt(Path& path, std::vector<std::uint32_t>& crossedBackward) = 0;

protected:
    ~PathAttempt() = default;
};

/// Chooses which seams a query welds. Normally that is every seam that the agent may cross, and one search is enough.
/// Two cases need more, because a mesh edge cannot express them:
/// - A welded seam has no direction. If the path crosses a one-way seam backward, that seam is unwelded.
/// - Welding a fork walls off the ground behind it, such as a bank under a bridge. If a better path may lie there, a
/// second search treats the forks as portals, and later searches weld the forks that it used.
class SeamSelector {
public:
    Task<> searchBestChoice(QueryContext& context, PathAttempt& attempt, const QueryEnds& ends, PathMode mode,
                            Path& path);

private:
    Task<> attemptWithout(std::span<const std::uint32_t> unwelded, Path& path);
    bool mayImproveOn(const Path& path, PathMode mode) const;
    bool isTurnedBy(const SeamJoint& fork, const Path& path) const;
    bool mayLieOnCheaperPath(const SeamJoint& fork, const Path& path) const;
    double distanceToGoal(const Path& partial) const;
    /// Replaces `path` with `trial_` if that is better.
    void offerTrial(Path& path);
    double scoreOf(const Path& path) const;

    QueryContext* context_ = nullptr;
    PathAttempt* attempt_ = nullptr;
    const QueryEnds* ends_ = nullptr;
    std::vector<std::uint32_t> unwelded_; ///< The forks that the next attempt treats as portals.
    std::vector<std::uint32_t> turning_;  ///< The forks whose walls bend the first path.
    std::vector<std::uint32_t> backward_;
    Path trial_;
    Path viaPortals_;
};

} // namespace waywright::detail
