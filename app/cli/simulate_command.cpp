#include "commands.h"
#include "console.h"

#include <waywright/bake/bake.h>
#include <waywright/base/text.h>
#include <waywright/crowd/crowd.h>
#include <waywright/formats/scenario.h>
#include <waywright/report/run_report.h>

#include <charconv>
#include <chrono>
#include <iostream>
#include <variant>

namespace waywright::cli {
namespace {

/// A portal to lock part of the way through a run.
struct Lock {
    std::string portal;
    int step = 0;
};

struct SimulateOptions {
    std::string map;
    std::string scenario;
    std::optional<int> agents;
    int steps = 5000;
    std::vector<std::string> locks;
    std::string trace;
    std::string statistics;
    std::string record;
    bool json = false;
    bool force = false;

    // Each of these that is given overrides the map's own setting.
    std::string solver;
    std::string moves;
    std::optional<double> a;
    std::optional<double> b;
    std::optional<double> r;
    std::optional<double> dt;
    std::optional<std::uint64_t> seed;
    int threads = 0;
};

/// Reads "gate" or "gate@40".
Result<Lock> parseLock(const std::string& text, const Map& map) {
    if (indexOfId(map.portals, text))
        return Lock{text};
    const std::size_t at = std::min(text.rfind('@'), text.size());
    Lock lock{text.substr(0, at)};
    if (!indexOfId(map.portals, lock.portal))
        return Error{.place = "--lock", .cause = "there is no portal " + inQuotes(lock.portal)};
    const char* const end = text.data() + text.size();
    const auto [stop, fault] = std::from_chars(text.data() + at + 1, end, lock.step);
    if (stop != end || fault != std::errc() || lock.step < 0)
        return Error{.place = "--lock", .cause = "expected PORTAL or PORTAL@STEP, but found " + inQuotes(text)};
    return lock;
}

CrowdSettings settingsFor(const Map& map, const SimulateOptions& options) {
    CrowdSettings settings = CrowdSettings::savedIn(map);
    if (!options.solver.empty())
        settings.useSolver(
            *std::ranges::find(solverKinds, options.solver, [](SolverKind kind) { return nameOf(kind); }));
    if (!options.moves.empty())
        settings.moves = options.moves == "4" ? GridMoves::Four : GridMoves::Eight;
    settings.a = options.a.value_or(settings.a);
    settings.b = options.b.value_or(settings.b);
    settings.r = options.r.value_or(settings.r);
    settings.dt = options.dt ? options.dt : settings.dt;
    settings.seed = options.seed.value_or(settings.seed);
    settings.threads = options.threads;
    return settings;
}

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

/// A crowd, on a timeline if it is to be recorded.
class Simulation {
public:
    static Result<Simulation> start(const Map& map, const CrowdSettings& settings, bool isRecorded) {
        const auto wrap = [](auto started) {
            return started ? Result(Simulation(*std::move(started))) : started.error();
        };
        // Nothing here seeks, so the timeline gets no memory for snapshots.
        return isRecorded ? wrap(Timeline::start(map, settings, 0)) : wrap(Crowd::create(bakeOnDemand(map), settings));
    }

    const Timeline* timeline() const { return std::get_if<Timeline>(&run_); }
    const Crowd& crowd() const { return timeline() ? timeline()->crowd() : std::get<Crowd>(run_); }
    void step() {
        std::visit([](auto& run) { run.step(); }, run_);
    }

    Result<> lock(const std::string& portal) {
        if (!timeline())
            return std::get<Crowd>(run_).setLocked(portal, true);
        std::vector locked(crowd().lockedPortals().begin(), crowd().lockedPortals().end());
        locked.push_back(portal);
        const auto edited = std::get<Timeline>(run_).edit(timeline()->map(), locked);
        return edited ? Result<>() : edited.error();
    }

private:
    explicit Simulation(std::variant<Crowd, Timeline> run) : run_(std::move(run)) {}

    std::variant<Crowd, Timeline> run_;
};

Result<Simulation> startCrowd(const Map& map, const SimulateOptions& options) {
    if (map.agents.empty() && map.spawners.empty())
        warn("there are no agents to run: place some in the map, or give --scen");
    auto crowd = Simulation::start(map, settingsFor(map, options), !options.record.empty());
    if (crowd || crowd.error().place.empty())
        return crowd;
    return Error{options.scenario.empty() ? options.map : options.scenario, crowd.error().place, crowd.error().cause};
}

Result<> checkOutputs(const SimulateOptions& options, const WriteGuard& guard) {
    Outputs outputs{{options.trace, OutputKind::Trace},
                    {options.statistics, OutputKind::Statistics},
                    {options.record, OutputKind::Run}};
    std::erase_if(outputs, [](const Output& output) { return output.file.empty(); });
    if (Result<> checked = guard.check(outputs); !checked)
        return checked;
    if (!options.record.empty() && extensionOf(options.record) != recordingExtension)
        return Error{.file = options.record, .cause = "a run's name must end in " + std::string(recordingExtension)};
    return options.statistics.empty() ? Result<>() : checkStatisticsName(options.statistics);
}

/// Prints the progress of a long run to standard error, every two seconds.
class ProgressPrinter {
public:
    void update(const Crowd& crowd, int step, int steps) {
        if (Clock::now() < next_)
            return;
        next_ = Clock::now() + interval;
        const CrowdStats stats = crowd.stats();
        std::cerr << "step " << step << " of at most " << steps << ": " << stats.arrived << " of " << stats.agents
                  << " arrived, " << stats.stuck << " stuck" << std::endl;
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::seconds interval{2};
    Clock::time_point next_ = Clock::now() + interval;
};

Result<> runCrowd(Simulation& simulation, const SimulateOptions& options, const WriteGuard& guard) {
    const Crowd& crowd = simulation.crowd();
    std::vector<Lock> locks;
    for (const std::string& text : options.locks) {
        const auto lock = parseLock(text, crowd.world().map());
        if (!lock)
            return inFile(options.map, lock.error());
        locks.push_back(*lock);
    }
    std::optional<OutputStream> trace;
    if (!options.trace.empty()) {
        auto opened = guard.open({options.trace, OutputKind::Trace});
        if (!opened)
            return opened.error();
        trace = *std::move(opened);
    }
    ProgressPrinter progress;
    for (int step = 0;; ++step) {
        for (const Lock& lock : locks)
            if (lock.step == step)
                if (auto locked = simulation.lock(lock.portal); !locked)
                    return locked;
        if (trace)
            if (auto written = trace->append(traceLine(crowd) + '\n'); !written)
                return written;
        if (step == options.steps || crowd.allArrived())
            return {};
        progress.update(crowd, step, options.steps);
        simulation.step();
    }
}

void printRunAsText(const Crowd& crowd) {
    using std::to_string;
    const CrowdStats stats = crowd.stats();
    const Effort& effort = stats.effort;
    print("Solver    " + std::string(nameOf(crowd.settings().solver)));
    print("Arrived   " + to_string(stats.arrived) + " of " + to_string(stats.agents));
    if (stats.roaming > 0)
        print("Roaming   " + to_string(stats.roaming) + "; " + to_string(stats.arrivals) +
              " goals and stops reached in all");
    print("Steps     " + to_string(stats.steps) + " (" + formatNumber(stats.seconds, 1) + " s simulated)");
    print("Travel    " + formatNumber(stats.travelSeconds, 1) + " s in all, over a length of " +
          formatNumber(effort.length, 1));
    print("Waiting   " + formatNumber(stats.waitingSeconds, 1) + " s in all");
    print("Replans   " + to_string(effort.replans));
    print("Cost      " + formatNumber(effort.distanceCost, 1) + " distance, " + formatNumber(effort.densityCost, 1) +
          " density");

    constexpr std::ptrdiff_t maxListed = 20;
    std::ptrdiff_t unfinished = 0;
    const auto isMoving = [](const CrowdAgent& agent) { return agent.state == AgentState::Moving; };
    for (const CrowdAgent& agent : crowd.agents())
        if (isUnfinished(agent) && !isMoving(agent) && ++unfinished <= maxListed)
            print("Agent " + inQuotes(agent.id) + " is " + describeState(crowd.world().map(), agent));
    if (unfinished > maxListed)
        print("and " + to_string(unfinished - maxListed) + " more; --json lists them all");
    if (const auto moving = std::ranges::count_if(crowd.agents(), isMoving); moving > 0)
        print(to_string(moving) + " still under way when the steps ran out; --steps allows more");
}

Result<> simulate(const SimulateOptions& options) {
    const auto map = mapWithAgents(options);
    if (!map)
        return map.error();
    const WriteGuard guard =
        WriteGuard().force(options.force).protect(options.map).protect(options.scenario).protect(*map);
    if (auto checked = checkOutputs(options, guard); !checked)
        return checked;
    auto simulation = startCrowd(*map, options);
    if (!simulation)
        return simulation.error();
    if (auto ran = runCrowd(*simulation, options, guard); !ran)
        return ran;
    if (const Timeline* timeline = simulation->timeline())
        if (auto saved = saveRecording(timeline->recording(), options.record, guard); !saved)
            return saved;
    const Crowd& crowd = simulation->crowd();
    if (options.json) {
        print(runAsJson(crowd, false));
        if (const std::size_t cutOff = crowd.stats().cutOff; cutOff > 0)
            warn("agent " + inQuotes(std::ranges::find(crowd.agents(), AgentState::CutOff, &CrowdAgent::state)->id) +
                 (cutOff > 1 ? " and " + std::to_string(cutOff - 1) + " more" : "") +
                 " found no way to the goal, and went as near as possible");
    } else {
        printRunAsText(crowd);
    }
    return options.statistics.empty() ? Result<>() : saveRunStatistics(crowd, options.statistics, guard);
}

std::string withDefault(const std::string& help, double value) {
    return help + " (default " + formatNumber(value) + ")";
}

} // namespace

void addSimulateCommand(Command program) {
    const auto options = std::make_shared<SimulateOptions>();
    const Command command =
        program.add("simulate", "Run a crowd until all have arrived",
                    "Each agent minimises a * distance + b * density. Every other agent adds (r - d) / r to the\n"
                    "density of a cell that is d cells from it. Settings saved in the map replace the defaults.\n"
                    "The default solver is mesh for a map with portals, and grid for one without.\n\n"
                    "Examples:\n"
                    "  waywright simulate maps/corners.wwmap\n"
                    "  waywright simulate maps/doorway.wwmap -b 3 -r 4 --trace run.jsonl\n"
                    "  waywright simulate maps/harbour-town.wwmap --solver mesh --stats run.csv\n"
                    "  waywright simulate arena.map --scen arena.scen --agents 40 --moves 4 --json");
    std::vector<std::string> solvers(solverKinds.size());
    std::ranges::transform(solverKinds, solvers.begin(), [](SolverKind kind) { return nameOf(kind); });
    const CrowdSettings defaults;
    command.argument("MAP", options->map, "The map, with its agents");
    command.choice("--solver", options->solver, solvers,
                   "grid: cell by cell, for great crowds; mesh: discs, through portals; paper: the reference");
    command.option("--scen", "FILE", options->scenario, "Take the agents from a Moving AI scenario");
    command.option("--agents", "N", options->agents, "Run only the scenario's first N");
    command.option("--steps", "N", options->steps, withDefault("Stop after this many steps", options->steps));
    command.choice("--moves", options->moves, {"4", "8"}, withDefault("Side steps alone, or diagonals too", 8));
    command.option("-a,--distance-weight", "A", options->a, withDefault("The weight of distance", defaults.a));
    command.option("-b,--density-weight", "B", options->b, withDefault("The weight of density", defaults.b));
    command.option("-r,--density-reach", "CELLS", options->r,
                   withDefault("How far an agent's density reaches", defaults.r));
    command.option("--dt", "SECONDS", options->dt,
                   "The length of a step (default: the time to walk a cell; 0.05 on the mesh)");
    command.option("--seed", "N", options->seed, "Settles ties, and where agents wander and spawn");
    command.option("--threads", "N", options->threads, "The most threads to use; it never changes the result");
    command.option("--lock", "PORTAL[@STEP]", options->locks,
                   "Close a portal to everyone, from the start or from a step");
    command.option("--trace", "FILE", options->trace, "Write where every agent is, one JSON line a step");
    command.option("--record", "FILE", options->record, "Save the run with its map, as .wwrun");
    command.option("--stats", "FILE", options->statistics, "Write each agent's journey, as .csv or .json");
    command.flag("--json", options->json, "Print the summary as JSON");
    addForceFlag(command, options->force);
    command.onRun([options] { return simulate(*options); });
}

} // namespace waywright::cli
