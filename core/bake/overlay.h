#pragma once

#include "outline.h"

#include <functional>

namespace waywright::detail {

/// Polygon overlay: divides a window into regions along the links, samples the area type of each, and returns the
/// cliffs and the borders between different types. `isCliff` is called for each link with ground on both sides.
Outline overlay(const Box& window, std::span<const Vec2> points, std::span<const std::pair<VertexId, VertexId>> links,
                const std::function<AreaType(Vec2)>& areaTypeAt, const std::function<bool(const Segment&)>& isCliff);

} // namespace waywright::detail
