#pragma once

#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

namespace waywright::fuzz {

inline constexpr std::array<std::string_view, 18> extensions{
    ".wwmap", ".wwnav", ".wwrun", ".wwobj", ".wwrules", ".tmx",  ".tmj",   ".world", ".jpg",
    ".ldtk",  ".png",   ".csv",   ".txt",   ".map",     ".scen", ".edits", ".tape",  ".wwsave"};

/// Gives bytes to the reader for an extension, and exercises whatever it accepts. Checksums are recomputed first, so
/// that damage reaches the code behind them. Returns whether the bytes were accepted, and throws if an invariant fails.
bool feed(std::string_view extension, std::string_view bytes);

// feed_save.cpp
/// ".wwsave" holds a saved game of the world of tests/runtime/samples/village.wwnav.
bool feedSavedGame(std::string_view bytes);

// feed_edits.cpp. Both edit the world of tests/live/samples/yard.wwnav.
/// ".edits" holds what GameWorld::saveEdits() returns.
bool feedSavedEdits(std::string_view bytes);
/// ".tape" holds the choices of a sequence of random edits. Returns whether the last of them was accepted.
bool feedEditTape(std::string_view bytes);

/// The tests' own files with this extension, reproducers included.
std::vector<std::filesystem::path> samplesOf(std::string_view extension);

} // namespace waywright::fuzz
