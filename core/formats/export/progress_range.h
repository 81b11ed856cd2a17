#pragma once

#include <waywright/base/progress.h>
#include <waywright/formats/refusal.h>

#include <algorithm>

namespace waywright::exports {

/// A part of an export's progress bar. Reporting progress throws a Refusal if the export was cancelled.
class ProgressRange {
public:
    ProgressRange() = default;
    explicit ProgressRange(Progress* progress) : progress_(progress) {}

    /// `from` and `to` are fractions of this range.
    ProgressRange part(double from, double to) const {
        ProgressRange inner = *this;
        inner.start_ = start_ + from * span_;
        inner.span_ = (to - from) * span_;
        return inner;
    }

    void report(double fraction) const {
        if (!progress_)
            return;
        if (progress_->cancelled())
            formats::refuse({}, "the export was cancelled");
        progress_->report(std::max(progress_->fraction(), start_ + fraction * span_));
    }

    /// Reports once in 256 calls, so it is cheap enough for an inner loop.
    void step(std::size_t done, std::size_t total) const {
        if (done % 256 == 0)
            report(static_cast<double>(done) / static_cast<double>(std::max({total, done, std::size_t{1}})));
    }

private:
    Progress* progress_ = nullptr;
    double start_ = 0;
    double span_ = 1;
};

} // namespace waywright::exports
