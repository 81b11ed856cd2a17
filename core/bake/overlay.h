#pragma once

#include "outline.h"

#include <functional>

namespace waywright::detail {

/// Divides a window along the links, asks for the material of each region, and returns the borders between unlike ones
/// and the cliffs. `isCliff` is asked about each link that has ground on both hands.
Outline overlay(const Box& window, std::span<const Vec2> points, std::span<const std::pair<VertexId, VertexId>> links,
                const std::function<AreaType(Vec2)>& areaTypeAt, const std::function<bool(const Segment&)>& isCliff);

} // namespace waywright::detail
