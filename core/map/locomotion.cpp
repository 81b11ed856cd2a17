#include <waywright/map/locomotion.h>

#include <algorithm>

namespace waywright {
namespace {

double usualSpeedFactorOf(const std::string& mode) {
    return mode == "wade" ? 0.6 : mode == "swim" ? 0.5 : mode == "climb" ? 0.35 : 1;
}

} // namespace

double speedFactorOf(const Terrain& terrain, const AgentType& type) {
    const ModeCost* const used = terrain.cheapest(type.modes);
    if (!used)
        return 1;
    if (const auto set = std::ranges::find(terrain.speeds, used->mode, &ModeSpeed::mode); set != terrain.speeds.end())
        return set->factor;
    // A fish's speed is the one at which it swims.
    return usualSpeedFactorOf(used->mode) / usualSpeedFactorOf(std::ranges::max(type.modes, {}, usualSpeedFactorOf));
}

double turningRadiusOf(const AgentType& type) {
    const auto isVehicle = [](const std::string& mode) { return mode == "drive" || mode == "bike" || mode == "sail"; };
    return type.turningRadius.value_or(std::ranges::any_of(type.modes, isVehicle) ? 3 * type.radius : 0);
}

double accelerationOf(const AgentType& type) {
    return type.acceleration.value_or(type.speed / (turningRadiusOf(type) > 0 ? 3 : 0.3));
}

} // namespace waywright
