#include "findings.h"

#include "console.h"

#include <QXmlStreamWriter>

namespace waywright::cli {
namespace {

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

} // namespace

JsonWriter& writeVerdict(JsonWriter& json, const Verdict& verdict) {
    json.field("kind", checkKindNames.at(static_cast<std::size_t>(verdict.check.kind)))
        .field("passed", verdict.passed)
        .field("finding", verdict.finding);
    if (verdict.arrivalSeconds)
        json.field("seconds", *verdict.arrivalSeconds);
    if (!verdict.check.isOfPath())
        return json;
    json.field("status", nameOf(verdict.path.status))
        .field("cost", verdict.path.cost)
        .field("length", verdict.path.length)
        .key("portals")
        .beginArray();
    for (const Leg& leg : verdict.path.legs)
        if (!leg.portal.empty())
            json.value(leg.portal);
    return json.end();
}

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

} // namespace waywright::cli
