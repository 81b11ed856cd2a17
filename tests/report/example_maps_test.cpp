#include "crowd/crowd_fixtures.h"
#include "support/scratch_folder.h"

#include <waywright/formats/map_file.h>

namespace waywright {
namespace {

constexpr const char* examplesFolder = WAYWRIGHT_SOURCE_DIR "/maps";

Map exampleMap(const std::filesystem::path& name) {
    const LoadedMap loaded = valueOf(loadMap(examplesFolder / name));
    EXPECT_THAT(loaded.warnings, testing::IsEmpty());
    return loaded.map;
}

TEST(ExampleMaps, EachIsAsTheSaverWritesIt) {
    const ScratchFolder folder;
    const std::filesystem::path copy = folder / "example.wwmap";
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(examplesFolder))
        if (entry.path().extension() == ".wwmap") {
            ASSERT_TRUE(saveMap(exampleMap(entry.path()), copy)) << entry.path();
            EXPECT_TRUE(*readTextFile(copy) == *readTextFile(entry.path())) << entry.path();
            ++count;
        }
    EXPECT_GE(count, 4);
}

TEST(ExampleMaps, EveryAgentArrives) {
    for (const auto& [name, agents] : {std::pair{"corners.wwmap", 20U}, std::pair{"doorway.wwmap", 24U},
                                       std::pair{"dungeon.wwmap", 8U}, std::pair{"courtyard.wwmap", 10U}}) {
        for (const SolverKind solver : solverKinds) {
            Crowd crowd = crowdOn(exampleMap(name), {}, {.solver = solver});
            EXPECT_EQ(crowd.stats().arrived, 0U) << name;
            if (solver == SolverKind::Mesh)
                EXPECT_TRUE(MeshChecker(crowd).allArriveWithin(200));
            else
                runLegally(crowd, 300);
            EXPECT_EQ(crowd.stats().arrived, agents) << name << " by " << nameOf(solver);
        }
    }
}

TEST(ExampleMaps, TheTownAndTheMarketRunOnTheMesh) {
    const Map town = exampleMap("harbour-town.wwmap");
    Crowd folk = crowdOn(town, {}, CrowdSettings::savedIn(town));
    EXPECT_TRUE(MeshChecker(folk).allArriveWithin(120));

    const Map market = exampleMap("market-day.wwmap");
    Crowd shoppers = crowdOn(market, {}, CrowdSettings::savedIn(market));
    EXPECT_TRUE(MeshChecker(shoppers).runFor(90));
    EXPECT_GT(shoppers.stats().departed, 30);
    EXPECT_EQ(shoppers.stats().stuck, 0);
}

TEST(ExampleMaps, TheAgentOfTheFormatsFirstExampleArrives) {
    const std::string page = valueOf(readTextFile(WAYWRIGHT_SOURCE_DIR "/docs/map-format.md"));
    const std::string opening = "```json\n";
    const std::size_t start = page.find(opening) + opening.size();
    const Map map = valueOf(parseMap(page.substr(start, page.find("```", start) - start))).map;
    Crowd crowd = valueOf(Crowd::create(bake(map)));
    crowd.advanceSeconds(30);
    EXPECT_THAT(crowd.agents(), testing::ElementsAre(testing::Field(&CrowdAgent::state, AgentState::Arrived)));
}

TEST(ExampleMaps, TheDungeonHasTrianglesOfEveryLevel) {
    EXPECT_THAT(bake(exampleMap("dungeon.wwmap")).mesh(0).stats().levels, testing::Each(testing::Gt(0U)));
}

} // namespace
} // namespace waywright
