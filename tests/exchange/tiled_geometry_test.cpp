#include "exchange/exchange_test.h"
#include "exchange/tiled_text.h"
#include "image/codecs.h"

#include <waywright/base/random.h>
#include <waywright/map/frame.h>

namespace waywright {
namespace {

class TiledGeometry : public Exchange {
protected:
    /// A tileset whose one tile is black inside the outline and white outside it.
    std::string drawTile(int width, int height, const Polygon& outline, const std::string& body,
                         const std::string& attributes = "") {
        std::vector<std::uint8_t> pixels;
        for (int y = 0; y < height; ++y)
            for (int x = 0; x < width; ++x)
                pixels.push_back(contains(outline, centreOf({x, y}, 1)) ? 0 : 1);
        folder.write("t.png", formats::encodePng(width, pixels, std::array{rgb(0), rgb(0xffffff)}));
        const std::string size = "width=\"" + std::to_string(width) + "\" ";
        const std::string tall = "height=\"" + std::to_string(height) + "\" ";
        return R"(<tileset firstgid="1" name="t" tilecount="1" columns="1" tile)" + size + "tile" + tall + attributes +
               R"(><image source="t.png" trans="ffffff" )" + size + tall + "/>" + body + "</tileset>";
    }

    /// Compares the imported walls with what Tiled itself draws, away from their edges.
    void expectWallsWhereTiledDraws(const std::string& text, bool hasRim = false) {
        SCOPED_TRACE(text);
        const Map map = load(folder.write("a.tmx", text));
        shell("tmxrasterizer --no-smoothing a.tmx drawn.png");
        CellGrid<std::uint8_t> isDrawn;
        formats::decodePng(
            folder.read("drawn.png"),
            [&](int width, int height) {
                isDrawn = {width, height};
            },
            [&](int y, std::span<const formats::Pixel> row) {
                for (int x = 0; x < std::ssize(row); ++x)
                    isDrawn.set({x, y}, row[x][3] > 0x8000 ? 1 : 0);
            });
        const Frame frame = frameOf(map).value_or(Frame{});
        const Affine toMap = (frame.toScreen * frame.plan()).inverse();
        const int margin = hasRim ? 20 : 2;
        std::array<int, 2> checked{};
        int wrong = 0;
        for (int y = margin; y < isDrawn.height() - margin; y += 2)
            for (int x = margin; x < isDrawn.width() - margin; x += 2) {
                int around = 0;
                for (int step = 0; step < 25; ++step)
                    around += isDrawn.at({x + step % 5 - 2, y + step / 5 - 2});
                if (around % 25 != 0)
                    continue;
                ++checked.at(around / 25);
                wrong += (terrainAt(map, toMap(centreOf({x, y}, 1))).id == "wall") != (around == 25) ? 1 : 0;
            }
        EXPECT_GT(std::min(checked[0], checked[1]), 10);
        EXPECT_EQ(wrong, 0);
    }

    static Box firstShapeOf(const Map& map) { return Box::around(map.world().shapes[0].polygon); }
};

TEST_F(TiledGeometry, HexagonalAndStaggeredWallsLieWhereTiledDrawsThem) {
    Random random(5);
    for (const std::string axis : {"x", "y"})
        for (const std::string index : {"odd", "even"})
            for (const int side : {0, 12}) {
                const double across = axis == "x" ? side / 2.0 : 0;
                const double down = axis == "y" ? side / 2.0 : 0;
                const Polygon outline{{16 - across, 0},  {16 + across, 0},  {32, 14 - down}, {32, 14 + down},
                                      {16 + across, 28}, {16 - across, 28}, {0, 14 + down},  {0, 14 - down}};
                std::string rows;
                for (int tile = 0; tile < 42; ++tile)
                    rows.append(tile % 7 == 0 && tile > 0 ? "/" : "") += random.below(2) == 0 ? '1' : '0';
                std::ostringstream grid;
                grid << R"(tilewidth="32" tileheight="28" orientation=")" << (side > 0 ? "hexagonal" : "staggered")
                     << R"(" hexsidelength=")" << side << R"(" staggeraxis=")" << axis << R"(" staggerindex=")" << index
                     << '"';
                expectWallsWhereTiledDraws(
                    tmx::map(7, 6, drawTile(32, 28, outline, "") + tmx::layer("Collision", rows), grid.str()), true);
            }
}

TEST_F(TiledGeometry, ALargeTileBlocksAllThatItCovers) {
    const std::string tiles = drawTile(32, 32, cornersOf({{0, 0}, {32, 32}}), "");
    expectWallsWhereTiledDraws(tmx::map(5, 4, tiles + tmx::layer("Collision", "00000/00000/01000/00000")));
}

TEST_F(TiledGeometry, CollisionShapesFollowOffsetsScalesFlipsAndTurns) {
    const std::string shape = R"(<tileoffset x="6" y="-4"/><tile id="0"><objectgroup><object x="0" y="0">
        <polygon points="2,2 30,6 8,22"/></object></objectgroup></tile>)";
    const std::string tiles = drawTile(32, 24, {{2, 2}, {30, 6}, {8, 22}}, shape);
    for (std::uint32_t flips = 0; flips < 8; ++flips) {
        const std::string gid = std::to_string(flips << 29U | 1U);
        std::string data = "0";
        for (int tile = 1; tile < 36; ++tile)
            data += "," + (tile == 20 ? gid : "0");
        const std::string layer =
            R"(<layer name="Props" width="6" height="6"><data encoding="csv">)" + data + "</data></layer>";
        expectWallsWhereTiledDraws(tmx::map(6, 6, tiles + layer));
        const std::string object =
            R"(<object id="1" x="30" y="110" width="96" height="48" rotation="20" gid=")" + gid + "\"/>";
        if (flips % 2 == 0)
            expectWallsWhereTiledDraws(tmx::map(12, 12, tiles + tmx::objects("Props", object)));
    }
}

/// The figures are from the pictures of Tiled 1.12, since Debian's is older than these settings.
TEST_F(TiledGeometry, ATileMayFillItsCellOrKeepItsAspect) {
    const auto shapeWith = [&](const std::string& attributes, const std::string& layers) {
        const std::string shape =
            R"(<tile id="0"><objectgroup><object x="0" y="0" width="16" height="16"/></objectgroup></tile>)";
        return firstShapeOf(
            load(folder.write("a.tmx", tmx::map(4, 4, drawTile(32, 16, {}, shape, attributes) + layers))));
    };
    const std::string tile = tmx::layer("Props", "0000/0100/0000/0000");
    const std::string object = tmx::objects("Props", R"(<object id="1" gid="1" x="0" y="64" width="64" height="64"/>)");
    EXPECT_EQ(shapeWith(R"(tilerendersize="grid")", tile), (Box{{1, 1}, {1.5, 2}}));
    EXPECT_EQ(shapeWith(R"(tilerendersize="grid" fillmode="preserve-aspect-fit")", tile),
              (Box{{1, 1.25}, {1.5, 1.75}}));
    EXPECT_EQ(shapeWith("", object), (Box{{0, 0}, {2, 4}}));
    EXPECT_EQ(shapeWith(R"(fillmode="preserve-aspect-fit")", object), (Box{{0, 1}, {2, 3}}));
}

TEST_F(TiledGeometry, AWorldLaysItsMapsOutByListAndByPattern) {
    std::filesystem::copy(sample("csv.tmx"), folder.path());
    std::filesystem::copy(sample("two.world"), folder.path());
    folder.write("part_1_0.tmx", tmx::map(3, 2, tmx::tileset() + tmx::layer("walls", "000/010")));
    const Map map = load(folder / "two.world");
    EXPECT_EQ(rowsOf(map), "#.####.../#.##.#.#./####.####");
    EXPECT_EQ(frameOf(map).value_or(Frame{}).origin.xy(), (Vec2{-48, 0}));
    EXPECT_EQ(rowsOf(imported({.file = folder / "two.world", .level = "part_1_0"})), ".../.#.");
    std::filesystem::remove(folder / "csv.tmx");
    EXPECT_THAT(refusalOf(folder / "two.world"), HasSubstr("csv.tmx"));
}

TEST_F(TiledGeometry, ListsAndClassesReadTheSameFromXmlAndJson) {
    const Map xml =
        load(folder.write("a.tmx", tmx::map(2, 2, tmx::objects("Spawns", tmx::object(1, 0, 0, "", R"(<properties>
        <property name="loot" type="list"><item type="int" value="3"/><item value="rope"/></property>
        <property name="nest" type="class" propertytype="Nest"><properties>
          <property name="data" value="eggs"/><property name="point" type="bool" value="true"/>
        </properties></property></properties>)")))));
    const Map fromJson = load(folder.write("a.tmj", R"({"orientation": "orthogonal", "width": 2, "height": 2,
        "tilewidth": 16, "tileheight": 16, "layers": [{"type": "objectgroup", "name": "Spawns", "objects": [
        {"id": 1, "x": 0, "y": 0, "width": 16, "height": 16, "properties": [
          {"name": "loot", "type": "list", "value": [{"type": "int", "value": 3}, {"type": "string", "value": "rope"}]},
          {"name": "nest", "type": "class", "propertytype": "Nest", "value": {"data": "eggs", "point": true}}]}]}]})"));
    ASSERT_EQ(xml.markers.size(), 1U);
    EXPECT_THAT(xml.markers[0].data.properties,
                testing::ElementsAre(CustomProperty{"loot", JsonText{R"([3, "rope"])"}},
                                     CustomProperty{"nest", JsonText{R"({"data": "eggs", "point": true})"}}));
    EXPECT_EQ(fromJson.markers, xml.markers);
}

TEST_F(TiledGeometry, AnIntPropertyKeepsAllItsBits) {
    const Map map = load(folder.write("a.tmj", R"({"width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
        "properties": [{"name": "seed", "type": "int", "value": 9007199254740993}]})"));
    EXPECT_THAT(map.data.properties, testing::ElementsAre(CustomProperty{"seed", std::int64_t{9007199254740993}}));
}

} // namespace
} // namespace waywright
