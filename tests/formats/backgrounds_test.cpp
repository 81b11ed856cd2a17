#include "file_test.h"

#include <gmock/gmock.h>

namespace waywright {
namespace {

std::string mapWithBackgrounds(const std::string& value) {
    return R"({"format": "waywright-map", "version": 1, "surfaces": [{"id": "w", "kind": "world", "size": [2, 2]}],
               "backgrounds": )" +
           value + "}";
}

TEST(Backgrounds, AreSavedRelativeToTheMap) {
    const ScratchFolder folder;
    Map map = Map::blank(2, 2);
    map.backgrounds.push_back({folder / "plans/a.png", "world", {1, -2}, 0.05, 0.25, R"({"note": 1})"});
    ASSERT_TRUE(saveMap(map, folder / "a.wwmap"));
    EXPECT_THAT(folder.read("a.wwmap"), testing::HasSubstr(R"("file": "plans/a.png")"));
    const auto loaded = loadMap(folder / "a.wwmap");
    ASSERT_TRUE(loaded);
    EXPECT_TRUE(loaded->map.backgrounds == map.backgrounds);
}

TEST(Backgrounds, AFieldOfAnotherShapeIsKeptWhole) {
    for (const auto& [value, warning] : std::initializer_list<std::pair<std::string, std::string>>{
             {R"("sky")", ""},
             {R"(["sky.png", 2])", ""},
             {R"({"file": "sky.png"})", ""},
             {R"([{"file": "sky.png", "parallax": 0.5}])", "pixelSize"},
             {R"([{"file": "a.png", "pixelSize": 1}, {"file": "b.png", "pixelSize": 0}])", "backgrounds[1]"},
             {R"([{"file": "a.png", "pixelSize": 1, "opacity": 7}])", "opacity"},
             {R"([{"file": "a.png", "pixelSize": 1, "position": [1e300, 0]}])", "limit"}}) {
        const auto loaded = parseMap(mapWithBackgrounds(value));
        ASSERT_TRUE(loaded) << value;
        EXPECT_TRUE(loaded->map.backgrounds.empty());
        EXPECT_THAT(loaded->map.unknown, testing::HasSubstr(value));
        EXPECT_EQ(loaded->warnings.size(), warning.empty() ? 0 : 1) << value;
        EXPECT_THAT(testing::PrintToString(loaded->warnings), testing::HasSubstr(warning));
    }
}

} // namespace
} // namespace waywright
