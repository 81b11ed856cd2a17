#pragma once

#include "mesh/throng.h"

namespace waywright::detail::walking {

/// Calls `work(context, walker)` for each of the agents, on the scene's threads. There is a Scratch for each thread.
void shareOut(const Scene& scene, Throng& throng, std::span<Scratch> scratch, std::span<const std::uint32_t> agents,
              void (*work)(const Context&, Walker&));

/// What others see of the agent.
Body bodyOf(const Walker& walker, std::uint32_t agent);
void showBodies(Throng& throng);

/// Moves the throng on by Throng::tick.
void runTick(const Scene& scene, Throng& throng, std::span<Scratch> scratch);

} // namespace waywright::detail::walking
