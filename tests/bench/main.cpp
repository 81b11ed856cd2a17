#include "suites.h"

#include <iostream>

namespace {

using namespace waywright::bench;

struct Suite {
    std::string_view name;
    std::string_view summary;
    void (*run)(const std::vector<BenchMap>&);
};

constexpr std::array suites{
    Suite{"paths", "queries and the bake, beside Recast and Detour", benchPaths},
};

void printUsage() {
    std::cout << "usage: ./dev bench [SUITE...] [MAP or FOLDER...]\n\n"
                 "Runs the suites named, or all, on these Moving AI maps, or on generated ones.\n\n";
    for (const Suite& suite : suites)
        std::cout << "  " << suite.name << std::string(8 - suite.name.size(), ' ') << suite.summary << '\n';
}

int runBenchmarks(const std::vector<std::string>& words) {
    std::vector<Suite> chosen;
    std::vector<std::string> paths;
    for (const std::string& word : words) {
        if (word == "--help" || word == "-h")
            return printUsage(), 0;
        if (const auto* const suite = std::ranges::find(suites, word, &Suite::name); suite != suites.end())
            chosen.push_back(*suite);
        else
            paths.push_back(word);
    }
    const auto maps = loadBenchMaps(paths);
    if (!maps)
        return std::cerr << maps.error().message() << '\n', 2;
    for (const Suite& suite : chosen.empty() ? std::span<const Suite>(suites) : chosen)
        suite.run(*maps);
    return 0;
}

} // namespace

int main(int count, char** words) {
    try {
        return runBenchmarks({words + 1, words + count});
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
