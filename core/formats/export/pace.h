#pragma once

#include <waywright/base/progress.h>
#include <waywright/formats/refusal.h>

#include <algorithm>

namespace waywright::exports {

/// A stretch of an export's progress. Reporting through it ends the export if that was cancelled.
class Pace {
public:
    Pace() = default;
    explicit Pace(Progress* progress) : progress_(progress) {}

    /// Both are fractions of this stretch.
    Pace part(double from, double to) const {
        Pace inner = *this;
        inner.start_ = start_ + from * span_;
        inner.span_ = (to - from) * span_;
        return inner;
    }

    void reach(double fraction) const {
        if (!progress_)
            return;
        if (progress_->cancelled())
            formats::refuse({}, "the export was cancelled");
        progress_->report(std::max(progress_->fraction(), start_ + fraction * span_));
    }

    /// Cheap enough for each round of an inner loop.
    void step(std::size_t done, std::size_t total) const {
        if (done % 256 == 0)
            reach(static_cast<double>(done) / static_cast<double>(std::max({total, done, std::size_t{1}})));
    }

private:
    Progress* progress_ = nullptr;
    double start_ = 0;
    double span_ = 1;
};

} // namespace waywright::exports
