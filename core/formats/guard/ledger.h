#pragma once

#include <filesystem>
#include <optional>
#include <string>

/// What this user's Waywright remembers about files, in $XDG_STATE_HOME/waywright. No map can add to it. Whatever it
/// fails to keep only makes the guard stricter.
namespace waywright::formats {

void noteInLedger(const std::filesystem::path& file, const std::string& topic, const std::string& value);
std::optional<std::string> findInLedger(const std::filesystem::path& file, const std::string& topic);

} // namespace waywright::formats
