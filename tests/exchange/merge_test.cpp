#include "exchange/exchange_test.h"
#include "exchange/tiled_text.h"
#include "image/codecs.h"

#include <waywright/base/random.h>

namespace waywright {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::IsEmpty;

class Merging : public Exchange {
protected:
    /// Tile 1 is ground, 2 wall and 3 street.
    std::filesystem::path writeSource(const std::string& rows, const std::string& objects = "") {
        const std::string tiles =
            R"(<tile id="0" class="ground"/><tile id="1" class="wall"/><tile id="2" class="street"/>)";
        return folder.write(
            "a.tmx", tmx::map(static_cast<int>(std::min(rows.find('/'), rows.size())),
                              static_cast<int>(std::ranges::count(rows, '/') + 1),
                              tmx::tileset(tiles) + tmx::layer("Tiles", rows) + tmx::objects("Things", objects)));
    }

    static void paint(Map& map, Cell cell, char symbol) {
        const auto terrain = std::ranges::find(map.terrains, std::string{symbol}, &Terrain::symbol);
        map.editWorld().cells.set(cell, static_cast<TerrainIndex>(terrain - map.terrains.begin()));
    }

    Map again(const Map& map, MergeMode mode = MergeMode::KeepEdits) {
        const auto merged = valueOf(importAgain(savedAndLoaded(map), mode));
        conflicts = merged.conflicts;
        return merged.map;
    }

    static std::string wallAt(int id, int x, const std::string& body = "") {
        return tmx::object(id, x, 0, R"(class="wall")", body);
    }

    std::vector<std::string> conflicts;
};

TEST_F(Merging, EachCellFollowsWhoeverChangedItAndTheMapWinsAConflict) {
    constexpr std::string_view symbols = ".#=";
    Random random(7);
    for (int trial = 0; trial < 30; ++trial) {
        const auto changed = [&](std::string row) {
            for (char& cell : row)
                cell = random.below(3) == 0 ? symbols[random.below(3)] : cell;
            return row;
        };
        const auto write = [&](std::string row) {
            for (char& cell : row)
                cell = static_cast<char>('1' + symbols.find(cell));
            return writeSource(row);
        };
        std::string base = changed(std::string(8, '.'));
        Map map = load(write(base));
        for (int round = 0; round < 3; ++round) {
            const std::string mine = changed(rowsOf(map));
            const std::string theirs = changed(base);
            std::string kept;
            std::string yielded;
            for (int x = 0; x < 8; ++x) {
                paint(map, {x, 0}, mine[x]);
                kept += mine[x] != base[x] ? mine[x] : theirs[x];
                yielded += theirs[x] != base[x] ? theirs[x] : mine[x];
            }
            base = theirs;
            write(theirs);
            EXPECT_EQ(rowsOf(again(map, MergeMode::DiscardEdits)), theirs);
            EXPECT_EQ(rowsOf(again(map, MergeMode::PreferSource)), yielded);
            map = again(map);
            EXPECT_EQ(rowsOf(map), kept);
            EXPECT_EQ(conflicts.empty(), kept == yielded);
        }
    }
}

TEST_F(Merging, AConflictNamesItsPlaceAndBothSidesOnce) {
    Map map = load(writeSource("111/111"));
    paint(map, {2, 1}, '#');
    writeSource("111/113");
    map = again(map);
    EXPECT_THAT(conflicts, ElementsAre(AllOf(HasSubstr("(2, 1)"), HasSubstr("wall"), HasSubstr("street"))));
    EXPECT_EQ(again(map), map);
    EXPECT_THAT(conflicts, IsEmpty());
}

TEST_F(Merging, PaintOutlivesASourceThatShrinksOrGrows) {
    Map map = load(writeSource("1111"));
    paint(map, {2, 0}, '=');
    writeSource("12");
    map = again(map);
    EXPECT_EQ(rowsOf(map), ".#=");
    writeSource("12111/22111");
    EXPECT_EQ(rowsOf(again(map)), ".#=../##...");
}

TEST_F(Merging, EditsAndDeletionsOfImportedShapesStay) {
    Map map = load(writeSource("111111", wallAt(1, 0) + wallAt(2, 1) + wallAt(3, 2) + wallAt(4, 3)));
    SharedList<Shape>& shapes = map.editWorld().shapes;
    shapes.edit(0).terrain = 3;
    shapes.erase(1);
    // The first and the third move, and the fourth goes.
    writeSource("111111", wallAt(1, 5) + wallAt(2, 1) + wallAt(3, 4));
    const Map merged = again(map);
    EXPECT_EQ(groundOf(merged), "....#=");
    EXPECT_THAT(conflicts, IsEmpty());
    EXPECT_EQ(again(merged), merged);
    EXPECT_EQ(groundOf(again(map, MergeMode::DiscardEdits)), ".#..##");
}

TEST_F(Merging, AThingThatOneSideChangedAndTheOtherDeletedIsAConflict) {
    Map map = load(writeSource("1111", wallAt(1, 0) + wallAt(2, 1)));
    map.editWorld().shapes.edit(0).terrain = 3;
    map.editWorld().shapes.erase(1);
    writeSource("1111", wallAt(2, 3));
    EXPECT_EQ(groundOf(again(map, MergeMode::PreferSource)), "...#");
    EXPECT_EQ(groundOf(again(map)), "=...");
    EXPECT_THAT(conflicts, ElementsAre(HasSubstr("import-1"), HasSubstr("import-2")));
}

TEST_F(Merging, PropertiesMergeOneByOneAndAnAgentKeepsItsGoal) {
    const auto write = [&](int x, const std::string& gold) {
        return writeSource("1111", tmx::object(1, x, 0, R"(class="Guard")", tmx::property("gold", gold, "int")));
    };
    Map map = imported({.file = write(0, "5"), .rules = {{"", "Guard", "@agent"}}});
    map.agents.edit(0).goal = Place::inWorld({3.5, 0.5});
    map.agents.edit(0).data.properties.push_back({"brave", true});
    write(1, "9");
    const Agent agent = again(map).agents[0];
    EXPECT_THAT(conflicts, IsEmpty());
    EXPECT_EQ(agent.start.at, (Vec2{1.5, 0.5}));
    EXPECT_EQ(agent.goal, map.agents[0].goal);
    EXPECT_THAT(agent.data.properties,
                ElementsAre(CustomProperty{"gold", std::int64_t{9}}, CustomProperty{"brave", true}));
    writeSource("1111");
    EXPECT_EQ(again(map).agents.size(), 1U);
    EXPECT_EQ(conflicts.size(), 1U);
}

TEST_F(Merging, SculptedHeightsStay) {
    const auto write = [&](std::uint8_t shade) {
        return folder.write("a.png",
                            formats::encodePng(2, std::array{shade, shade}, std::array{rgb(0), rgb(0xffffff)}));
    };
    Map map = imported({.file = write(0), .height = 4});
    map.editWorld().heights.set({1, 0}, 2);
    write(1);
    const CellGrid<float> heights = again(map).world().heights;
    EXPECT_EQ(std::pair(heights.at({0, 0}), heights.at({1, 0})), std::pair(4.0F, 2.0F));
}

TEST_F(Merging, AMapWithNoRecordOfItsLastImportLosesNothing) {
    writeSource("121");
    const Map map = load(folder.write("old.wwmap", R"({"format": "waywright-map", "version": 1,
        "surfaces": [{"id": "world", "kind": "world", "rows": [".#="]}], "sources": [{"file": "a.tmx"}]})"));
    EXPECT_EQ(rowsOf(again(map, MergeMode::PreferSource)), ".#.");
    const Map merged = again(map);
    EXPECT_EQ(rowsOf(merged), ".#=");
    EXPECT_EQ(conflicts.size(), 1U);
    writeSource("221");
    EXPECT_EQ(rowsOf(again(merged)), "##=");
}

TEST_F(Merging, AMarkerThatIsAGoalAreaStaysWhenTheSourceDropsIt) {
    Map map = load(writeSource("1111", tmx::object(1, 16, 0, R"(class="trigger")", "")));
    ASSERT_EQ(map.markers.size(), 1U);
    writeSource("1111");
    EXPECT_TRUE(again(map).markers.empty());
    map.spawners.push_back({.id = "den", .goalArea = map.markers[0].id});
    EXPECT_EQ(again(map).markers, map.markers);
    EXPECT_THAT(conflicts, ElementsAre(testing::HasSubstr("other things name it")));
}

} // namespace
} // namespace waywright
