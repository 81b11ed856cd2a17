#pragma once

#include <optional>
#include <string>

/// A seal is a line in a file that names its kind and holds a checksum of the rest.
namespace waywright::formats {

struct Seal {
    std::string kind;
    bool isIntact = false;
};

/// Adds one to a PNG, XML, a JSON object, a Godot scene or an OBJ file. Returns whether the bytes had room for it.
bool addSeal(std::string& bytes, std::string_view kind);
std::optional<Seal> findSeal(std::string_view bytes);

/// Eight hexadecimal digits. They ignore carriage returns, which version control may add.
std::string checksumOf(std::string_view bytes, std::string_view moreBytes = {});

} // namespace waywright::formats
