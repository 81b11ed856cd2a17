#pragma once

#include <waywright/map/terrain.h>

namespace waywright {

// How an agent type moves in a crowd. Each function returns the map's value, or a default that scales with the type.

/// The share of its speed at which the type crosses a terrain, in its cheapest mode there. By default wading, swimming
/// and climbing are slower than the type's fastest mode, and all other modes are equally fast.
double speedFactorOf(const Terrain& terrain, const AgentType& type);
/// The radius of the type's tightest turn. It is 0 for one that turns on the spot. By default a type that can drive,
/// bike or sail, and has a radius, turns within three times that.
double turningRadiusOf(const AgentType& type);
/// In map units a second squared. By default a type reaches its speed in 0.3 seconds, or in 3 if it turns in arcs.
double accelerationOf(const AgentType& type);

} // namespace waywright
