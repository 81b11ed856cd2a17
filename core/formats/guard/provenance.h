#pragma once

#include <waywright/formats/write_guard.h>

#include <optional>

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

/// A seal is a comment or a field in an output file, which names the output's kind and holds a checksum of the rest.
struct Seal {
    std::string kind;
    bool isIntact = false;
};

/// Adds a seal to a PNG, XML, a JSON object, a Godot scene or an OBJ file. Returns false for any other format.
bool addSeal(std::string& bytes, std::string_view kind);
std::optional<Seal> findSeal(std::string_view bytes);

/// Returns the CRC-32 as eight hexadecimal digits. It ignores carriage returns, which version control may add.
std::string checksumOf(std::string_view bytes, std::string_view moreBytes = {});

/// The ledger is a per-user record of outputs and trusted exports, in $XDG_STATE_HOME/waywright. A map cannot add to
/// it. Failures to write it are ignored, since a missing entry only makes the guard stricter.
void recordInLedger(const std::filesystem::path& file, const std::string& topic, const std::string& value);
std::optional<std::string> findInLedger(const std::filesystem::path& file, const std::string& topic);

} // namespace waywright::formats
