#pragma once

#include <filesystem>
#include <optional>
#include <string>

/// The ledger is a per-user record of outputs and trusted exports, in $XDG_STATE_HOME/waywright. A map cannot add to
/// it. Failures to write it are ignored, since a missing entry only makes the guard stricter.
namespace waywright::formats {

void recordInLedger(const std::filesystem::path& file, const std::string& topic, const std::string& value);
std::optional<std::string> findInLedger(const std::filesystem::path& file, const std::string& topic);

} // namespace waywright::formats
