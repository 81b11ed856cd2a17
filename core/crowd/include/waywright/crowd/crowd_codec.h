#pragma once

#include <waywright/base/bytes.h>
#include <waywright/crowd/crowd.h>

namespace waywright::detail {

/// The crowd's part of a saved game.
///
/// It has two layers. The first is the run as the game sees it, whose layout changes only with the saved game's
/// version. The second is the solver's own state, which only a solver of the same Solver::stateVersion() can read. Any
/// other starts from the first layer, so its agents keep their places and goals but plan their paths again.
struct CrowdCodec {
    static void encode(const Crowd& crowd, ByteWriter& out);
    /// The world must be the one that the crowd was in. The result uses the threads of `host`. If it is empty, `in`
    /// says why.
    static std::optional<Crowd> decode(ByteReader& in, const World& world, const Crowd& host);
};

} // namespace waywright::detail
