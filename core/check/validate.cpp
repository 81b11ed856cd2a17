#include "inspection.h"

namespace waywright {

std::optional<std::vector<Problem>> validate(const World& world, Progress& progress) {
    using namespace detail;
    Inspection inspection(world, progress);
    double done = 0;
    for (const auto& [validator, share] : {std::pair(&checkShapes, 0.05),
                                           {&checkMarkers, 0.01},
                                           {&checkLots, 0.04},
                                           {&checkPortals, 0.1},
                                           {&checkWaysIn, 0.05},
                                           {&checkIslands, 0.45},
                                           {&checkAgents, 0.3}}) {
        inspection.beginStage(done, done + share);
        validator(inspection);
        if (inspection.cancelled())
            return std::nullopt;
        done += share;
    }
    std::ranges::stable_sort(inspection.problems, {}, [](const Problem& problem) {
        return std::pair(problem.severity != Severity::Error, problem.kind);
    });
    return std::move(inspection.problems);
}

std::vector<Problem> validate(const World& world) {
    Progress unwatched;
    return validate(world, unwatched).value();
}

} // namespace waywright
