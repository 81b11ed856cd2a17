#pragma once

#include "document/worker.h"

#include <waywright/nav/navigator.h>
#include <waywright/survey/path_study.h>

#include <set>

namespace waywright::editor {

/// The modes that the probe compares, in the order in which it lists them.
inline constexpr std::array probeModes{PathMode::Fast, PathMode::Shortest, PathMode::Grid};

struct ProbeQuestion {
    std::optional<Place> from;
    std::optional<Place> to;
    std::optional<Place> via;     ///< A waypoint, to ask "why not this way?".
    std::size_t agentType = 0;    ///< A position in Map::agentTypes. The overlays show its mesh.
    std::optional<double> radius; ///< Overrides the type's.
    double corridorWidth = 4;
    double snap = 0.5; ///< A start dropped by mouse often grazes a wall.
    std::vector<std::string> lock;
    std::set<PathMode> modes{probeModes.begin(), probeModes.end()};

    /// In the first of its modes. An end that is not set is the origin.
    PathQuery queryIn(const Map& map, double time) const;
    bool operator==(const ProbeQuestion&) const = default;
};

struct TimedPath {
    PathMode mode = PathMode::Fast;
    Path path;
    double seconds = 0;
};

struct ProbeAnswer {
    std::vector<TimedPath> paths; ///< The first has the corridor, and is the one explained.
    std::optional<Detour> detour;
    std::string error; ///< If the question could not be asked.
};

/// Answers the probe's question in each of its modes, off the owner's thread.
class Probe {
public:
    Probe(const Dispatcher& dispatcher, Task onAnswer)
        : onAnswer_(std::move(onAnswer)), mesh_(dispatcher), grid_(dispatcher) {}

    void ask(const World& world, const ProbeQuestion& question, double time);
    /// The worker of a search under way, if there is one.
    const Worker& worker() const { return (mesh_.worker.busy() ? mesh_ : grid_).worker; }
    void stop() {
        mesh_.worker.cancel();
        grid_.worker.cancel();
    }
    const ProbeAnswer& answer() const { return answer_; }

private:
    /// A grid search can take a hundred times as long, so the mesh paths do not wait for it.
    struct Lane {
        explicit Lane(const Dispatcher& dispatcher) : worker(dispatcher) {}

        ProbeAnswer answer;
        Navigator navigator; ///< The worker's alone.
        Worker worker;
    };

    void submit(Lane& lane, const World& world, const ProbeQuestion& question, double time);

    Task onAnswer_;
    ProbeAnswer answer_;
    Lane mesh_;
    Lane grid_;
};

/// One line of a path's cost, split by terrain and portal.
struct CostPart {
    std::string name;
    std::optional<TerrainIndex> terrain; ///< Nothing for a portal.
    double length = 0;
    double cost = 0;
};

std::vector<CostPart> splitCost(const Map& map, const Path& path);

} // namespace waywright::editor
