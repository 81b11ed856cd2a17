#pragma once

#include "route/crossings.h"
#include "route/route.h"

namespace waywright::detail {

/// The search enters a span only at its stations. This slides each crossing to the best place between them.
class SpanTuner {
public:
    void tune(Party& party, Crossings& crossings, Route& route);

private:
    bool slide(RouteLeg& before, RouteLeg& after);
    /// Gives the leg another end, in `points`. Returns how much dearer that makes it.
    double moveEnd(const RouteLeg& leg, bool atStart, Spot end, std::vector<Vec2>& points);
    /// The cost of a straight line from a spot of the leg's ground.
    double costFrom(const RouteLeg& leg, Spot end, Vec2 inner);
    double weightNear(const RouteLeg& leg, bool atStart);

    Party* party_ = nullptr;
    Crossings* crossings_ = nullptr;
    Flood flood_;
    Trail trail_;
    std::vector<Vec2> before_;
    std::vector<Vec2> after_;
};

} // namespace waywright::detail
