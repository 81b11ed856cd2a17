#pragma once

#include <waywright/check/saved_checks.h>
#include <waywright/formats/json_writer.h>

#include <algorithm>

namespace waywright::cli {

/// What `check` has found in one map.
struct Findings {
    std::string file;
    std::optional<Error> unreadable;
    std::vector<Problem> problems; ///< This includes the failed checks.
    std::vector<Verdict> verdicts;

    std::ptrdiff_t count(Severity severity) const { return std::ranges::count(problems, severity, &Problem::severity); }
    bool passes(bool strict) const { return !unreadable && (strict ? problems.empty() : count(Severity::Error) == 0); }
};

/// Adds the result's fields to the JSON object that is being written.
JsonWriter& writeVerdict(JsonWriter& json, const Verdict& verdict);

/// A JUnit XML report, with a suite for each map.
std::string junitOf(const std::vector<Findings>& maps, bool strict);

} // namespace waywright::cli
