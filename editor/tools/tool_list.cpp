#include "tools/tool.h"

namespace waywright::editor {

const std::vector<std::vector<const Tool*>> toolGroups{
    {&selectTool, &probeTool, &inspectTool},
    {&brushTool, &eraserTool, &lineTool, &fillTool, &rectangleTool, &ellipseTool, &cellSelectTool, &wandTool},
    {&raiseTool, &smoothTool, &levelTool},
    {&polygonTool, &boxTool, &roadTool},
    {&lotTool, &portalTool, &objectTool, &routeTool},
    {&agentTool, &scatterTool, &patrolTool, &spawnerTool, &obstacleTool, &markerTool},
};

} // namespace waywright::editor
