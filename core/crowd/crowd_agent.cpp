#include <waywright/crowd/crowd_agent.h>

namespace waywright {

std::string_view nameOf(AgentState state) {
    constexpr std::array<std::string_view, 6> names{"idle", "moving", "waiting", "stuck", "cut-off", "arrived"};
    return names.at(static_cast<std::size_t>(state));
}

Effort& Effort::operator+=(const Effort& other) {
    movingSteps += other.movingSteps;
    waitingSteps += other.waitingSteps;
    replans += other.replans;
    length += other.length;
    distanceCost += other.distanceCost;
    densityCost += other.densityCost;
    return *this;
}

} // namespace waywright
