#pragma once

#include "document/cell_selection.h"

#include <waywright/map/object_template.h>

namespace waywright::editor {

enum class BrushShape { Square, Round };
enum class StockObject { Bridge, Ferry, Lift };

/// What the tools work with. What is held by a pointer never changes, so it is compared by its address.
struct Choices {
    TerrainIndex terrain = 0;
    int brushSize = 1; ///< Cells across.
    BrushShape brushShape = BrushShape::Square;
    bool outlined = false;   ///< Whether rectangles and ellipses are drawn as a border, as thick as the brush.
    int heightBrushSize = 9; ///< Cells across.
    double heightStep = 0.5; ///< How far one stroke raises the middle of the brush.
    std::shared_ptr<const CellSelection> cells; ///< Null if no cell is selected.
    std::shared_ptr<const Stamp> stamp;         ///< Painted in place of the terrain, unless null.
    std::optional<Vec2> lastPainted;            ///< In the world. A line by Shift+click starts there.

    bool snapToGrid = true;
    bool snapToPoints = true;
    double bandWidth = 2; ///< Of roads, walls and bridges.
    bool curved = false;
    bool roundBoxes = false;
    bool lotWalls = true;
    std::optional<PortalKind> portalKind; ///< None to go by where the ends lie.
    bool oneWay = false;
    double doorWidth = 1.5;
    StockObject stockObject = StockObject::Bridge;
    std::shared_ptr<const ObjectTemplate> ownObject; ///< Placed instead, unless null.
    std::string markerName;                          ///< Of new markers.
    bool polygonMarkers = false;

    std::size_t newAgentType = 0;
    int scatterCount = 20;
    BehaviourKind newBehaviour = BehaviourKind::Patrol;
    ObstacleKind newObstacleKind = ObstacleKind::Soft;
    double newObstacleRadius = 0.45;

    bool operator==(const Choices&) const = default;
};

} // namespace waywright::editor
