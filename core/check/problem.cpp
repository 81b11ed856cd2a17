#include <waywright/check/problem.h>

namespace waywright {

std::string_view nameOf(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

std::string_view nameOf(ProblemKind kind) {
    constexpr std::array names{"shape-crosses-itself", "lots-overlap",      "portal-end-off-surface",
                               "portal-end-in-wall",   "portal-too-narrow", "portal-unusable",
                               "portal-never-opens",   "no-way-in",         "unreachable-island",
                               "start-off-map",        "start-in-wall",     "start-too-tight",
                               "goal-off-map",         "goal-in-wall",      "goal-too-tight",
                               "goal-unreachable",     "marker-off-map",    "check-failed"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view nameOf(Subject::Kind kind) {
    constexpr std::array names{"surface", "shape", "portal", "agent", "spawner", "check", "marker"};
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace waywright
