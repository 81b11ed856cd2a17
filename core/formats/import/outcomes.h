#pragma once

#include "import/parsed_source.h"

namespace waywright::formats {

/// Decides what each value becomes. The source's rules come first, then the project's, then the file's own properties,
/// then confirmed and earlier guesses.
Outcomes outcomesOf(const ParsedSource& parsed, const Source& source);

/// Returns the outcomes to save with the source: those that come from neither its rules nor the file's properties.
std::vector<SavedGuess> guessesIn(const ParsedSource& parsed, const Source& source, const Outcomes& outcomes);

/// Warns of rules that match nothing, and says so if a first import followed the project's choices.
void warnOfRules(const ParsedSource& parsed, const Source& source, const Outcomes& outcomes, Notes& warnings);

} // namespace waywright::formats
