#pragma once

#include <waywright/formats/write_guard.h>

/// Tells Waywright's earlier outputs from all other files.
namespace waywright::formats {

/// Writes an output so that provenanceOf() will recognise it, by a seal in the file or an entry in the ledger.
Result<> writeMarked(const Output& output, std::string bytes);

enum class Provenance {
    Ours,      ///< The file is an unchanged output of this kind.
    Changed,   ///< The file was an output, and has been changed since.
    OtherKind, ///< The file is an output of another kind.
    Unknown,
};

/// Examines the regular file that the output would replace.
Provenance provenanceOf(const Output& output);

} // namespace waywright::formats
