#pragma once

#include <waywright/formats/import.h>

namespace waywright::formats {

/// The import rules that all maps of a project share, as saved in waywright.wwrules.
struct ProjectChoices {
    std::filesystem::path file;
    std::vector<TerrainRule> rules;
    std::vector<TerrainRule> confirmed; ///< Confirmed guesses. They apply only where a file states nothing.
    std::vector<Terrain> terrains;      ///< The terrains that the rules name, except the built-in ones.
    UnknownFields unknown;
};

/// Reads the nearest waywright.wwrules at or above the source's folder. If there is none, the result is empty, and its
/// `file` is at the top of the source's project, or else beside the source.
ProjectChoices findProjectChoices(const std::filesystem::path& source, std::vector<std::string>& warnings);

/// Reads the project's file again, adds the outcomes that the user chose or confirmed, and saves it.
void keepProjectChoices(const ParsedSource& parsed, const Source& source, const Outcomes& outcomes);

} // namespace waywright::formats
