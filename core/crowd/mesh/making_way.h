#pragma once

#include "mesh/throng.h"

namespace waywright::detail::walking {

/// An agent that stands aside heeds the ways of this many others.
inline constexpr std::size_t mostLanes = 8;

/// Has agents step aside for those that they hold up, and come back once the way is clear.
void makeWay(const Context& context);

/// Sends an agent whose turn has not come to stand clear of those who go first.
void waitAside(const Context& context, Walker& walker, std::span<const std::uint32_t> opposers);

} // namespace waywright::detail::walking
