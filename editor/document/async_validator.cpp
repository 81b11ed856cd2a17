#include "document/async_validator.h"

#include <waywright/bake/bake.h>

namespace waywright::editor {
namespace {

std::vector<Verdict> runChecks(const World& world, bool ofPaths, const Progress& progress) {
    std::vector<Verdict> verdicts;
    for (const Check& check : world.map().checks)
        if (check.isOfPath() == ofPaths && !progress.cancelled())
            verdicts.push_back(judge(world, check, &progress));
    return verdicts;
}

} // namespace

void AsyncValidator::request(const World& world) {
    if (std::exchange(requested_, world.map()) == world.map())
        return;
    worker_.cancel();
    worker_.submit([this, world](Progress& progress) -> Task {
        return [this, world, found = validate(world, progress), verdicts = runChecks(world, true, progress)] {
            if (!found)
                return;
            problems_ = *found;
            validated_ = world.map();
            verdicts_.clear();
            if (verdicts.size() < world.map().checks.size())
                runCrowdChecks(world);
            addVerdicts(verdicts);
        };
    });
}

void AsyncValidator::runCrowdChecks(const World& world) {
    worker_.submit([this, map = world.map()](Progress& progress) -> Task {
        // Bake from scratch, as the command line does, because a simulation depends on the exact triangulation.
        return [this, verdicts = runChecks(bakeOnDemand(map), false, progress)] { addVerdicts(verdicts); };
    });
}

void AsyncValidator::addVerdicts(const std::vector<Verdict>& verdicts) {
    auto place = problems_.begin();
    for (const Verdict& verdict : verdicts) {
        verdicts_.push_back(verdict);
        if (!verdict.passed)
            place = std::next(problems_.insert(place, problemOf(verdict)));
    }
    onFound_();
}

void AsyncValidator::stop() {
    requested_.reset();
    worker_.cancel();
}

} // namespace waywright::editor
