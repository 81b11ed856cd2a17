#include "detour_peer.h"
#include "measure.h"
#include "suites.h"

#include <waywright/bake/bake.h>
#include <waywright/nav/navigator.h>

#include <iostream>

namespace waywright::bench {
namespace {

constexpr double shortTrip = 30;

struct Variant {
    PathMode mode;
    std::optional<double> radius;
    double corridorWidth;
};
const Variant byDefault{PathQuery().mode, PathQuery().who.radius, PathQuery().corridorWidth};
constexpr Variant fast{PathMode::Fast, 0, 0};
constexpr Variant fastDisc{PathMode::Fast, 0.4, 0};
constexpr Variant shortest{PathMode::Shortest, 0, 0};
constexpr Variant exists{PathMode::Exists, 0.4, 0};
constexpr Variant withBand{PathMode::Fast, std::nullopt, 4};

/// Both libraries on one map.
class Contest {
public:
    explicit Contest(const BenchMap& bench)
        : bench_(bench), world_(bake(bench.map)), theirMesh_(recast::bakeNavMesh(world_.costGrid(0))),
          detour_(*theirMesh_) {}

    double ours(const Segment& trip, const Variant& variant) {
        query_.from.at = trip.a;
        query_.to.at = trip.b;
        query_.mode = variant.mode;
        query_.who.radius = variant.radius;
        query_.corridorWidth = variant.corridorWidth;
        if (!navigator_.findPath(world_, query_, path_) || path_.status != PathStatus::Found)
            throw std::runtime_error("Waywright found no path on " + bench_.name);
        return path_.length;
    }

    /// Detour's mean time in microseconds, then how many times faster each variant is.
    std::vector<double> speeds(const std::vector<Segment>& trips, std::initializer_list<Variant> variants) {
        std::vector<std::function<void()>> jobs{[&] {
            for (const Segment& trip : trips)
                detour_.route(trip, false);
        }};
        for (const Variant& variant : variants)
            jobs.emplace_back([&] {
                for (const Segment& trip : trips)
                    ours(trip, variant);
            });
        std::vector<double> figures = race(jobs, 0.5);
        for (double& seconds : std::span(figures).subspan(1))
            seconds = figures[0] / seconds;
        figures[0] *= 1e6 / static_cast<double>(trips.size());
        return figures;
    }

    /// Also lists the trips that are short.
    std::vector<std::string> lengthRow(std::vector<Segment>& shortTrips) {
        std::vector<double> ourRatios;
        std::vector<double> theirRatios;
        for (const Segment& trip : bench_.trips) {
            const double least = ours(trip, shortest);
            ourRatios.push_back(ours(trip, fast) / least);
            if (const double theirs = detour_.route(trip, true); theirs < infinity)
                theirRatios.push_back(theirs / least);
            if (least < shortTrip)
                shortTrips.push_back(trip);
        }
        return {bench_.name,
                fixed(meanOf(ourRatios), 4),
                fixed(quantileOf(ourRatios, 1), 3),
                fixed(meanOf(theirRatios), 4),
                fixed(quantileOf(theirRatios, 1), 3),
                std::to_string(ourRatios.size() - theirRatios.size())};
    }

    std::vector<std::string> bakeRow() const {
        const std::vector<double> seconds =
            race({[&] { bake(bench_.map); }, [&] { recast::bakeNavMesh(world_.costGrid(0)); }}, 0.5);
        const MeshStats stats = world_.mesh(0).stats();
        return {bench_.name,
                std::to_string(stats.triangles),
                std::to_string(stats.levels[3]),
                rounded(seconds[0] * 1e3),
                rounded(seconds[1] * 1e3),
                times(seconds[1] / seconds[0]),
                std::to_string(stats.bytes / stats.triangles)};
    }

private:
    const BenchMap& bench_;
    World world_;
    recast::NavMesh theirMesh_;
    DetourRouter detour_;
    Navigator navigator_;
    PathQuery query_;
    Path path_;
};

/// Rows of Detour's time and our speed-ups, closed by their geometric means.
class SpeedTable {
public:
    void add(const std::string& name, const std::vector<double>& figures) {
        columns_.resize(figures.size());
        rows_.push_back({name, rounded(figures[0])});
        for (std::size_t index = 1; index < figures.size(); ++index) {
            rows_.back().push_back(times(figures[index]));
            columns_[index].push_back(figures[index]);
        }
    }

    void print() const {
        std::ranges::for_each(rows_, printRow);
        std::vector<std::string> means{"geometric mean", ""};
        for (std::size_t index = 1; index < columns_.size(); ++index)
            means.push_back(times(geometricMeanOf(columns_[index])));
        printRow(means);
    }

private:
    std::vector<std::vector<std::string>> rows_;
    std::vector<std::vector<double>> columns_;
};

void benchPaths(const std::vector<BenchMap>& maps) {
    SpeedTable allTrips;
    SpeedTable shortOnly;
    std::vector<std::vector<std::string>> lengths;
    std::vector<std::vector<std::string>> bakes;
    for (const BenchMap& bench : maps) {
        std::cerr << "Timing paths on " << bench.name << '\n';
        Contest contest(bench);
        std::vector<Segment> shortTrips;
        lengths.push_back(contest.lengthRow(shortTrips));
        allTrips.add(bench.name, contest.speeds(bench.trips, {byDefault, fastDisc, fast, shortest, exists, withBand}));
        if (!shortTrips.empty())
            shortOnly.add(bench.name, contest.speeds(shortTrips, {byDefault, fastDisc, fast, shortest}));
        bakes.push_back(contest.bakeRow());
    }
    printHead("All trips: speed over Detour's", {"Map", "Detour, µs", "default", "fast, r 0.4", "fast, r 0",
                                                 "shortest, r 0", "exists, r 0.4", "corridor 4 wide"});
    allTrips.print();
    printHead("Trips under 30 cells: speed over Detour's",
              {"Map", "Detour, µs", "default", "fast, r 0.4", "fast, r 0", "shortest, r 0"});
    shortOnly.print();
    printHead("Length over the shortest",
              {"Map", "fast, mean", "fast, worst", "Detour, mean", "Detour, worst", "Detour's failures"});
    std::ranges::for_each(lengths, printRow);
    printHead("Full bake",
              {"Map", "Triangles", "Junctions", "Waywright, ms", "Recast, ms", "Speed", "Bytes a triangle"});
    std::ranges::for_each(bakes, printRow);
}

const Suite pathsSuite("paths", "queries and the bake, beside Recast and Detour", benchPaths);

} // namespace
} // namespace waywright::bench
