#pragma once

#include <waywright/crowd/crowd.h>
#include <waywright/formats/write_guard.h>

#include <filesystem>

namespace waywright {

/// The run's totals, with each agent's journey too if `withJourneys`. One line of JSON.
std::string runAsJson(const Crowd& crowd, bool withJourneys);
/// A row for each agent that has been in the crowd, in the order in which they joined, under a row of headings.
std::string runAsCsv(const Crowd& crowd);
/// Fails unless the name ends in .json or .csv.
Result<> checkStatisticsName(const std::filesystem::path& file);
/// Writes the journeys atomically, in the format of the extension.
Result<> saveRunStatistics(const Crowd& crowd, const std::filesystem::path& file, const WriteGuard& guard = {});
/// Where the agents are after a whole step. One line of JSON.
std::string traceLine(const Crowd& crowd);

/// Whether the agent has one goal to reach, and is not on it.
bool isUnfinished(const CrowdAgent& agent);
/// Such as "waiting at (3, 4) on "hall", held up by "guard"".
std::string describeState(const Map& map, const CrowdAgent& agent);

} // namespace waywright
