#pragma once

#include <waywright/draw/posed_map.h>
#include <waywright/nav/path.h>

namespace waywright::draw {

/// Returns the line style of a mode. The modes differ in width or dashes as well as in hue.
Stroke strokeOf(PathMode mode);

void drawCorridor(DrawList& list, const PosedMap& posedMap, const Path& path);
/// Draws the legs, faintly if their storey is hidden, and the jumps through portals between them.
void drawPath(DrawList& list, const PosedMap& posedMap, const Path& path, const Stroke& stroke);
/// Circles the portals that a path takes, labels each change of movement mode, and marks what blocked the path.
void drawPathNotes(DrawList& list, const PosedMap& posedMap, const Path& path, double radius, const Viewport& viewport);

/// Marks what blocked a query.
void drawReason(DrawList& list, const PosedMap& posedMap, const Reason& reason, const Viewport& viewport);

enum class PathEnd { Start, Goal, Threat };
/// Draws the handle of a start, a goal or a threat, inside the outline of an agent of this radius.
void drawPathEnd(DrawList& list, const PosedMap& posedMap, const Place& place, PathEnd end, double radius,
                 const Viewport& viewport);

} // namespace waywright::draw
