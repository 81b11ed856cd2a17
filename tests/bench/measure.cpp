#include "measure.h"

#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <numeric>
#include <sstream>

namespace waywright::bench {

double threadSeconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

double heapMegabytes() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

std::vector<double> race(const std::vector<std::function<void()>>& jobs, double seconds) {
    std::vector<double> least(jobs.size(), INFINITY);
    const double deadline = threadSeconds() + seconds;
    for (int round = 0; round < 3 || threadSeconds() < deadline; ++round)
        for (std::size_t index = 0; index < jobs.size(); ++index) {
            const double start = threadSeconds();
            jobs[index]();
            least[index] = std::min(least[index], threadSeconds() - start);
        }
    return least;
}

double meanOf(std::span<const double> values) {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

double geometricMeanOf(std::span<const double> values) {
    const auto logarithm = [](double value) { return std::log(value); };
    return std::exp(std::transform_reduce(values.begin(), values.end(), 0.0, std::plus(), logarithm) /
                    static_cast<double>(values.size()));
}

double quantileOf(std::vector<double> values, double fraction) {
    std::ranges::sort(values);
    return values.at(static_cast<std::size_t>(std::ceil(fraction * static_cast<double>(values.size() - 1))));
}

std::string fixed(double value, int decimals) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << value;
    return text.str();
}

std::string rounded(double value) {
    return fixed(value, value > 0 ? std::clamp(2 - static_cast<int>(std::floor(std::log10(value))), 0, 6) : 0);
}

void printHead(const std::string& title, const std::vector<std::string>& columns) {
    std::cout << "\n### " << title << "\n\n";
    printRow(columns);
    printRow(std::vector<std::string>(columns.size(), "---"));
}

void printRow(const std::vector<std::string>& cells) {
    for (const std::string& cell : cells)
        std::cout << "| " << cell << ' ';
    std::cout << '|' << std::endl;
}

} // namespace waywright::bench
