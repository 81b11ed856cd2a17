#include "commands.h"
#include "console.h"
#include "findings.h"

#include <waywright/bake/bake.h>
#include <waywright/check/validate.h>
#include <waywright/formats/json_writer.h>

namespace waywright::cli {
namespace {

struct CheckOptions {
    std::vector<std::string> maps;
    bool strict = false;
    bool json = false;
    std::string junit;
    bool force = false;
};

constexpr auto checkExamples =
    R"(An error or a saved check that does not hold fails it, and the exit code is 1. A warning
does not. If a map cannot be read, the others are still checked and the exit code is 2.

Examples:
  waywright check maps/*.wwmap --junit report.xml
  waywright check town.wwmap --strict --json)";

Findings checkMap(const std::string& file, WriteGuard& guard) {
    const auto map = openMap(file);
    if (!map) {
        warn(map.error().message());
        return {file, map.error()};
    }
    guard.protect(*map);
    const World world = bake(*map);
    Findings findings{file};
    for (const Check& check : map->checks)
        if (const Verdict& verdict = findings.verdicts.emplace_back(judge(world, check)); !verdict.passed)
            findings.problems.push_back(problemOf(verdict));
    std::ranges::move(validate(world), std::back_inserter(findings.problems));
    return findings;
}

void printFindings(const Findings& findings) {
    for (const Problem& problem : findings.problems)
        print(findings.file + ": " + std::string(nameOf(problem.severity)) + " at " + describe(problem.place) + ": " +
              problem.message + " [" + std::string(nameOf(problem.kind)) + "]");
    const auto counted = [&](Severity severity) {
        const auto count = findings.count(severity);
        return std::to_string(count) + " " + std::string(nameOf(severity)) + (count == 1 ? "" : "s");
    };
    print(findings.file + ": " +
          (findings.problems.empty() ? "no problems" : counted(Severity::Error) + ", " + counted(Severity::Warning)) +
          (findings.verdicts.empty()
               ? ""
               : "; " + std::to_string(std::ranges::count(findings.verdicts, true, &Verdict::passed)) + " of " +
                     std::to_string(findings.verdicts.size()) + " saved checks pass"));
}

void writeProblem(JsonWriter& json, const Problem& problem) {
    json.beginObject().field("severity", nameOf(problem.severity)).field("kind", nameOf(problem.kind));
    json.field("message", problem.message).key("subjects").beginArray();
    for (const Subject& subject : problem.subjects) {
        json.beginObject().field("kind", nameOf(subject.kind)).field("id", subject.id);
        if (!subject.surface.empty())
            json.field("surface", subject.surface);
        json.end();
    }
    json.end().key("place").beginObject().field("surface", problem.place.surface).field("at", problem.place.at).end();
    if (problem.fix)
        json.field("fix", problem.fix->name);
    json.end();
}

void writeFindings(JsonWriter& json, const Findings& findings, bool strict) {
    json.beginObject().field("file", findings.file).field("passed", findings.passes(strict));
    if (findings.unreadable)
        json.field("unreadable", findings.unreadable->message());
    json.field("errors", findings.count(Severity::Error)).field("warnings", findings.count(Severity::Warning));
    json.key("problems").beginArray();
    for (const Problem& problem : findings.problems)
        writeProblem(json, problem);
    json.end().key("checks").beginArray();
    for (const Verdict& verdict : findings.verdicts)
        writeVerdict(json.beginObject().field("id", verdict.check.id), verdict).end();
    json.end().end();
}

ExitCode runCheck(const CheckOptions& options) {
    const Output report{options.junit, OutputKind::TestReport};
    WriteGuard guard = WriteGuard().force(options.force);
    for (const std::string& file : options.maps)
        guard.protect(file);
    if (const Result<> checked = options.junit.empty() ? Result<>() : guard.check({report}); !checked)
        return reportError(checked.error());
    std::vector<Findings> all;
    ExitCode code = ExitCode::Ran;
    JsonWriter json;
    json.beginObject().key("maps").beginArray();
    for (const std::string& file : options.maps) {
        const Findings& findings = all.emplace_back(checkMap(file, guard));
        if (!findings.passes(options.strict))
            code = std::max(code, findings.unreadable ? ExitCode::BadUsageOrInput : ExitCode::CheckFailed);
        if (options.json)
            writeFindings(json, findings, options.strict);
        else if (!findings.unreadable)
            printFindings(findings);
    }
    if (options.json)
        print(json.end().field("passed", code == ExitCode::Ran).end().text());
    if (!options.junit.empty())
        if (const Result<> written = guard.write(report, junitOf(all, options.strict)); !written)
            return reportError(written.error());
    return code;
}

} // namespace

void addCheckCommand(Command program) {
    const auto options = std::make_shared<CheckOptions>();
    const Command command = program.add("check", "Run the validators and the checks saved in maps", checkExamples);
    command.arguments("MAP", options->maps, "Maps in any readable format");
    command.flag("--strict", options->strict, "Let a warning fail the check too");
    command.option("--junit", "FILE", options->junit, "Also write a JUnit XML report");
    command.flag("--json", options->json, "Print JSON");
    addForceFlag(command, options->force);
    command.onRunWithExitCode([options] { return runCheck(*options); });
}

} // namespace waywright::cli
