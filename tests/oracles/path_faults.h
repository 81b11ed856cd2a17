#pragma once

#include "oracles/free_space.h"

#include <waywright/nav/path.h>

namespace waywright::oracle {

/// Describes what is wrong with a leg's clearance or length. Returns an empty string if nothing is.
std::string faultOfLeg(const FreeSpace& space, const Leg& leg, double radius);
/// Describes what is wrong with a leg's corridor, which must cover the leg and contain no blocked ground.
std::string faultOfCorridor(const FreeSpace& space, const Leg& leg);
double areaOfCorridor(const Leg& leg);

std::string textOf(Vec2 point);

} // namespace waywright::oracle
