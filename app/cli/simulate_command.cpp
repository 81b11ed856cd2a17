#include "commands.h"
#include "console.h"

#include <waywright/bake/bake.h>
#include <waywright/base/text.h>
#include <waywright/crowd/crowd.h>
#include <waywright/formats/json_writer.h>
#include <waywright/formats/scenario.h>

#include <cstring>
#include <fstream>

namespace waywright::cli {
namespace {

struct SimulateOptions {
    std::string map;
    std::string solver{nameOf(solverKinds.front())};
    std::string moves = "8";
    std::string scenario;
    std::optional<int> agents;
    int steps = 5000;
    std::string trace;
    bool json = false;
    CrowdSettings settings;
};

Result<Map> mapWithAgents(const SimulateOptions& options) {
    if (options.agents && options.scenario.empty())
        return Error{.cause = "--agents counts the agents of a scenario, so it needs --scen"};
    auto map = openMap(options.map);
    if (!map || options.scenario.empty())
        return map;
    const auto scenario = loadScenario(options.scenario);
    if (!scenario)
        return scenario.error();
    if (const auto applied = applyScenario(*map, *scenario, options.agents); !applied)
        return applied.error();
    return map;
}

Result<Crowd> startCrowd(const SimulateOptions& options) {
    const auto map = mapWithAgents(options);
    if (!map)
        return map.error();
    if (map->agents.empty())
        warn("there are no agents to run: place some in the map, or give --scen");
    CrowdSettings settings = options.settings;
    settings.solver = *std::ranges::find(solverKinds, options.solver, [](SolverKind kind) { return nameOf(kind); });
    settings.moves = options.moves == "4" ? GridMoves::Four : GridMoves::Eight;
    auto crowd = Crowd::create(bake(*map), settings);
    if (crowd || crowd.error().place.empty())
        return crowd;
    return Error{options.scenario.empty() ? options.map : options.scenario, crowd.error().place, crowd.error().cause};
}

std::string traceLine(const Crowd& crowd) {
    JsonWriter json;
    json.beginObject().field("step", crowd.stats().steps).key("at").beginArray();
    for (const CrowdAgent& agent : crowd.agents())
        json.value(agent.location.at);
    return json.end().end().text();
}

Result<> runCrowd(Crowd& crowd, const SimulateOptions& options) {
    std::ofstream trace;
    const auto traceError = [&] {
        return Error{.file = options.trace, .cause = std::string("cannot be written: ") + std::strerror(errno)};
    };
    if (!options.trace.empty()) {
        for (const std::string& input : {options.map, options.scenario})
            if (std::error_code missing; std::filesystem::equivalent(options.trace, input, missing))
                return Error{.file = options.trace, .cause = "is an input, and the trace would overwrite it"};
        trace.open(options.trace, std::ios::binary);
        if (!trace)
            return traceError();
    }
    for (int step = 0;; ++step) {
        if (trace.is_open() && !(trace << traceLine(crowd) << std::endl))
            return traceError();
        if (step == options.steps || crowd.allArrived())
            return {};
        crowd.step();
    }
}

bool isUnfinished(const CrowdAgent& agent) {
    return agent.goal && agent.state != AgentState::Arrived;
}

void printRunAsJson(const Crowd& crowd) {
    const CrowdStats stats = crowd.stats();
    JsonWriter json;
    json.beginObject().field("agents", stats.agents).field("arrived", stats.arrived).field("steps", stats.steps);
    json.field("solver", nameOf(crowd.settings().solver)).field("seconds", stats.seconds);
    json.field("stuck", stats.stuck).field("cutOff", stats.cutOff);
    json.field("movingSteps", stats.effort.movingSteps).field("waitingSteps", stats.effort.waitingSteps);
    json.field("replans", stats.effort.replans).field("length", stats.effort.length);
    json.field("distanceCost", stats.effort.distanceCost).field("densityCost", stats.effort.densityCost);
    json.key("unfinished").beginArray();
    for (const CrowdAgent& agent : crowd.agents())
        if (isUnfinished(agent))
            json.beginObject()
                .field("id", agent.id)
                .field("state", nameOf(agent.state))
                .field("at", agent.location.at)
                .end();
    print(json.end().end().text());
}

void printRunAsText(const Crowd& crowd) {
    using std::to_string;
    const CrowdStats stats = crowd.stats();
    const Effort& effort = stats.effort;
    print("Solver    " + std::string(nameOf(crowd.settings().solver)));
    print("Arrived   " + to_string(stats.arrived) + " of " + to_string(stats.agents));
    print("Steps     " + to_string(stats.steps) + " (" + formatNumber(stats.seconds, 1) + " s simulated)");
    print("Moves     " + to_string(effort.movingSteps) + ", of total length " + formatNumber(effort.length, 1));
    print("Waits     " + to_string(effort.waitingSteps));
    print("Replans   " + to_string(effort.replans));
    print("Cost      " + formatNumber(effort.distanceCost, 1) + " distance, " + formatNumber(effort.densityCost, 1) +
          " density");

    constexpr std::size_t mostListed = 20;
    std::size_t listed = 0;
    for (const CrowdAgent& agent : crowd.agents()) {
        if (!isUnfinished(agent))
            continue;
        if (listed++ == mostListed)
            return print("and " + to_string(stats.agents - stats.arrived - mostListed) +
                         " more; --json lists them all");
        const bool isCutOff = agent.state == AgentState::CutOff;
        print("Agent " + inQuotes(agent.id) + " is " +
              std::string(isCutOff ? "cut off from its goal" : nameOf(agent.state)) + " at (" +
              formatNumber(agent.location.at.x) + ", " + formatNumber(agent.location.at.y) + ")");
    }
}

std::string withDefault(const std::string& help, double value) {
    return help + " (default " + formatNumber(value) + ")";
}

} // namespace

void addSimulateCommand(Command program) {
    const auto options = std::make_shared<SimulateOptions>();
    const Command command =
        program.add("simulate", "Run a crowd until all stand on their goals",
                    "Each agent minimises a * distance + b * density. Every other agent adds (r - d) / r to the\n"
                    "density of a cell that is d cells from it.\n\n"
                    "Examples:\n"
                    "  waywright simulate maps/corners.wwmap\n"
                    "  waywright simulate maps/doorway.wwmap -b 3 -r 4 --trace run.jsonl\n"
                    "  waywright simulate arena.map --scen arena.scen --agents 40 --moves 4 --json");
    std::vector<std::string> solvers(solverKinds.size());
    std::ranges::transform(solverKinds, solvers.begin(), [](SolverKind kind) { return nameOf(kind); });
    CrowdSettings& settings = options->settings;
    command.argument("MAP", options->map, "The map, with its agents");
    command.choice("--solver", options->solver, solvers, "paper: A* round the other agents, replanned at every step");
    command.option("--scen", "FILE", options->scenario, "Take the agents from a Moving AI scenario");
    command.option("--agents", "N", options->agents, "Run only the scenario's first N");
    command.option("--steps", "N", options->steps, withDefault("Stop after this many steps", options->steps));
    command.choice("--moves", options->moves, {"4", "8"}, withDefault("Side steps alone, or diagonals too", 8));
    command.option("-a,--distance-weight", "A", settings.a, withDefault("The weight of distance", settings.a));
    command.option("-b,--density-weight", "B", settings.b, withDefault("The weight of density", settings.b));
    command.option("-r,--density-reach", "CELLS", settings.r,
                   withDefault("How far an agent's density reaches", settings.r));
    command.option("--dt", "SECONDS", settings.dt, "The length of a step; by default, the time to walk one cell");
    command.option("--seed", "N", settings.seed, "Settles who chooses first in each step");
    command.option("--threads", "N", settings.threads, "The most threads to use; the paper solver uses one");
    command.option("--trace", "FILE", options->trace, "Write where every agent is, one JSON line a step");
    command.flag("--json", options->json, "Print the summary as JSON");
    command.onRun([options]() -> Result<> {
        auto crowd = startCrowd(*options);
        if (!crowd)
            return crowd.error();
        auto ran = runCrowd(*crowd, *options);
        if (ran)
            (options->json ? printRunAsJson : printRunAsText)(*crowd);
        return ran;
    });
}

} // namespace waywright::cli
