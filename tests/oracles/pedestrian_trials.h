#pragma once

#include <waywright/base/random.h>
#include <waywright/map/map.h>

namespace waywright::oracle {

// Maps for the standard experiments on pedestrians. Lengths are in metres, and people have a radius of 0.2.

inline constexpr double freeSpeed = 1.34;

/// Weidmann's speed, in metres a second, at a density in people a square metre.
double weidmannSpeed(double density);

/// A floor with no agents on it yet.
Map pedestrianFloor(int width, int height);
/// Adds people at about even spacing over a box, each a little out of line. They have no goals yet.
void scatterPeople(Map& map, const Box& box, int count, Random& random);

/// A corridor 4 wide whose first 50 metres are filled at this density with people who walk along it.
Map filledCorridor(double density, int seed);

enum class Opening { Gap, Seam, PointDoor };
/// A hundred people cross the line x = 20 by an opening of this width, all eastward or half each way.
Map peopleAtOpening(Opening opening, double width, bool isTwoWay, int seed);

} // namespace waywright::oracle
