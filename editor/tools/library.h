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
    /// In order of name.
    std::vector<std::filesystem::path> entries() const;
    static bool isObject(const std::filesystem::path& entry);
    /// Keeps the selected object, else the selected cells, else the stamp in hand. A name that is taken gets a number.
    Result<> keepSelection(const OpenMap& open, const std::string& name) const;
    /// Makes an entry the object to place or the stamp to paint.
    static Result<> takeUp(OpenMap& open, const std::filesystem::path& entry);

private:
    std::filesystem::path freeFile(std::string name, std::string_view extension) const;

    std::filesystem::path folder_;
};

} // namespace waywright::editor
