#include "document/inspector.h"

#include <waywright/bake/bake.h>

namespace waywright::editor {
namespace {

std::vector<Verdict> judgeAll(const World& world, bool ofPaths, const Progress& progress) {
    std::vector<Verdict> verdicts;
    for (const Check& check : world.map().checks)
        if (check.isOfPath() == ofPaths && !progress.cancelled())
            verdicts.push_back(judge(world, check, &progress));
    return verdicts;
}

} // namespace

void Inspector::inspect(const World& world) {
    if (std::exchange(asked_, world.map()) == world.map())
        return;
    worker_.cancel();
    worker_.submit([this, world](Progress& progress) -> Task {
        return [this, world, found = validate(world, progress), verdicts = judgeAll(world, true, progress)] {
            if (!found)
                return;
            problems_ = *found;
            inspected_ = world.map();
            verdicts_.clear();
            if (verdicts.size() < world.map().checks.size())
                runCrowdChecks(world);
            take(verdicts);
        };
    });
}

void Inspector::runCrowdChecks(const World& world) {
    worker_.submit([this, map = world.map()](Progress& progress) -> Task {
        // Bake from scratch, as the command line does, because a simulation depends on the exact triangulation.
        return [this, verdicts = judgeAll(bakeOnDemand(map), false, progress)] { take(verdicts); };
    });
}

void Inspector::take(const std::vector<Verdict>& verdicts) {
    auto place = problems_.begin();
    for (const Verdict& verdict : verdicts) {
        verdicts_.push_back(verdict);
        if (!verdict.passed)
            place = std::next(problems_.insert(place, problemOf(verdict)));
    }
    onFound_();
}

void Inspector::stop() {
    asked_.reset();
    worker_.cancel();
}

} // namespace waywright::editor
