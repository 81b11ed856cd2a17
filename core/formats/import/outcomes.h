#pragma once

#include "import/reading.h"

namespace waywright::formats {

/// The source's rules come first, then the project's, then what the file states, then confirmed and earlier guesses.
Outcomes outcomesOf(const Reading& reading, const Source& source);

/// All outcomes that rest on neither a rule of the source nor the file's word, to be saved with the source.
std::vector<SavedGuess> guessesIn(const Reading& reading, const Source& source, const Outcomes& outcomes);

/// Of rules that match nothing, and of the project's choices.
void noteRules(const Reading& reading, const Source& source, const Outcomes& outcomes, Notes& warnings);

} // namespace waywright::formats
