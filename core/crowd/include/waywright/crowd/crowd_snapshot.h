#pragma once

#include <waywright/crowd/crowd.h>

#include <memory>

namespace waywright {

/// A crowd put by. It takes less memory than a copy, by sharing with an earlier snapshot of the same run.
class CrowdSnapshot {
public:
    explicit CrowdSnapshot(const Crowd& crowd, const CrowdSnapshot* earlier = nullptr);

    /// It runs on exactly as the original did.
    Crowd restore() const;
    /// About how much memory keeping this takes, if `other` is kept anyway.
    std::size_t bytesBeyond(const CrowdSnapshot* other) const;

private:
    struct Contents;
    std::shared_ptr<const Contents> contents_;
};

} // namespace waywright
