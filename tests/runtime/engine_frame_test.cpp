#include "runtime/packed.h"
#include "support/results.h"
#include "support/scratch_folder.h"
#include "support/small_town.h"

#include <waywright/exports/export.h>
#include <waywright/runtime/game_world.h>

#include <gmock/gmock.h>

namespace waywright {
namespace {

/// Returns the last numbers in the first brackets after the marker's node, which are its position.
std::vector<double> markerInScene(const Map& map, const char* format, std::optional<double> scale, std::size_t count) {
    const ScratchFolder folder;
    requireSuccess(exportMap(map, {.file = (folder / "level.tscn").string(), .format = format, .scale = scale}));
    const std::string scene = folder.read("level.tscn");
    std::istringstream text(scene.substr(scene.find('(', scene.find("name=\"chest\"")) + 1));
    std::vector<double> numbers;
    for (char separator = ','; separator == ',';)
        text >> numbers.emplace_back() >> separator;
    return {numbers.end() - static_cast<std::ptrdiff_t>(count), numbers.end()};
}

void expectToLandOnExports(const Map& map, std::optional<double> scale) {
    const Vec3 chest{9, 2, 3};
    GameWorld level = valueOf(GameWorld::fromBytes(packed(map)));
    EXPECT_EQ(level.engineFrame().toEngine(chest), chest);
    for (const Axes axes : {Axes::YUp, Axes::Screen}) {
        requireSuccess(level.setAxes(axes, scale));
        const Vec3 at = level.engineFrame().toEngine(chest);
        const bool is2d = axes == Axes::Screen;
        EXPECT_THAT(markerInScene(map, is2d ? "godot4-2d" : "godot4-3d", scale, is2d ? 2 : 3),
                    testing::Pointwise(testing::DoubleNear(1e-4),
                                       is2d ? std::vector{at.x, at.y} : std::vector{at.x, at.y, at.z}));
        const Location back = level.snapshot().locate(level.placeAt(at)).value();
        EXPECT_EQ(map.surfaces[back.surface].id, "loft");
        EXPECT_LT(distance(back.at, {1, 2}), 1e-9);
    }
}

TEST(EngineFrame, LandsPointsWhereTheExportsDo) {
    Map map = smallTown();
    map.markers.push_back({.id = "chest", .place = {"loft", {1, 2}}});
    expectToLandOnExports(map, {});
    expectToLandOnExports(map, 2.5);
    map.sources.push_back({.file = "level.tmx", .origin = {-4, 2}, .grid = SourceGrid{{16, 8}}});
    expectToLandOnExports(map, {});
    map.sources.edit(0).grid->toScreen = {{100, 0}, {1, 0.5}, {-1, 0.5}};
    expectToLandOnExports(map, {});
    expectToLandOnExports(map, 2.5);
}

TEST(EngineFrame, KeepsNormalsSquareAndRadiiInsideWhenItStretches) {
    const EngineFrame frame = valueOf(EngineFrame::of({.scale = {16, 8, 8}}, Axes::ScreenYUp));
    EXPECT_EQ(frame.directionToEngine({1, 1}), (Vec3{16, -8, 0}));
    EXPECT_EQ(frame.directionToMap({16, -8, 5}), (Vec2{1, 1}));
    EXPECT_LT(distance(frame.normalToEngine({1, -1}).xy(), normalized({8, 16})), 1e-12);
    EXPECT_EQ(frame.lengthToEngine(0.5), 4);
    EXPECT_FALSE(frame.placeAt({16, -8, 0}).z);
}

} // namespace
} // namespace waywright
