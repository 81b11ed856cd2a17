#include <waywright/base/text.h>
#include <waywright/formats/files.h>
#include <waywright/formats/json_writer.h>
#include <waywright/report/run_report.h>

namespace waywright {
namespace {

constexpr int decimals = 4;

const std::string& surfaceOf(const Crowd& crowd, const CrowdAgent& agent) {
    return crowd.world().map().surfaces[agent.location.surface].id;
}

std::vector<const CrowdAgent*> everyoneIn(const Crowd& crowd) {
    std::vector<const CrowdAgent*> everyone;
    for (const CrowdAgent& agent : crowd.departed())
        everyone.push_back(&agent);
    for (const CrowdAgent& agent : crowd.agents())
        everyone.push_back(&agent);
    std::ranges::sort(everyone, {}, &CrowdAgent::serial);
    return everyone;
}

/// Calls `visit(name, value)` for each column. A value is text, a number, or a number that may be missing.
template <class Visit>
void forEachColumn(const Crowd& crowd, const CrowdAgent& agent, Visit visit) {
    const Effort& effort = agent.effort;
    visit("id", agent.id);
    visit("type", agent.type.empty() ? crowd.world().map().agentTypes.front().id : agent.type);
    visit("state", std::string(nameOf(agent.state)));
    visit("blockedBy", agent.blockedBy);
    visit("surface", surfaceOf(crowd, agent));
    visit("x", agent.location.at.x);
    visit("y", agent.location.at.y);
    visit("addedAt", agent.addedAt);
    visit("arrivedAt", agent.arrivedAt);
    visit("arrivals", static_cast<double>(agent.arrivals));
    visit("travelSeconds", static_cast<double>(effort.movingSteps) * crowd.secondsPerStep());
    visit("waitingSeconds", static_cast<double>(effort.waitingSteps) * crowd.secondsPerStep());
    visit("length", effort.length);
    visit("distanceCost", effort.distanceCost);
    visit("densityCost", effort.densityCost);
    visit("replans", static_cast<double>(effort.replans));
}

void addField(JsonWriter& json, std::string_view name, const std::string& text) {
    json.field(name, text);
}

void addField(JsonWriter& json, std::string_view name, std::optional<double> number) {
    json.key(name).raw(number ? formatNumber(*number, decimals) : "null");
}

std::string csvCell(std::optional<double> number) {
    return number ? formatNumber(*number, decimals) : "";
}

std::string csvCell(const std::string& text) {
    // A spreadsheet evaluates a cell that starts like a formula, even in quotes.
    const bool looksLikeFormula = !text.empty() && std::string_view("=+-@\t\r").find(text.front()) != std::string::npos;
    if (!looksLikeFormula && text.find_first_of(",;\"\r\n") == std::string::npos)
        return text;
    std::string cell = looksLikeFormula ? "\"'" : "\"";
    for (const char letter : text)
        cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

void addUnfinished(JsonWriter& json, const Crowd& crowd) {
    json.key("unfinished").beginArray();
    for (const CrowdAgent& agent : crowd.agents()) {
        if (!isUnfinished(agent))
            continue;
        json.beginObject().field("id", agent.id).field("state", nameOf(agent.state));
        json.field("surface", surfaceOf(crowd, agent)).field("at", agent.location.at);
        if (!agent.goalArea.empty())
            json.field("goalArea", agent.goalArea);
        if (!agent.blockedBy.empty())
            json.field("blockedBy", agent.blockedBy);
        json.end();
    }
    json.end();
}

} // namespace

bool isUnfinished(const CrowdAgent& agent) {
    return agent.goal && agent.state != AgentState::Arrived &&
           (!agent.behaviour || agent.state == AgentState::Stuck || agent.state == AgentState::CutOff);
}

std::string describeState(const Map& map, const CrowdAgent& agent) {
    std::string text(agent.state == AgentState::CutOff ? "cut off from its goal" : nameOf(agent.state));
    if (agent.state == AgentState::CutOff && !agent.goalArea.empty())
        text += " area " + inQuotes(agent.goalArea);
    if (agent.passage)
        text += " in " + inQuotes(agent.passage->portal);
    else
        text += " at (" + formatNumber(agent.location.at.x, 2) + ", " + formatNumber(agent.location.at.y, 2) + ")";
    if (!agent.passage && agent.location.surface != map.worldIndex() && agent.location.surface < map.surfaces.size())
        text += " on " + inQuotes(map.surfaces[agent.location.surface].id);
    return agent.blockedBy.empty() ? text : text + ", held up by " + inQuotes(agent.blockedBy);
}

std::string runAsJson(const Crowd& crowd, bool withJourneys) {
    const CrowdStats stats = crowd.stats();
    JsonWriter json;
    json.beginObject().field("agents", stats.agents).field("arrived", stats.arrived).field("steps", stats.steps);
    json.field("solver", nameOf(crowd.settings().solver));
    addField(json, "seconds", stats.seconds);
    json.field("stuck", stats.stuck).field("cutOff", stats.cutOff).field("roaming", stats.roaming);
    json.field("departed", stats.departed).field("arrivals", stats.arrivals);
    json.field("movingSteps", stats.effort.movingSteps).field("waitingSteps", stats.effort.waitingSteps);
    addField(json, "travelSeconds", stats.travelSeconds);
    addField(json, "waitingSeconds", stats.waitingSeconds);
    json.field("replans", stats.effort.replans).field("length", stats.effort.length);
    json.field("distanceCost", stats.effort.distanceCost).field("densityCost", stats.effort.densityCost);
    addUnfinished(json, crowd);
    if (withJourneys) {
        json.key("journeys").beginArray();
        for (const CrowdAgent* agent : everyoneIn(crowd)) {
            json.beginObject();
            forEachColumn(crowd, *agent,
                          [&](std::string_view name, const auto& value) { addField(json, name, value); });
            json.end();
        }
        json.end();
    }
    return json.end().text();
}

std::string runAsCsv(const Crowd& crowd) {
    std::string csv;
    forEachColumn(crowd, {}, [&](std::string_view name, const auto&) { (csv += name) += ','; });
    csv.back() = '\n';
    for (const CrowdAgent* agent : everyoneIn(crowd)) {
        forEachColumn(crowd, *agent, [&](std::string_view, const auto& value) { csv += csvCell(value) + ','; });
        csv.back() = '\n';
    }
    return csv;
}

Result<> checkStatisticsName(const std::filesystem::path& file) {
    if (extensionOf(file) != ".json" && extensionOf(file) != ".csv")
        return Error{.file = file.string(), .cause = "statistics are written as .csv or .json"};
    return {};
}

Result<> saveRunStatistics(const Crowd& crowd, const std::filesystem::path& file, const WriteGuard& guard) {
    if (auto checked = checkStatisticsName(file); !checked)
        return checked;
    return guard.write({file, OutputKind::Statistics},
                       extensionOf(file) == ".csv" ? runAsCsv(crowd) : runAsJson(crowd, true) + '\n');
}

std::string traceLine(const Crowd& crowd) {
    const std::span<const CrowdAgent> agents = crowd.agents();
    const Map& map = crowd.world().map();
    JsonWriter json;
    json.beginObject().field("step", crowd.stats().steps).key("at").beginArray();
    for (std::size_t agent = 0; agent < agents.size(); ++agent)
        json.value(crowd.tracedLocation(agent).at);
    json.end();
    const auto list = [&](std::string_view name, auto textOf) {
        json.key(name).beginArray();
        for (const CrowdAgent& agent : agents)
            json.value(textOf(agent));
        json.end();
    };
    const SurfaceIndex world = map.worldIndex();
    if (std::ranges::any_of(agents,
                            [&](const CrowdAgent& agent) { return agent.passage || agent.location.surface != world; }))
        list("surface",
             [&](const CrowdAgent& agent) { return agent.passage ? agent.passage->portal : surfaceOf(crowd, agent); });
    // With spawners, agents come and go, so an index in the list does not identify one.
    if (!map.spawners.empty())
        list("id", [](const CrowdAgent& agent) { return agent.id; });
    return json.end().text();
}

} // namespace waywright
