#include "exchange/exchange_test.h"
#include "image/codecs.h"

#include <waywright/bake/bake.h>
#include <waywright/base/random.h>
#include <waywright/map/frame.h>
#include <waywright/nav/navigator.h>

namespace waywright {
namespace {

using Images = Exchange;

TEST_F(Images, AreReadAsTerrainOrHeights) {
    const std::string bytes =
        formats::encodePng(3, std::array<std::uint8_t, 3>{0, 1, 2}, std::array{rgb(0), rgb(0xffffff), rgb(0x2040ff)});
    const Map map = load(folder.write("a.png", bytes));
    EXPECT_EQ(rowsOf(map), "#.~");
    const Source heights{.file = folder / "a.png", .height = 8};
    const Map hilly = ImportedFile::read(heights)->into(map, heights)->map;
    EXPECT_EQ(rowsOf(hilly), "#.~");
    EXPECT_EQ(std::pair(hilly.world().heights.at({0, 0}), hilly.world().heights.at({1, 0})), std::pair(0.0F, 8.0F));
    EXPECT_THAT(refusalOf(folder.write("a.png", bytes.substr(0, 60))), HasSubstr("damaged"));
}

TEST_F(Images, TransparencyIsTheOppositeOfWhatIsDrawn) {
    const Map walls = load(sample("walls-on-nothing.png"));
    EXPECT_EQ(rowsOf(walls), "..#../..#../..#..") << "Its one light pixel makes no floor of it.";
    EXPECT_THAT(openGuesses(walls), testing::Contains(HasSubstr("transparent")));
    EXPECT_EQ(rowsOf(load(sample("floor-on-nothing.png"))), "#####/#...#/#####");
}

TEST_F(Images, APhotoIsReadUprightAtTheChosenCellSize) {
    const Map map = imported({.file = sample("turned.jpg"), .cellPixels = 16});
    EXPECT_EQ(rowsOf(map), ".#../...~");
    EXPECT_EQ(frameOf(map).value_or(Frame{}).scale.xy(), (Vec2{16, 16}));
    EXPECT_EQ(importAgain(map)->map, map);
    EXPECT_THAT(refusalOf(folder.write("a.jpg", "\xff\xd8\xff")), HasSubstr("JPEG"));
}

TEST_F(Images, AWallOnePixelThickStaysClosedAtAnyCellSize) {
    constexpr int side = 60;
    Random random(3);
    for (int trial = 0; trial < 20; ++trial) {
        std::vector<std::uint8_t> pixels(std::size_t{side} * side);
        const double top = random.below(20) + 20;
        const double bottom = random.below(20) + 20;
        for (int y = 0; y < side; ++y)
            pixels[y * side + static_cast<int>(std::lerp(top, bottom, 1.0 * y / side))] = 1;
        folder.write("a.png", formats::encodePng(side, pixels, std::array{rgb(0xffffff), rgb(0)}));
        const Map map = imported({.file = folder / "a.png", .cellPixels = 2 + trial % 7});
        const PathQuery across{.from = Place::inWorld({0.5, 0.5}),
                               .to = Place::inWorld({map.world().cells.width() - 0.5, 0.5})};
        Path path;
        ASSERT_TRUE(Navigator().findPath(bake(map), across, path));
        EXPECT_EQ(path.status, PathStatus::Partial) << rowsOf(map);
    }
}

} // namespace
} // namespace waywright
