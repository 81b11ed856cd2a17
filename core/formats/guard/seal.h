#pragma once

#include <optional>
#include <string>

/// A seal is a comment or a field in an output file, which names the output's kind and holds a checksum of the rest.
namespace waywright::formats {

struct Seal {
    std::string kind;
    bool isIntact = false;
};

/// Adds a seal to a PNG, XML, a JSON object, a Godot scene or an OBJ file. Returns false for any other format.
bool addSeal(std::string& bytes, std::string_view kind);
std::optional<Seal> findSeal(std::string_view bytes);

/// Returns the CRC-32 as eight hexadecimal digits. It ignores carriage returns, which version control may add.
std::string checksumOf(std::string_view bytes, std::string_view moreBytes = {});

} // namespace waywright::formats
