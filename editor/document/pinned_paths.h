#pragma once

#include "document/worker.h"

#include <waywright/map/color.h>
#include <waywright/survey/path_study.h>

namespace waywright::editor {

/// A path query that the user has pinned for comparison, with its latest result.
struct PinnedPath {
    int number = 0; ///< It names the pin and picks its colour.
    PathQuery query;
    Path path;
    std::vector<PathSample> profile;
    std::string error;
};

inline Color colorOf(const PinnedPath& pin) {
    return categoryColor(pin.number - 1);
}

/// Keeps the pinned paths, and queries them again on a worker thread after each bake.
class PinnedPaths {
public:
    PinnedPaths(Dispatcher dispatcher, Task onChange)
        : onChange_(std::move(onChange)), worker_(std::move(dispatcher)) {}

    void add(const PathQuery& query);
    void remove(int number);
    void setWorld(const World& world);

    const std::vector<PinnedPath>& all() const { return pinnedPaths_; }
    const Worker& worker() const { return worker_; }

private:
    void requery();

    Task onChange_;
    std::optional<World> world_;
    std::vector<PinnedPath> pinnedPaths_;
    int lastNumber_ = 0;
    Worker worker_;
};

} // namespace waywright::editor
