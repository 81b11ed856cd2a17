#pragma once

#include "cost/rounding.h"

namespace waywright::detail {

/// Routes across single surfaces, and shares what it costs between stations with all other queries.
class Crossings {
public:
    struct Outcome {
        double cost = infinity;
        bool proved = false;
        double lowerBound = 0;
    };

    /// Whether the surface is small or plain enough to be crossed a pair of stations at a time.
    static bool isTabulated(const Party& party, SurfaceIndex surface);

    void begin(Party& party, const Position& goal, Diligence diligence);

    Outcome route(SurfaceIndex surface, Spot from, Spot to, std::vector<Vec2>& points);
    /// Takes the shortest way, whatever it costs, and so never fails while there is one.
    Outcome routeShortest(SurfaceIndex surface, Spot from, Spot to, std::vector<Vec2>& points);
    /// For two stations of a tabulated surface, at both of which the agent can stand.
    double between(StationId from, StationId to);
    /// For such a station on the goal's surface.
    Outcome toGoal(StationId from);

private:
    Party* party_ = nullptr;
    Position goal_;
    Diligence diligence_;
    Stamped<Outcome> toGoal_; ///< By slot.

    MeshRouter router_;
    Wavefront wavefront_;
    Rounding rounding_;
    Trail trail_;
    std::vector<Waypoint> waypoints_;
    std::vector<Vec2> trial_;
    std::vector<Vec2> unused_;
};

} // namespace waywright::detail
