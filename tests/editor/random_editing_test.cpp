#include "editor_fixture.h"
#include "edits/properties.h"

#include <waywright/base/random.h>
#include <waywright/formats/map_file.h>

namespace waywright::editor {
namespace {

class RandomEditing : public Editing, public testing::WithParamInterface<int> {
protected:
    Vec2 anyPoint() {
        const Box box = open.posedMap().placed(random.below(static_cast<int>(open.map().surfaces.size()))).bounds;
        return box.min + Vec2{box.size().x * random.below(120), box.size().y * random.below(120)} / 100 - Vec2{1, 1};
    }
    bool oneIn(int odds) { return random.below(odds) == 0; }

    void useATool() {
        const std::vector<const Tool*>& group = toolGroups[random.below(static_cast<int>(toolGroups.size()))];
        const Tool& tool = oneIn(4)   ? selectTool
                           : oneIn(8) ? markerTool
                                      : *group[random.below(static_cast<int>(group.size()))];
        open.set(&ToolSettings::stockObject, static_cast<StockObject>(random.below(3)));
        open.set(&ToolSettings::scatterCount, 2);
        open.set(&ToolSettings::polygonMarkers, oneIn(3));
        for (int presses = 1 + random.below(4); presses > 0; --presses) {
            const Vec2 from = anyPoint();
            drag(
                tool, {from, oneIn(2) ? from : anyPoint()},
                {.secondary = oneIn(6), .shift = oneIn(6), .ctrl = oneIn(6), .alt = oneIn(6), .doubleClick = oneIn(9)});
            draw::DrawList list;
            tools.drawPreview(list, 0.02);
        }
        oneIn(6) ? tools.cancel() : tools.confirm();
    }

    void giveACommand() {
        const std::vector<std::function<Result<>()>> commands{
            [&] { return deleteSelection(open); },
            [&] { return duplicateSelection(open); },
            [&] { return clipboard = copySelection(open), Result<>(); },
            [&] { return cutSelection(open, clipboard); },
            [&] {
                EXPECT_TRUE(paste(open, clipboard, anyPoint()));
                return Result<>();
            },
            [&] {
                return open.document().edit("Tag",
                                            *changeGameData(open.map(), open.selection().chosen, retag({}, {"seen"})));
            },
            [&] { return reorient(open, static_cast<Reorientation>(random.below(4)), false); },
            [&] {
                return nudgeSelection(open, {1, -1});
            },
            [&] { return addStorey(open, oneIn(2) ? 1 : -1); },
            [&] { return stepOut(open), Result<>(); },
            [&] { return open.set(&ViewOptions::storey, random.below(3) - 1), Result<>(); },
            [&] { return open.document().undo(), Result<>(); }};
        const Map before = open.map();
        if (!commands[random.below(static_cast<int>(commands.size()))]()) {
            EXPECT_TRUE(open.map() == before);
        }
    }

    Random random{static_cast<std::uint64_t>(GetParam())};
    Clipboard clipboard;
};

TEST_P(RandomEditing, EveryStateCanBeSavedAndEveryStepUndone) {
    const Map town = loadMap(WAYWRIGHT_SOURCE_DIR "/maps/harbour-town.wwmap")->map;
    load(town);
    for (int step = 0; step < 120; ++step) {
        oneIn(3) ? giveACommand() : useATool();
        if (open.document().stepsDone() == 0)
            open.document().redo();
    }
    settle();
    const Map edited = open.map();
    const std::size_t steps = open.document().stepsDone();
    EXPECT_GT(steps, 10U);
    const auto reread = parseMap(mapText(edited));
    ASSERT_TRUE(reread) << reread.error().message();
    EXPECT_EQ(mapText(reread->map), mapText(edited));
    open.document().jumpTo(1);
    EXPECT_TRUE(open.map() == town);
    open.document().jumpTo(steps);
    EXPECT_TRUE(open.map() == edited);
}

TEST_P(RandomEditing, WhateverComesBetweenACutAndItsPasteNothingCutIsLost) {
    load(loadMap(WAYWRIGHT_SOURCE_DIR "/maps/harbour-town.wwmap")->map);
    const auto census = [](const Map& map) {
        return map.surfaces.size() + map.agents.size() + map.spawners.size() + map.obstacles.size() +
               map.markers.size();
    };
    for (int round = 0; round < 6; ++round) {
        open.set(Selection{});
        selectAll(open, true);
        EntityRefs entities = open.selection().chosen;
        std::erase_if(entities, [&](const EntityRef&) { return !oneIn(4); });
        open.select(entities);
        const std::size_t before = census(open.map());
        Clipboard cut;
        ASSERT_TRUE(cutSelection(open, cut));
        const std::size_t taken = before - census(open.map());
        const std::size_t steps = open.document().stepsDone();
        for (int step = 0; step < 8; ++step) {
            oneIn(2) ? giveACommand() : useATool();
            open.document().jumpTo(std::max(steps, open.document().stepsDone()));
        }
        const std::size_t between = census(open.map());
        const Result<> pasted = paste(open, cut, anyPoint());
        ASSERT_TRUE(pasted) << pasted.error().message();
        EXPECT_EQ(census(open.map()), between + taken);
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomEditing, testing::Range(0, 8));

} // namespace
} // namespace waywright::editor
