#pragma once

#include <waywright/formats/write_guard.h>

/// Tells Waywright's earlier outputs from all other files.
namespace waywright::formats {

/// Writes the bytes so that provenanceOf() will know them: with a seal if they have room, and noted in the ledger.
Result<> writeMarked(const Output& output, std::string bytes);

enum class Provenance {
    Ours,      ///< An unchanged output of this kind.
    Changed,   ///< It was one.
    OtherKind, ///< An output of another kind.
    Unknown,
};

/// Of the regular file that stands where the output would.
Provenance provenanceOf(const Output& output);

} // namespace waywright::formats
