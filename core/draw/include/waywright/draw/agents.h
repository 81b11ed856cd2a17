#pragma once

#include <waywright/crowd/crowd.h>
#include <waywright/draw/posed_map.h>

namespace waywright::draw {

/// A copy of one moment of a run, which can be drawn while the crowd keeps running.
struct CrowdFrame {
    /// With more agents than this, routes would hide the map, so only the focused agent's is kept.
    static constexpr std::size_t maxRoutes = 100;

    /// `focus` is an agent's id, or empty.
    static CrowdFrame capture(const Crowd& crowd, std::string_view focus, bool withDensity);

    std::vector<CrowdAgent> agents;
    std::vector<CrowdObstacle> obstacles;
    std::map<std::size_t, std::vector<Location>> routes; ///< Keyed by index into `agents`.
    std::map<SurfaceIndex, CellGrid<float>> density;     ///< 0 in walls.
    CrowdStats stats;
    bool isOnGrid = false; ///< Whether the solver moves agents from cell to cell.
};

/// Returns the colour for a CrowdAgent::serial. For an agent of the map, that is its index in Map::agents.
Color agentColor(std::size_t serial);

/// The density that is drawn darkest.
inline constexpr double densityScale = 4;

void drawDensity(DrawList& list, const PosedMap& posedMap, const CrowdFrame& frame, const Viewport& viewport);
/// Draws the agents of a running crowd, with their headings, goals and routes.
void drawCrowd(DrawList& list, const PosedMap& posedMap, const CrowdFrame& frame, std::string_view focus,
               const Viewport& viewport);
/// Draws the agents at their starts, and their goals. A line joins the focused agent to its goal.
void drawPlacedAgents(DrawList& list, const PosedMap& posedMap, std::string_view focus, const Viewport& viewport);

/// Returns a location's world position, or nothing if its surface is not visible.
std::optional<Vec2> visiblePosition(const PosedMap& posedMap, const Location& location);
/// Returns an agent's world position, even partway through a portal, or nothing if it is not visible.
std::optional<Vec2> visiblePosition(const PosedMap& posedMap, const CrowdAgent& agent);
double radiusOf(const Map& map, const Agent& agent);

} // namespace waywright::draw
