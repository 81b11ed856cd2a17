#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace waywright::bench {

/// Processor time of this thread, so that other programs on the machine count for little.
double threadSeconds();
/// The memory that the program has allocated and not freed.
double heapMegabytes();

template <class Job>
double wallSecondsOf(Job job) {
    const auto start = std::chrono::steady_clock::now();
    job();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Runs the jobs in turn, round after round for about `seconds` and at least three times, and gives each one's least
/// time.
std::vector<double> race(const std::vector<std::function<void()>>& jobs, double seconds = 1);

double meanOf(std::span<const double> values);
double geometricMeanOf(std::span<const double> values);
/// The value that this fraction of them do not exceed.
double quantileOf(std::vector<double> values, double fraction);

/// With exactly this many decimals.
std::string fixed(double value, int decimals);
/// To three significant figures, or all that stand before the point.
std::string rounded(double value);
inline std::string times(double ratio) {
    return rounded(ratio) + "x";
}

/// Prints the head of a Markdown table.
void printHead(const std::string& title, const std::vector<std::string>& columns);
void printRow(const std::vector<std::string>& cells);

} // namespace waywright::bench
