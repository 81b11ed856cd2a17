#pragma once

#include <waywright/formats/map_file.h>

namespace waywright::cli {

/// Writes a line to standard output.
void print(std::string_view line);
/// Writes a line to standard error.
void warn(std::string_view message);

/// Loads a map and prints its warnings.
Result<Map> openMap(const std::string& file);
/// Saves a map and prints the notes on what its format could not hold.
Result<> storeMap(const Map& map, const std::string& file);

} // namespace waywright::cli
