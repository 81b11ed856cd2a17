#pragma once

#include <waywright/crowd/crowd.h>
#include <waywright/draw/posed_map.h>

namespace waywright::draw {

/// One moment of a run, kept apart from the crowd so that it can be drawn while the crowd runs on.
struct CrowdFrame {
    /// A larger crowd's routes would hide the map, so only the focused agent's is kept.
    static constexpr std::size_t maxRoutes = 100;

    /// `focus` is an agent's id, or empty.
    static CrowdFrame capture(const Crowd& crowd, std::string_view focus, bool withDensity);

    std::vector<CrowdAgent> agents;
    std::vector<CrowdObstacle> obstacles;
    std::map<std::size_t, std::vector<Location>> routes; ///< By position in `agents`.
    std::map<SurfaceIndex, CellGrid<float>> density;     ///< 0 in walls.
    CrowdStats stats;
    bool isOnGrid = false; ///< Its solver moves agents from cell to cell.
};

/// By CrowdAgent::serial, which for an agent of the map is its position there.
Color agentColor(std::size_t serial);

/// The density that is drawn darkest.
inline constexpr double densityScale = 4;

void drawDensity(DrawList& list, const PosedMap& posedMap, const CrowdFrame& frame, const Viewport& viewport);
/// The agents where the run has taken them, with their headings, goals and routes.
void drawCrowd(DrawList& list, const PosedMap& posedMap, const CrowdFrame& frame, std::string_view focus,
               const Viewport& viewport);
/// The agents where the map starts them, and their goals. The focused one is tied to its goal.
void drawPlacedAgents(DrawList& list, const PosedMap& posedMap, std::string_view focus, const Viewport& viewport);

/// The point of the world at which a run's location is drawn, unless its surface is out of view.
std::optional<Vec2> seenAt(const PosedMap& posedMap, const Location& location);
/// The same for an agent, who may be part of the way through a portal.
std::optional<Vec2> seenAt(const PosedMap& posedMap, const CrowdAgent& agent);
/// The radius of an agent of the map.
double radiusOf(const Map& map, const Agent& agent);

} // namespace waywright::draw
