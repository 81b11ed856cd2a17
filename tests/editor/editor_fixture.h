#pragma once

#include "document/overlays.h"
#include "document/point_info.h"
#include "tools/selection_commands.h"
#include "tools/tool_box.h"

#include <gmock/gmock.h>

namespace waywright::editor {

/// Stands in for an event loop: background results wait here until the test asks for them.
class TaskQueue {
public:
    Dispatcher dispatcher() {
        return {[this](Task task) {
                    const std::lock_guard lock(mutex_);
                    tasks_.push_back(std::move(task));
                    arrived_.notify_one();
                },
                [this](const std::string& what) { faults.push_back(what); }};
    }

    void runWhile(const std::function<bool()>& busy) {
        while (busy()) {
            std::unique_lock lock(mutex_);
            arrived_.wait(lock, [&] { return !tasks_.empty(); });
            const Task task = std::move(tasks_.front());
            tasks_.pop_front();
            lock.unlock();
            task();
        }
    }

    std::vector<std::string> faults;

private:
    std::mutex mutex_;
    std::condition_variable arrived_;
    std::deque<Task> tasks_;
};

/// An open map of 8 by 5 cells of ground, with the brush and the wall terrain chosen.
class Editing : public testing::Test {
protected:
    ~Editing() override { EXPECT_THAT(queue.faults, testing::IsEmpty()); }

    void settle() {
        queue.runWhile([&] { return open.busy(); });
    }

    /// `held` gives the button and the modifiers.
    void drag(const Tool& tool, const std::vector<Vec2>& points, Pointer held = {}) {
        if (&tool != &tools.tool())
            tools.choose(tool);
        held.pixel = 0.02;
        held.at = points.front();
        tools.press(held);
        held.secondary = held.doubleClick = false;
        for (const Vec2 point : points) {
            held.at = point;
            tools.move(held);
        }
        tools.release(held);
    }

    /// Clicks each point, and ends with Enter.
    void clickAlong(const Tool& tool, const std::vector<Vec2>& points) {
        for (const Vec2 point : points)
            drag(tool, {point});
        tools.confirm();
    }

    void load(Map map) { ASSERT_TRUE(open.document().edit("Load", std::move(map))); }
    void chooseTerrain(std::string_view id) {
        open.set(&ToolSettings::terrain, static_cast<TerrainIndex>(indexOfId(open.map().terrains, id).value()));
    }
    const Surface& surface(std::string_view id) const {
        return open.map().surfaces[indexOfId(open.map().surfaces, id).value()];
    }
    std::string terrainUnder(Vec2 point) const {
        return open.map().terrains[terrainAt(open.map(), open.posedMap().pick(point).value())].id;
    }

    /// Whether the probe finds a complete path.
    bool connects(const Place& from, const Place& to) {
        open.set(&ProbeSettings::from, from);
        open.set(&ProbeSettings::to, to);
        settle();
        return open.probeResult().paths.at(0).path.status == PathStatus::Found;
    }

    std::vector<std::string> rows(SurfaceIndex surface = 0) const {
        const auto& cells = open.map().surfaces[surface].cells;
        std::vector<std::string> text(cells.height());
        for (int y = 0; y < cells.height(); ++y)
            for (int x = 0; x < cells.width(); ++x)
                text[y] += open.map().terrains[cells.at({x, y})].symbol;
        return text;
    }

    const Map blank = Map::blank(8, 5);
    TaskQueue queue;
    OpenMap open{Document(blank), queue.dispatcher()};
    ToolBox tools{open};
};

} // namespace waywright::editor
