#include "tools/tool.h"

namespace waywright::editor {
namespace {

template <class... Lists>
std::vector<const Tool*> joinTools(const Lists&... lists) {
    std::vector<const Tool*> tools;
    (tools.insert(tools.end(), lists.begin(), lists.end()), ...);
    return tools;
}

} // namespace

const std::vector<const Tool*> allTools = joinTools(                           //
    std::array{&brushTool, &eraserTool, &lineTool, &rectangleTool, &fillTool}, //
    std::array{&probeTool},                                                    //
    std::array{&agentTool, &obstacleTool});

} // namespace waywright::editor
