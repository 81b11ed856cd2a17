#include "solver.h"

#include "paper/paper_solver.h"

#include <waywright/base/text.h>

#include <stdexcept>

namespace waywright {

std::string_view nameOf(SolverKind kind) {
    constexpr std::array<std::string_view, solverKinds.size()> names{"paper"};
    return names.at(static_cast<std::size_t>(kind));
}

namespace detail {

std::unique_ptr<Solver> makeSolver(const Scene& scene) {
    switch (scene.settings.solver) {
    case SolverKind::Paper:
        return std::make_unique<PaperSolver>(scene);
    }
    throw std::logic_error("no such solver");
}

Error agentError(std::string_view id, std::string cause) {
    return {.place = "agent " + inQuotes(id), .cause = std::move(cause)};
}

} // namespace detail
} // namespace waywright
