#pragma once

#include "document/worker.h"

#include <waywright/survey/heat_map.h>

namespace waywright::editor {

/// Computes heat maps of the whole walkable area, such as clearance, on a worker thread.
class HeatMapBuilder {
public:
    HeatMapBuilder(Dispatcher dispatcher, Task onChange)
        : onChange_(std::move(onChange)), worker_(std::move(dispatcher)) {}

    void request(HeatKind kind, const World& world, const PathQuery& query);
    /// Drops the heat map. `why` becomes the error().
    void clear(std::string why = {});

    const std::shared_ptr<const HeatMap>& heat() const { return heat_; }
    const std::string& error() const { return error_; }
    const Worker& worker() const { return worker_; }

private:
    Task onChange_;
    std::shared_ptr<const HeatMap> heat_;
    std::string error_;
    Worker worker_;
};

} // namespace waywright::editor
