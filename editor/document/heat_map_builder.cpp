#include "document/heat_map_builder.h"

namespace waywright::editor {

void HeatMapBuilder::request(HeatKind kind, const World& world, const PathQuery& query) {
    worker_.cancel();
    worker_.submit([this, kind, world, query](Progress& progress) -> Task {
        Result<HeatMap> made = mapGround(kind, world, query, progress);
        const std::string error = made ? "" : made.error().message();
        return [this, error, heat = made ? std::make_shared<HeatMap>(*std::move(made)) : nullptr] {
            heat_ = heat;
            error_ = error;
            onChange_();
        };
    });
}

void HeatMapBuilder::clear(std::string why) {
    worker_.cancel();
    if (!heat_ && error_ == why)
        return;
    heat_.reset();
    error_ = std::move(why);
    onChange_();
}

} // namespace waywright::editor
