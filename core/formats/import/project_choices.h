#pragma once

#include <waywright/formats/import.h>

namespace waywright::formats {

/// What a project's authors chose for one map, kept for all the others.
struct ProjectChoices {
    std::filesystem::path file;
    std::vector<TerrainRule> rules;
    std::vector<TerrainRule> confirmed; ///< Guesses, which hold only where a file states nothing.
    std::vector<Terrain> terrains;      ///< Those that they name, but for the built-in ones.
    UnknownFields unknown;
};

/// Reads the nearest waywright.wwrules at or above the source's folder. With none there are no choices, and their file
/// belongs at the top of the project that holds the source, or else beside it.
ProjectChoices findProjectChoices(const std::filesystem::path& source, std::vector<std::string>& warnings);

/// Adds to the file, as it is now, whatever in `outcomes` somebody chose or confirmed.
void keepProjectChoices(const Reading& reading, const Source& source, const Outcomes& outcomes);

} // namespace waywright::formats
