#include "inspection.h"

namespace waywright {

std::string_view nameOf(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

std::string_view nameOf(ProblemKind kind) {
    constexpr std::array names{
        "shape-crosses-itself", "lots-overlap",    "portal-end-off-surface", "portal-end-in-wall",
        "portal-too-narrow",    "portal-unusable", "portal-never-opens",     "no-way-in",
        "unreachable-island",   "start-off-map",   "start-in-wall",          "start-too-tight",
        "goal-off-map",         "goal-in-wall",    "goal-too-tight",         "goal-unreachable",
        "marker-off-map",       "import-guess",    "check-failed",           "speed-without-cost"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view nameOf(Subject::Kind kind) {
    constexpr std::array names{"surface", "shape", "portal", "agent", "spawner", "check", "marker"};
    return names.at(static_cast<std::size_t>(kind));
}

std::optional<std::vector<Problem>> validate(const World& world, Progress& progress) {
    using namespace detail;
    Inspection inspection(world, progress);
    double done = 0;
    for (const auto& [validator, share] : {std::pair(&checkShapes, 0.05),
                                           {&checkMarkers, 0.01},
                                           {&checkGuesses, 0},
                                           {&checkTerrains, 0},
                                           {&checkLots, 0.04},
                                           {&checkPortals, 0.1},
                                           {&checkEntrances, 0.05},
                                           {&checkIslands, 0.45},
                                           {&checkAgents, 0.3}}) {
        inspection.setProgressRange(done, done + share);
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
