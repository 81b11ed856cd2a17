#pragma once

#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

namespace waywright::fuzz {

inline constexpr std::array<std::string_view, 15> extensions{".wwmap", ".wwnav", ".wwrun", ".wwobj", ".wwrules",
                                                             ".tmx",   ".tmj",   ".world", ".jpg",   ".ldtk",
                                                             ".png",   ".csv",   ".txt",   ".map",   ".scen"};

/// Gives bytes to the reader for an extension, and uses whatever it accepts. Checksums are mended first, so that the
/// damage reaches the code behind them. Returns whether they were accepted, and throws if a promise is broken.
bool feed(std::string_view extension, std::string_view bytes);

/// The tests' own files with this extension, reproducers included.
std::vector<std::filesystem::path> samplesOf(std::string_view extension);

} // namespace waywright::fuzz
