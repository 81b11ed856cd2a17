#pragma once

#include "edits/stamps.h"
#include "tools/tool.h"

#include <filesystem>

namespace waywright::editor {

/// The user's objects and stamps: a folder with a .wwobj or .wwmap file for each.
class Library {
public:
    explicit Library(std::filesystem::path folder) : folder_(std::move(folder)) {}

    const std::filesystem::path& folder() const { return folder_; }
    /// Lists the files, sorted by name.
    std::vector<std::filesystem::path> entries() const;
    static bool isObject(const std::filesystem::path& entry);
    /// Saves the selected object, or else the selected cells, or else the current stamp. A taken name gets a number.
    Result<> saveSelection(const OpenMap& open, const std::string& name) const;
    /// Loads an entry as the object to place or the stamp to paint.
    static Result<> activate(OpenMap& open, const std::filesystem::path& entry);

private:
    std::filesystem::path freeFile(std::string name, std::string_view extension) const;

    std::filesystem::path folder_;
};

} // namespace waywright::editor
