#include "query/query_context.h"

#include <waywright/nav/seam_welder.h>

namespace waywright::detail {

struct SeamWelder::Workspace {
    QueryContext context;
};

SeamWelder::SeamWelder() : workspace_(std::make_unique<Workspace>()) {}
SeamWelder::SeamWelder(SeamWelder&&) noexcept = default;
SeamWelder& SeamWelder::operator=(SeamWelder&&) noexcept = default;
SeamWelder::~SeamWelder() = default;

std::shared_ptr<const WeldedWorld> SeamWelder::weld(const World& world, const PathQuery& query,
                                                    std::span<const std::uint32_t> except) {
    QueryContext& context = workspace_->context;
    if (!context.begin(world, query))
        return nullptr;
    context.weldOpenSeams();
    context.unweld(except);
    std::shared_ptr<const WeldedWorld> welded = context.weldedWorld();
    context.end();
    return welded;
}

} // namespace waywright::detail
