#include "exchange/exchange_test.h"
#include "exchange/tiled_text.h"

#include <waywright/base/random.h>

namespace waywright {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class MovedSource : public Exchange {
protected:
    using Rows = std::vector<std::string>;

    /// Tile 1 is ground, 2 is wall, and 3 is ground with a small collision shape.
    static Rows randomRoom(Random& random, int width, int height) {
        Rows rows(height, std::string(width, '1'));
        for (std::string& row : rows)
            for (char& tile : row)
                tile = "111223"[random.below(6)];
        rows[1][1] = rows[2][2] = '1';
        rows[1][2] = '3';
        return rows;
    }

    /// As Tiled's Resize Map leaves it, with two objects that lay on the cells (1, 1) and (2, 2).
    void writeResized(const std::string& name, const Rows& rows, Cell before = {}, Cell after = {}) {
        const int width = static_cast<int>(rows[0].size()) + before.x + after.x;
        const int height = static_cast<int>(rows.size()) + before.y + after.y;
        const CellRange old{0, 0, static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
        std::string data;
        for (int y = -before.y; y < height - before.y; ++y)
            for (int x = -before.x; x < width - before.x; ++x)
                data.append(x == -before.x && !data.empty() ? "/" : "") += old.contains({x, y}) ? rows[y][x] : '0';
        const std::string tiles = R"(<tile id="0" class="ground"/><tile id="1" class="wall"/>
            <tile id="2"><objectgroup><object x="0" y="0" width="4" height="4"/></objectgroup></tile>)";
        const std::string things = tmx::object(1, 1 + before.x, 1 + before.y, R"(name="start")") +
                                   tmx::object(2, 2 + before.x, 2 + before.y, R"(name="exit")");
        folder.write(name, tmx::map(width, height,
                                    tmx::tileset(tiles) + tmx::layer("Tiles", data) + tmx::objects("Spawns", things)));
    }

    /// Makes one edit of each kind in the room whose corner is at `corner` of the map.
    static void workOn(Map& map, Cell corner) {
        const Vec2 origin = centreOf(corner, 1) - Vec2{0.5, 0.5};
        map.editWorld().cells.set({corner.x + 1, corner.y + 1},
                                  static_cast<TerrainIndex>(indexOfId(map.terrains, "street").value_or(0)));
        for (std::size_t index = map.world().shapes.size(); index-- > 0;)
            if (contains(map.world().shapes[index].polygon, origin + Vec2{2.1, 1.1}))
                map.editWorld().shapes.erase(index);
        for (std::size_t index = map.markers.size(); index-- > 0;)
            if (map.markers[index].place.at == origin + Vec2{2.5, 2.5})
                map.markers.erase(index);
            else if (map.markers[index].place.at == origin + Vec2{1.5, 1.5})
                map.markers.edit(index).place.at.x += 0.25;
        map.agents.push_back(
            {.id = "own" + std::to_string(map.agents.size()), .start = Place::inWorld(origin + Vec2{1.5, 1.5})});
    }

    Map importedAndWorkedOn(const Rows& rows, Cell before = {}, Cell after = {}) {
        writeResized("a.tmx", rows, before, after);
        Map map = load(folder / "a.tmx");
        workOn(map, before);
        return map;
    }

    /// The merge must give what doing the same work on the changed source gives.
    void expectSameAs(const Map& worked, const Map& expected) {
        const auto merged = valueOf(importAgain(savedAndLoaded(worked)));
        EXPECT_THAT(merged.conflicts, IsEmpty());
        EXPECT_EQ(mapText(merged.map), mapText(expected));
    }
};

TEST_F(MovedSource, WorkStaysOnItsGroundWhicheverSidesATiledMapGrowsOrShrinksOn) {
    Random random(3);
    for (int trial = 0; trial < 40; ++trial) {
        SCOPED_TRACE(trial);
        const Rows rows = randomRoom(random, 10, 8);
        const auto upTo = [&](int max) { return static_cast<int>(random.below(max + 1)); };
        const Cell before = trial % 4 == 0 ? Cell{-upTo(1), -upTo(1)} : Cell{upTo(4), upTo(4)};
        const Cell after = trial % 4 == 0 ? Cell{-upTo(3), -upTo(3)} : Cell{upTo(4), upTo(4)};
        const Map map = importedAndWorkedOn(rows);
        expectSameAs(map, importedAndWorkedOn(rows, before, after));
    }
}

TEST_F(MovedSource, WorkFollowsEachMapOfAWorld) {
    Random random(5);
    const std::array rooms{randomRoom(random, 6, 5), randomRoom(random, 6, 5)};
    const auto layOut = [&](Cell first, Cell second, Cell growth) {
        writeResized("a.tmx", rooms[0], growth);
        writeResized("b.tmx", rooms[1]);
        const auto entry = [](const std::string& name, Cell cell) {
            return R"({"fileName": ")" + name + R"(", "x": )" + std::to_string(16 * cell.x) + R"(, "y": )" +
                   std::to_string(16 * cell.y) + "}";
        };
        Map map = load(
            folder.write("a.world", R"({"maps": [)" + entry("a.tmx", first) + ", " + entry("b.tmx", second) + "]}"));
        const Cell corner{std::min(first.x, second.x), std::min(first.y, second.y)};
        workOn(map, {first.x + growth.x - corner.x, first.y + growth.y - corner.y});
        workOn(map, {second.x - corner.x, second.y - corner.y});
        return map;
    };
    // One moves away, they trade places, both move, and one moves as it grows.
    for (const auto& [first, second, growth] : std::vector<std::array<Cell, 3>>{{Cell{0, 0}, Cell{-9, 7}},
                                                                                {Cell{6, 0}, Cell{0, 0}},
                                                                                {Cell{3, -2}, Cell{9, -2}},
                                                                                {Cell{1, 6}, Cell{6, 0}, Cell{2, 1}}}) {
        SCOPED_TRACE(second.x);
        const Map map = layOut({0, 0}, {6, 0}, {});
        expectSameAs(map, layOut(first, second, growth));
    }
}

TEST_F(MovedSource, ARoomThatIsMadeWiderOnTheRightHasNotMoved) {
    const Map map = importedAndWorkedOn({"222222", "213112", "211112", "222222"});
    expectSameAs(map, importedAndWorkedOn({"222222222", "213111112", "211111112", "222222222"}));
}

TEST_F(MovedSource, OneResizeMayAddOnTheLeftAndCropOnTheRight) {
    Random random(2);
    const Rows rows = randomRoom(random, 14, 10);
    const Map map = importedAndWorkedOn(rows);
    expectSameAs(map, importedAndWorkedOn(rows, {4, -1}, {-1, 3}));
}

TEST_F(MovedSource, ACastleThatMovesToTheNewEndOfALevelTakesNoWorkWithIt) {
    Random random(4);
    Rows rows = randomRoom(random, 24, 8);
    const Map map = importedAndWorkedOn(rows);
    for (std::string& row : rows)
        row.insert(8, 6, '1');
    writeResized("a.tmx", rows);
    EXPECT_EQ(importAgain(map)->map.agents[0].start, map.agents[0].start);
}

TEST_F(MovedSource, ThingsFollowHexagonsByAPartOfACell) {
    Random random(6);
    Rows rows = randomRoom(random, 8, 6);
    rows[3][3] = '2';
    const auto write = [&](int added) {
        std::string data;
        for (const std::string& row : rows)
            data.append(data.empty() ? "" : "/").append(added, '1').append(row);
        return folder.write(
            "a.tmx",
            tmx::map(
                8 + added, 6, tmx::tileset(R"(<tile id="1" class="wall"/>)") + tmx::layer("Ground", data),
                R"(orientation="hexagonal" tilewidth="14" tileheight="12" hexsidelength="6" staggeraxis="y" staggerindex="odd")"));
    };
    const auto pixelOf = [](const Map& map) {
        const Frame frame = frameOf(map).value_or(Frame{});
        return frame.origin.x + frame.scale.x * map.markers[0].place.at.x;
    };
    Map map = load(write(0));
    map.markers.push_back({.id = "own", .place = Place::inWorld({5, 4})});
    const auto wall = indexOfId(map.world().shapes, "import-tile-3-3");
    ASSERT_TRUE(wall);
    map.editWorld().shapes.erase(wall.value_or(0));
    write(2);
    const auto merged = importAgain(map);
    EXPECT_NEAR(pixelOf(merged->map), pixelOf(map) + 28, 1e-4);
    EXPECT_THAT(merged->conflicts, IsEmpty());
    EXPECT_EQ(merged->map.world().shapes.size() + 1, load(folder / "a.tmx").world().shapes.size());
}

TEST_F(MovedSource, WorkOnGroundThatIsCroppedAwayIsNamed) {
    Random random(8);
    const Rows rows = randomRoom(random, 14, 10);
    const Map map = importedAndWorkedOn(rows);
    writeResized("a.tmx", rows, {-3, 0});
    const auto merged = importAgain(map, MergeMode::PreferSource);
    EXPECT_THAT(merged->warnings, ElementsAre(HasSubstr("shifted by (-3, 0)"), HasSubstr("own0")));
    EXPECT_THAT(merged->conflicts, testing::Contains(HasSubstr("painted")));
}

TEST_F(MovedSource, ASourceThatIsResizedPastKnowingSaysSo) {
    Random random(9);
    writeResized("a.tmx", randomRoom(random, 10, 8));
    const Map map = load(folder / "a.tmx");
    writeResized("a.tmx", randomRoom(random, 12, 8));
    EXPECT_THAT(importAgain(map)->warnings, ElementsAre(HasSubstr("check that your edits")));
}

} // namespace
} // namespace waywright
