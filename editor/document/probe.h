#pragma once

#include "document/worker.h"

#include <waywright/nav/navigator.h>
#include <waywright/survey/path_study.h>

#include <set>

namespace waywright::editor {

/// The modes that the probe compares, in the order in which it lists them.
inline constexpr std::array probeModes{PathMode::Fast, PathMode::Shortest, PathMode::Grid};

/// What the probe asks: a path to the cheapest goal, all that is within a cost, a path away from a threat, or a slide.
enum class ProbeKind { Path, Reach, Flee, Slide };

/// The query that the user has set up with the Path Probe tool.
struct ProbeSettings {
    std::optional<Place> from;
    std::optional<Place> to;      ///< The goal, the threat or the target of a slide.
    std::optional<Place> via;     ///< A waypoint. The path through it is compared with the direct path.
    std::size_t agentType = 0;    ///< An index into Map::agentTypes. The overlays show its mesh.
    std::optional<double> radius; ///< Overrides the agent type's radius.
    double corridorWidth = 4;
    double snap = 0.5; ///< The search distance for an end that is off the mesh, as a clicked one often is.
    std::vector<std::string> lock;
    std::set<PathMode> modes{probeModes.begin(), probeModes.end()};
    ProbeKind kind = ProbeKind::Path;
    std::vector<Place> moreGoals;
    std::string goalTag; ///< The markers with this tag take the place of `to`.
    double maxCost = 20;
    std::vector<TerrainCost> costs;
    std::vector<Place> tolls;
    double tollRadius = 1.5;
    double tollCost = 50;

    bool takesGoals() const { return kind == ProbeKind::Path || kind == ProbeKind::Reach; }
    bool usesTo() const { return kind == ProbeKind::Path ? goalTag.empty() : kind != ProbeKind::Reach; }
    /// Whether it has all the places that its kind needs.
    bool isLaid() const { return from && (to || !usesTo()); }
    bool hasPath() const { return kind == ProbeKind::Path && isLaid(); }
    /// Whether a saved check can hold it.
    bool isPlainPath() const { return hasPath() && usesTo() && moreGoals.empty() && costs.empty() && tolls.empty(); }
    /// Drops whatever names a terrain, a surface or a tag that the map does not have.
    void keepWhatIsIn(const Map& map);

    /// Builds the query for the first of `modes`. An end that is not set becomes the origin.
    PathQuery queryIn(const Map& map, double time) const;
    bool operator==(const ProbeSettings&) const = default;
};

struct TimedPath {
    PathMode mode = PathMode::Fast;
    Path path;
    double seconds = 0;
};

struct ProbeResult {
    std::vector<TimedPath> paths; ///< Only the first has a corridor and an explanation.
    std::optional<Detour> detour;
    std::shared_ptr<const Reach> reach;
    double maxCost = 0; ///< That of `reach`.
    std::optional<Slide> slide;
    Location slideStart; ///< The points of `slide` are on its surface.
    std::string error;   ///< Set if the query was rejected.
};

/// The path probe: it runs one query in each selected mode on worker threads, and times each.
class Probe {
public:
    Probe(const Dispatcher& dispatcher, Task onResult)
        : onResult_(std::move(onResult)), mesh_(dispatcher), grid_(dispatcher) {}

    void request(const World& world, const ProbeSettings& settings, double time);
    /// Returns the worker that is busy, if either is.
    const Worker& worker() const { return (mesh_.worker.busy() ? mesh_ : grid_).worker; }
    void stop() {
        mesh_.worker.cancel();
        grid_.worker.cancel();
    }
    const ProbeResult& result() const { return result_; }

private:
    /// Mesh and grid modes each have a worker, because a grid search can take a hundred times as long.
    struct ProbeWorker {
        explicit ProbeWorker(const Dispatcher& dispatcher) : worker(dispatcher) {}

        ProbeResult result;
        Navigator navigator; ///< Only the worker thread touches this.
        Worker worker;
    };

    void submit(ProbeWorker& probeWorker, const World& world, const ProbeSettings& settings, double time);

    Task onResult_;
    ProbeResult result_;
    ProbeWorker mesh_;
    ProbeWorker grid_;
};

/// The share of a path's cost that one terrain or one portal contributes.
struct CostPart {
    std::string name;
    std::optional<TerrainIndex> terrain; ///< Empty for a portal.
    double length = 0;
    double cost = 0;
};

std::vector<CostPart> splitCost(const Map& map, const Path& path);

} // namespace waywright::editor
