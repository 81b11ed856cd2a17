#include "support/scratch_folder.h"

#include <waywright/formats/map_file.h>

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

#include <iostream>

namespace waywright {
namespace {

std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int count = 0; count < times; ++count)
        all += text;
    return all;
}

std::string mapWith(const std::string& world, const std::string& more = {}) {
    return R"({"format": "waywright-map", "version": 1, "surfaces": [{"id": "w", "kind": "world", )" + world + "}" +
           more + "]}";
}

std::string tiledMap(int side, const std::string& layers) {
    return "<map tilewidth='8' tileheight='8' width='" + std::to_string(side) + "' height='" + std::to_string(side) +
           "'>" + layers + "</map>";
}

std::string nestedLots(int depth) {
    std::string lots;
    for (int lot = 0; lot < depth; ++lot)
        lots += R"(, {"kind": "lot", "size": [1, 1], "id": "w)" + repeated("w", lot + 1) + R"(", "parent": "w)" +
                repeated("w", lot) + "\"}";
    return lots;
}

/// Loads the file under a memory limit of 256 MiB, and prints the refusal.
[[noreturn]] void loadUnderACap(const std::filesystem::path& file) {
#ifndef __SANITIZE_ADDRESS__
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlim_t bytes = pages * getpagesize() + (rlim_t{256} << 20U);
    const rlimit cap{bytes, bytes};
    setrlimit(RLIMIT_AS, &cap);
#endif
    const Result<LoadedMap> loaded = loadMap(file);
    std::cerr << (loaded ? "loaded" : loaded.error().cause);
    std::_Exit(0);
}

TEST(Limits, AFilePastOneIsRefusedUnderAMemoryCap) {
    using namespace std::string_literals;
    const std::string shape = R"("size": [4, 4], "shapes": [{"id": "s", "terrain": "wall", "polygon": [)";
    const std::vector<std::pair<std::string, std::string>> files{
        {"side.wwmap", mapWith(R"("size": [2000000000, 1])")},
        {"cells.wwmap", mapWith(R"("size": [16384, 16384])")},
        {"far.wwmap", mapWith(shape + "[0, 0], [1e12, 0], [0, 1]]}]")},
        {"points.wwmap", mapWith(shape + repeated("[0, 0], [1, 0], ", 50000) + "[0, 1]]}]")},
        {"lots.wwmap", mapWith(R"("size": [4, 4])", nestedLots(40))},
        {"deep.wwmap", mapWith(R"("size": [4, 4], "note": )" + repeated("[", 1000000))},
        {"deep.tmj", R"({"layers": )" + repeated("[", 1000000)},
        {"deep.tmx", tiledMap(1, repeated("<group>", 100000) + repeated("</group>", 100000))},
        {"wide.tmx", tiledMap(60000, "<layer><data encoding='base64' compression='zlib'>eJwDAAAAAAE=</data></layer>")},
        {"wide.map", "type octile\nheight 60000\nwidth 60000\nmap\n.\n"},
        {"wide.txt", repeated("1", 20000)},
        {"wide.csv", repeated("7,", 20000)},
        {"wide.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\xea\x60\0\0\xea\x60\x08\0\0\0\0\xa5\xb9\x2a\x9e\0\0\0\0IDAT"s}};
    const ScratchFolder folder;
    for (const auto& [name, bytes] : files)
        EXPECT_EXIT(loadUnderACap(folder.write(name, bytes)), testing::ExitedWithCode(0), "limit") << name;
    std::filesystem::resize_file(folder.write("long.wwmap", "{"), 600 << 20);
    EXPECT_EXIT(loadUnderACap(folder / "long.wwmap"), testing::ExitedWithCode(0), "limit");
    EXPECT_EXIT(loadUnderACap(folder.write("large.wwmap", mapWith(R"("size": [4096, 4096])"))),
                testing::ExitedWithCode(0), "loaded");
}

} // namespace
} // namespace waywright
