#pragma once

#include "document/worker.h"

#include <waywright/check/saved_checks.h>
#include <waywright/check/validate.h>

namespace waywright::editor {

/// Finds the problems of each bake, off the owner's thread.
class Inspector {
public:
    Inspector(Dispatcher dispatcher, Task onFound) : onFound_(std::move(onFound)), worker_(std::move(dispatcher)) {}

    /// Gives up on any other map. One that has been inspected is not inspected again.
    void inspect(const World& world);
    void stop();
    const Worker& worker() const { return worker_; }
    const std::vector<Problem>& problems() const { return problems_; }
    /// Of the map's checks. Those that run the crowd come last, and later.
    const std::vector<Verdict>& verdicts() const { return verdicts_; }
    /// Whether the problems are those of this map, so that their quick fixes suit it.
    bool hasInspected(const Map& map) const { return inspected_ == map; }

private:
    void runCrowdChecks(const World& world);
    void take(const std::vector<Verdict>& verdicts);

    Task onFound_;
    std::optional<Map> asked_;
    std::optional<Map> inspected_;
    std::vector<Problem> problems_;
    std::vector<Verdict> verdicts_;
    Worker worker_;
};

} // namespace waywright::editor
