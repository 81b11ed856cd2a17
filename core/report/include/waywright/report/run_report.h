#pragma once

#include <waywright/crowd/crowd.h>
#include <waywright/formats/write_guard.h>

#include <filesystem>

namespace waywright {

/// Returns the run's totals as one line of JSON. `withJourneys` adds the statistics of each agent.
std::string runAsJson(const Crowd& crowd, bool withJourneys);
/// Returns a header row, then a row for each agent that has been in the crowd, in the order in which they joined.
std::string runAsCsv(const Crowd& crowd);
/// Fails unless the name ends in .json or .csv.
Result<> checkStatisticsName(const std::filesystem::path& file);
/// Saves the statistics of each agent atomically, as JSON or CSV according to the extension.
Result<> saveRunStatistics(const Crowd& crowd, const std::filesystem::path& file, const WriteGuard& guard = {});
/// Returns the agents' positions after a whole step, as one line of JSON.
std::string traceLine(const Crowd& crowd);

/// Whether the agent has a goal that it has not reached. One with a behaviour counts only if it is stuck or cut off.
bool isUnfinished(const CrowdAgent& agent);
/// Returns text such as `waiting at (3, 4) on "hall", held up by "guard"`.
std::string describeState(const Map& map, const CrowdAgent& agent);

} // namespace waywright
