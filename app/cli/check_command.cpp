#include "commands.h"
#include "console.h"

#include <waywright/bake/bake.h>
#include <waywright/check/validate.h>

#include <QXmlStreamWriter>

#include <algorithm>

namespace waywright::cli {
namespace {

/// What `check` has found in one map.
struct Findings {
    std::string file;
    std::optional<Error> unreadable;
    std::vector<Problem> problems; ///< This includes the failed checks.
    std::vector<Verdict> verdicts;

    std::ptrdiff_t count(Severity severity) const { return std::ranges::count(problems, severity, &Problem::severity); }
    bool passes(bool strict) const { return !unreadable && (strict ? problems.empty() : count(Severity::Error) == 0); }
};

/// XML has no way to write most control characters.
QString xmlText(const std::string& text) {
    QString clean = QString::fromStdString(text);
    for (QChar& letter : clean)
        if (letter < QChar(' ') || letter >= QChar(0xfffe))
            letter = QChar::ReplacementCharacter;
    return clean;
}

struct TestCase {
    std::string name;
    std::string fault; ///< "failure" or "error", or empty if it passed.
    std::string text;
};

std::vector<TestCase> casesOf(const Findings& findings, bool strict) {
    if (findings.unreadable)
        return {{"opens", "error", findings.unreadable->message()}};
    std::vector<TestCase> cases;
    for (const Problem& problem : findings.problems)
        if (problem.kind != ProblemKind::CheckFailed)
            cases.push_back({std::string(nameOf(problem.kind)) + " at " + describe(problem.place),
                             strict || problem.severity == Severity::Error ? "failure" : "", problem.message});
    if (cases.empty())
        cases.push_back({"validators", "", "No problems."});
    for (const Verdict& verdict : findings.verdicts)
        cases.push_back({verdict.check.id, verdict.passed ? "" : "failure",
                         verdict.passed ? verdict.finding : problemOf(verdict).message});
    return cases;
}

/// A JUnit XML report, with a suite for each map.
std::string junitOf(const std::vector<Findings>& maps, bool strict) {
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    for (const Findings& findings : maps) {
        const std::vector<TestCase> cases = casesOf(findings, strict);
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", xmlText(findings.file));
        xml.writeAttribute("tests", QString::number(cases.size()));
        xml.writeAttribute("failures", QString::number(std::ranges::count(cases, "failure", &TestCase::fault)));
        xml.writeAttribute("errors", QString::number(std::ranges::count(cases, "error", &TestCase::fault)));
        for (const TestCase& test : cases) {
            xml.writeStartElement("testcase");
            xml.writeAttribute("classname", xmlText(findings.file));
            xml.writeAttribute("name", xmlText(test.name));
            xml.writeStartElement(test.fault.empty() ? "system-out" : xmlText(test.fault));
            if (!test.fault.empty())
                xml.writeAttribute("message", xmlText(test.text));
            xml.writeCharacters(xmlText(test.text));
            xml.writeEndElement();
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes.toStdString();
}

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
        formats::writeUnlessDefault(json, "surface", subject.surface);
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
