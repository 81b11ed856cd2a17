#include <waywright/base/renumbering.h>

#include <numeric>

namespace waywright::detail {

Renumbering::Renumbering(std::size_t countBefore, std::vector<std::uint32_t> removed, std::vector<std::uint32_t> added)
    : countBefore_(countBefore), removed_(std::move(removed)), added_(std::move(added)) {
    assert(std::ranges::is_sorted(removed_) && std::ranges::is_sorted(added_));
    auto nextRemoved = removed_.begin();
    auto nextAdded = added_.begin();
    for (std::uint32_t before = 0, after = 0; before < countBefore;) {
        const auto untilRemoved =
            static_cast<std::uint32_t>((nextRemoved == removed_.end() ? countBefore : *nextRemoved) - before);
        const std::uint32_t untilAdded = nextAdded == added_.end() ? gone : *nextAdded - after;
        if (untilRemoved == 0) {
            ++nextRemoved, ++before;
        } else if (untilAdded == 0) {
            ++nextAdded, ++after;
        } else {
            const std::uint32_t count = std::min(untilRemoved, untilAdded);
            runs_.push_back({before, after, count});
            before += count;
            after += count;
        }
    }
    if (removed_.empty() && (added_.empty() || added_.front() >= countBefore))
        return;
    newIndices_.assign(countBefore, gone);
    for (const Run& run : runs_)
        std::iota(newIndices_.begin() + run.before, newIndices_.begin() + run.before + run.count, run.after);
}

} // namespace waywright::detail
