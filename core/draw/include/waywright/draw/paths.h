#pragma once

#include <waywright/draw/posed_map.h>
#include <waywright/nav/path.h>

namespace waywright::draw {

/// Each mode differs in width or dashes as well as in hue.
Stroke strokeOf(PathMode mode);

void drawCorridor(DrawList& list, const PosedMap& posedMap, const Path& path);
/// The legs, faint where their storey is out of sight, and the jumps through portals between them.
void drawPath(DrawList& list, const PosedMap& posedMap, const Path& path, const Stroke& stroke);
/// Rings the portals that a path takes, names each change of movement mode, and shows what stopped it.
void drawPathNotes(DrawList& list, const PosedMap& posedMap, const Path& path, double radius, const Viewport& viewport);

enum class PathEnd { Start, Goal };
/// A handle, with the outline of an agent of this radius round it.
void drawPathEnd(DrawList& list, const PosedMap& posedMap, const Place& place, PathEnd end, double radius,
                 const Viewport& viewport);

} // namespace waywright::draw
