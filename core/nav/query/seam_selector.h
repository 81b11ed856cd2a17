#pragma once

#include "query/query_context.h"

namespace waywright::detail {

/// Answers a query with one choice of welded seams.
class PathAttempt {
public:
    /// Also lists the welded one-way seams that the path crosses the wrong way.
    virtual void attempt(Path& path, std::vector<std::uint32_t>& crossedBackward) = 0;

protected:
    ~PathAttempt() = default;
};

/// Chooses the seams that a query welds. That is all that are open to it, but for two kinds which a mesh cannot hold.
/// A welded seam has no direction, so a one-way seam that the path crosses backward is unwelded again. And where ground
/// goes on past a seam, as under a bridge, welding walls that ground off; so if a better path may lie there, another
/// search leaves those seams as portals, and later ones weld those that it took.
class SeamSelector {
public:
    void find(QueryContext& context, PathAttempt& attempt, const Location& start, const Location& goal, PathMode mode,
              Path& path);

private:
    void attemptWithout(std::span<const std::uint32_t> unwelded, Path& path);
    bool mayImproveOn(const Path& path, PathMode mode) const;
    bool isTurnedBy(const SeamJoint& fork, const Path& path) const;
    bool mayLieOnCheaperPath(const SeamJoint& fork, const Path& path) const;
    double missOf(const Path& partial) const;
    /// Swaps `trial_` in if it is better.
    void offerTrial(Path& path);
    double meritOf(const Path& path) const;

    QueryContext* context_ = nullptr;
    PathAttempt* attempt_ = nullptr;
    Location start_;
    Location goal_;
    std::vector<std::uint32_t> forks_;   ///< Those to leave unwelded.
    std::vector<std::uint32_t> turning_; ///< Those whose walls are in the way of the first path.
    std::vector<std::uint32_t> backward_;
    Path trial_;
    Path hopping_;
};

} // namespace waywright::detail
