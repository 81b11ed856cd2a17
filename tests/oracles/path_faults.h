#pragma once

#include "oracles/free_space.h"

#include <waywright/nav/path.h>

namespace waywright::oracle {

/// What is wrong with a leg's clearance or length, in words; empty if nothing.
std::string faultOfLeg(const FreeSpace& space, const Leg& leg, double radius);
/// Likewise for its corridor, which must cover the leg and hold no blocked ground.
std::string faultOfCorridor(const FreeSpace& space, const Leg& leg);
double areaOfCorridor(const Leg& leg);

std::string textOf(Vec2 point);

} // namespace waywright::oracle
