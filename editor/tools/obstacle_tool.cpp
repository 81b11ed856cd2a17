#include "tools/selection_commands.h"

#include <waywright/draw/fixtures.h>
#include <waywright/map/ids.h>

namespace waywright::editor {
namespace {

std::optional<std::size_t> obstacleUnder(const OpenMap& open, const Pointer& pointer) {
    const draw::CrowdFrame* frame = open.playback().runningFrame();
    std::optional<std::size_t> best;
    double nearest = infinity;
    for (std::size_t index = 0; index < open.map().obstacles.size(); ++index) {
        const Obstacle& obstacle = open.map().obstacles[index];
        Vec2 at = open.posedMap().toWorld(obstacle.place);
        if (const auto running = frame ? indexOfId(frame->obstacles, obstacle.id) : std::nullopt)
            at = draw::visiblePosition(open.posedMap(), frame->obstacles[*running].location).value_or(at);
        const double away = distance(at, pointer.at);
        if (open.posedMap().isExposed(obstacle.place) && away < nearest &&
            away <= std::max(obstacle.radius, grabPixels * pointer.pixel)) {
            nearest = away;
            best = index;
        }
    }
    return best;
}

/// Drags an obstacle of the map `start`, which already includes the obstacle if it is new.
class ObstacleDrag : public EditGesture {
public:
    ObstacleDrag(OpenMap& open, const char* name, Map start, std::size_t obstacle, Vec2 grip)
        : EditGesture(open.document(), name), open_(open), start_(std::move(start)), obstacle_(obstacle), grip_(grip) {}

    Result<> update(const Pointer& pointer) override {
        if (!open_.posedMap().pick(pointer.at - grip_))
            return {};
        Map map = start_;
        Obstacle& obstacle = map.obstacles.edit(obstacle_);
        Place place = open_.posedMap().placeAt(pointer.at - grip_);
        if (place.surface == obstacle.place.surface && distance(place.at, obstacle.place.at) < 1e-6 &&
            start_ == transaction.before())
            return transaction.show(std::move(map));
        place.at = Vec2{std::round(place.at.x * 100), std::round(place.at.y * 100)} / 100;
        // Its route is in the coordinates of the surface that it leaves.
        if (place.surface != obstacle.place.surface)
            obstacle.route.clear();
        obstacle.place = place;
        return transaction.show(std::move(map));
    }

private:
    OpenMap& open_;
    Map start_;
    std::size_t obstacle_;
    Vec2 grip_; ///< The offset from the obstacle's centre to the pointer.
};

std::unique_ptr<Gesture> pressObstacle(OpenMap& open, const Pointer& pointer) {
    Map map = open.map();
    if (const auto index = obstacleUnder(open, pointer)) {
        if (pointer.secondary)
            return pressToDelete(open, "Delete Obstacle", {EntityKind::Obstacle, map.obstacles[*index].id});
        const Obstacle& obstacle = map.obstacles[*index];
        const bool hasTravelled = open.playback().started() && !obstacle.route.empty();
        const Vec2 grip = hasTravelled ? Vec2{} : pointer.at - open.posedMap().toWorld(obstacle.place);
        return std::make_unique<ObstacleDrag>(open, "Move Obstacle", map, *index, grip);
    }
    if (const Portal* portal = draw::portalNear(open.posedMap(), pointer.at, grabPixels * pointer.pixel)) {
        open.playback().toggleLock(portal->id);
        return nullptr;
    }
    if (pointer.secondary || !open.posedMap().pick(pointer.at))
        return nullptr;
    const ToolSettings& settings = open.toolSettings();
    map.obstacles.push_back({.id = freeId(map, settings.newObstacleKind == ObstacleKind::Soft ? "player" : "crate"),
                             .kind = settings.newObstacleKind,
                             .place = open.posedMap().placeAt(pointer.at),
                             .radius = settings.newObstacleRadius});
    return std::make_unique<ObstacleDrag>(open, "Add Obstacle", map, map.obstacles.size() - 1, Vec2{});
}

} // namespace

const Tool obstacleTool{.id = "obstacle",
                        .name = "Obstacles",
                        .key = "O",
                        .hint = "Click to place a player or a crate, and drag it, during a run too. Right-click "
                                "deletes it. Click a door to lock it.",
                        .family = ToolFamily::Crowd,
                        .press = pressObstacle};

} // namespace waywright::editor
