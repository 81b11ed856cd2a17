#include "inspection.h"

namespace waywright::detail {

void checkGuesses(Inspection& inspection) {
    const Surface& world = inspection.map.world();
    for (std::size_t index = 0; index < inspection.map.sources.size(); ++index) {
        const Source& source = inspection.map.sources[index];
        for (std::size_t number = 0; number < source.guesses.size(); ++number)
            if (const SavedGuess& guess = source.guesses[number]; guess.isOpen())
                inspection.problems.push_back(
                    {Severity::Warning,
                     ProblemKind::ImportGuess,
                     "The import made a guess. " + describe(guess),
                     {{Subject::Kind::Surface, world.id}},
                     {world.id, (guess.at - source.origin) * world.cellSize},
                     fixOf("Confirm the guess", &Map::sources, index,
                           [number](Source& changed) { changed.guesses[number].confirmed = true; })});
    }
}

} // namespace waywright::detail
