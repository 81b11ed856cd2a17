#include "guard/paths.h"

#include <waywright/formats/refusal.h>

#include <glib.h>
#include <glib/gstdio.h>

#include <algorithm>
#include <vector>

namespace waywright::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxLinks = 40;

/// Returns the path and then the target of each symbolic link in turn, each with its folder resolved.
std::vector<fs::path> linkChain(fs::path path) {
    std::vector<fs::path> chain;
    std::error_code ignored;
    path = fs::absolute(path, ignored);
    while (chain.size() <= maxLinks) {
        const fs::path folder = fs::weakly_canonical(path.parent_path(), ignored);
        chain.push_back(folder.empty() ? path : folder / path.filename());
        if (!fs::is_symlink(chain.back(), ignored))
            break;
        path = folder / fs::read_symlink(chain.back(), ignored);
    }
    return chain;
}

/// Returns the number of this program's file descriptor that a name such as /dev/stdout stands for, or an empty string.
std::string descriptorOf(const fs::path& path) {
    std::error_code absent;
    const fs::path descriptors = fs::canonical("/dev/fd", absent);
    for (const fs::path& link : linkChain(path))
        if (!absent && link.parent_path() == descriptors)
            return link.filename().string();
    return {};
}

/// Asks the system whether this user may write to the path. If not, errno has the cause.
bool mayWrite(const fs::path& path) {
    constexpr int writeAccess = 2; // This is W_OK, on POSIX systems and on Windows.
    return g_access(path.string().c_str(), writeAccess) == 0;
}

/// Whether a folder holds unrelated files, as the root, the home folder and /tmp do.
bool isSharedFolder(const fs::path& folder) {
    std::error_code ignored;
    return folder == folder.root_path() || fs::equivalent(folder, g_get_home_dir(), ignored) ||
           (fs::status(folder, ignored).permissions() & fs::perms::sticky_bit) != fs::perms::none;
}

/// Returns the nearest folder at or above `folder` that holds one of the named entries, or an empty path.
fs::path rootWith(fs::path folder, std::initializer_list<const char*> marks) {
    std::error_code ignored;
    for (; !folder.empty() && !isSharedFolder(folder); folder = folder.parent_path())
        if (std::ranges::any_of(marks, [&](const char* mark) { return fs::exists(folder / mark, ignored); }))
            return folder;
    return {};
}

fs::path projectOf(const fs::path& folder) {
    const fs::path repository = rootWith(folder, {".git", ".hg", ".svn", ".p4config", ".plastic"});
    return repository.empty() ? rootWith(folder, {"project.godot"}) : repository;
}

} // namespace

fs::path realPath(const fs::path& path) {
    return linkChain(path).back();
}

bool isSameFile(const fs::path& one, const fs::path& other) {
    std::error_code missing;
    return !one.empty() && !other.empty() && (fs::equivalent(one, other, missing) || realPath(one) == realPath(other));
}

bool isStream(const fs::path& path) {
    std::error_code absent;
    return fs::is_other(path, absent) || !descriptorOf(path).empty();
}

std::shared_ptr<std::FILE> openFile(const fs::path& path, const char* mode) {
    std::FILE* const file = g_fopen(path.string().c_str(), mode);
    return file ? std::shared_ptr<std::FILE>(file, [](std::FILE* opened) { std::fclose(opened); }) : nullptr;
}

std::shared_ptr<std::FILE> openToAppend(const fs::path& path) {
    // If a redirected standard stream were opened again, it would have two positions that overwrite each other.
    if (const std::string descriptor = descriptorOf(path); descriptor == "1" || descriptor == "2")
        return {descriptor == "1" ? stdout : stderr, [](std::FILE*) {}};
    std::shared_ptr<std::FILE> file = openFile(path, "ab");
    if (!file)
        refuseWithErrno("write");
    return file;
}

void writeAndFlush(std::FILE* file, std::string_view bytes) {
    if ((!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) || std::fflush(file) != 0)
        refuseWithErrno("write");
}

void refuseWithErrno(const char* action) {
    const int code = errno;
    refuse({}, std::string("cannot ") + action + " it: " + std::generic_category().message(code));
}

Result<> checkWritable(const fs::path& path) {
    const auto because = [&](const std::string& cause) {
        return Error{path.string(), {}, "cannot write it: " + cause};
    };
    if (isStream(path))
        return {};
    const std::vector<fs::path> chain = linkChain(path);
    if (chain.size() > maxLinks)
        return because("its symbolic links form a loop");
    std::error_code absent;
    const fs::file_status old = fs::status(path, absent);
    if (fs::is_directory(old))
        return because("it is a folder");
    constexpr auto anyWrite = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if (fs::exists(old) && ((old.permissions() & anyWrite) == fs::perms::none || !mayWrite(path)))
        return because("the file is read-only");
    if (mayWrite(chain.back().parent_path() / "."))
        return {};
    return because(errno == EACCES || errno == EROFS ? "its folder is read-only"
                                                     : std::generic_category().message(errno));
}

bool isInExportScope(const fs::path& file, const fs::path& folder, bool wholeProject) {
    const fs::path project = projectOf(folder);
    const fs::path root = wholeProject && !project.empty() ? project : folder;
    if (projectOf(file.parent_path()) != project || (isSharedFolder(root) && file.parent_path() != root))
        return false;
    // The test for a leading dot also catches "..".
    const fs::path relative = file.lexically_relative(root);
    return !relative.empty() && std::none_of(relative.begin(), relative.end(),
                                             [](const fs::path& step) { return step.native().starts_with('.'); });
}

} // namespace waywright::formats
