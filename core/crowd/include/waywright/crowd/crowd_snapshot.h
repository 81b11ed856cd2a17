#pragma once

#include <waywright/crowd/crowd.h>

#include <memory>

namespace waywright {

/// A saved crowd. It takes less memory than a copy, because it shares data with an earlier snapshot of the same run.
class CrowdSnapshot {
public:
    explicit CrowdSnapshot(const Crowd& crowd, const CrowdSnapshot* earlier = nullptr);

    /// The restored crowd runs on exactly as the original did.
    Crowd restore() const;
    /// Estimates the bytes that this snapshot takes and does not share with `other`, which may be null.
    std::size_t bytesBeyond(const CrowdSnapshot* other) const;

private:
    struct Contents;
    std::shared_ptr<const Contents> contents_;
};

} // namespace waywright
