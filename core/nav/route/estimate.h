#pragma once

#include "route/crossings.h"

namespace waywright::detail {

/// Lower bounds on the cost from anywhere to one query's goal, which hold although teleports break straight lines.
class Estimate {
public:
    /// With `exact` it leaves out the landmarks, whose bounds may be slightly too high.
    void begin(Party& party, Crossings& crossings, const Position& from, const Position& to, bool exact);

    double at(SurfaceIndex surface, Vec2 point) const;
    /// In the surface's own coordinates.
    void describe(SurfaceIndex surface, Outlook& outlook) const;

private:
    Vec2 inWorld(SurfaceIndex surface, Vec2 point) const;
    const Outlook& outlookOn(SurfaceIndex surface) const { return isInner_.has(surface) ? inner_ : outer_; }
    bool findEntrances(Crossings& crossings, const Position& goal);
    void addShortcuts(Outlook& outlook, Vec2 start);
    void aimLandmarks(Vec2 start);

    Party* party_ = nullptr;
    /// A goal in a building is reached by its entrances, and what it costs from those is known. `inner_` is for the
    /// building's surfaces and `outer_` for the rest, both in the world's coordinates.
    Outlook inner_;
    Outlook outer_;
    Marks isInner_;
    const Landmarks* landmarks_ = nullptr;

    MinHeap open_;
    Stamped<double> rests_; ///< By the station at which an agent comes out.
    struct Shortcut {
        Vec2 entry;
        Vec2 exit;
        double cost;
        double rest;
    };
    std::vector<Shortcut> shortcuts_;
};

} // namespace waywright::detail
