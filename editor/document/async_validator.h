#pragma once

#include "document/worker.h"

#include <waywright/check/saved_checks.h>
#include <waywright/check/validate.h>

namespace waywright::editor {

/// Runs the validators and the map's saved checks after each bake, on a worker thread.
class AsyncValidator {
public:
    AsyncValidator(Dispatcher dispatcher, Task onFound)
        : onFound_(std::move(onFound)), worker_(std::move(dispatcher)) {}

    /// Starts to validate `world` and cancels the work on any other map. A repeated request is ignored.
    void request(const World& world);
    void stop();
    const Worker& worker() const { return worker_; }
    const std::vector<Problem>& problems() const { return problems_; }
    /// The results of the map's saved checks. Checks that simulate the crowd arrive later and are listed last.
    const std::vector<Verdict>& verdicts() const { return verdicts_; }
    /// Whether problems() belong to this map, so that their quick fixes can be applied to it.
    bool hasValidated(const Map& map) const { return validated_ == map; }

private:
    void runCrowdChecks(const World& world);
    void addVerdicts(const std::vector<Verdict>& verdicts);

    Task onFound_;
    std::optional<Map> requested_;
    std::optional<Map> validated_;
    std::vector<Problem> problems_;
    std::vector<Verdict> verdicts_;
    Worker worker_;
};

} // namespace waywright::editor
