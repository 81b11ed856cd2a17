#include "suites.h"

#include <iostream>

namespace {

using namespace waywright::bench;

std::vector<Suite>& allSuites() {
    static std::vector<Suite> suites;
    return suites;
}

void printUsage() {
    std::cout << "usage: ./dev bench [SUITE...] [MAP or FOLDER...]\n\n"
                 "Runs the suites named, or all, on these Moving AI maps, or on generated ones.\n\n";
    for (const Suite& suite : allSuites())
        std::cout << "  " << suite.name << std::string(12 - suite.name.size(), ' ') << suite.summary << '\n';
}

int runBenchmarks(const std::vector<std::string>& words) {
    const std::vector<Suite>& suites = allSuites();
    std::vector<Suite> chosen;
    std::vector<std::string> paths;
    for (const std::string& word : words) {
        if (word == "--help" || word == "-h")
            return printUsage(), 0;
        if (const auto suite = std::ranges::find(suites, word, &Suite::name); suite != suites.end())
            chosen.push_back(*suite);
        else
            paths.push_back(word);
    }
    const auto maps = loadBenchMaps(paths);
    if (!maps)
        return std::cerr << maps.error().message() << '\n', 2;
    for (const Suite& suite : chosen.empty() ? suites : chosen)
        suite.run(*maps);
    return 0;
}

} // namespace

Suite::Suite(std::string_view suiteName, std::string_view suiteSummary, Run job)
    : name(suiteName), summary(suiteSummary), run(job) {
    allSuites().insert(std::ranges::upper_bound(allSuites(), name, {}, &Suite::name), *this);
}

int main(int count, char** words) {
    try {
        return runBenchmarks({words + 1, words + count});
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 1;
    }
}
