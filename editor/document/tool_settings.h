#pragma once

#include "document/cell_selection.h"

#include <waywright/map/object_template.h>

namespace waywright::editor {

enum class BrushShape { Square, Round };
enum class StockObject { Bridge, Ferry, Lift };

/// The settings that the tools share. Objects behind the pointers are immutable, so they are compared by address.
struct ToolSettings {
    TerrainIndex terrain = 0;
    int brushSize = 1; ///< The diameter in cells.
    BrushShape brushShape = BrushShape::Square;
    bool outlined = false;   ///< Draws rectangles and ellipses as a border that is `brushSize` thick.
    int heightBrushSize = 9; ///< The diameter in cells.
    double heightStep = 0.5; ///< How far one stroke raises the middle of the brush.
    std::shared_ptr<const CellSelection> cells; ///< Null if no cell is selected.
    std::shared_ptr<const Stamp> stamp;         ///< Painted in place of the terrain, unless null.
    std::optional<Vec2> lastPainted;            ///< In world coordinates. Shift+click draws a line from here.

    bool snapToGrid = true;
    bool snapToPoints = true;
    double bandWidth = 2; ///< The width of new roads, walls and bridges.
    bool curved = false;
    bool roundBoxes = false;
    bool lotWalls = true;
    std::optional<PortalKind> portalKind; ///< If empty, the kind is inferred from the ends.
    bool oneWay = false;
    double doorWidth = 1.5;
    StockObject stockObject = StockObject::Bridge;
    std::shared_ptr<const ObjectTemplate> ownObject; ///< Overrides `stockObject` unless null.
    std::string markerName;                          ///< The name that new markers get.
    bool polygonMarkers = false;

    std::size_t newAgentType = 0;
    int scatterCount = 20;
    BehaviourKind newBehaviour = BehaviourKind::Patrol;
    ObstacleKind newObstacleKind = ObstacleKind::Soft;
    double newObstacleRadius = 0.45;

    bool operator==(const ToolSettings&) const = default;
};

} // namespace waywright::editor
