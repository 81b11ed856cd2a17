#include "guard/places.h"

#include <waywright/formats/refusal.h>

#include <fcntl.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <vector>

namespace waywright::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostLinks = 40;

/// The path, and then each link's target, all in real folders.
std::vector<fs::path> linkChain(fs::path path) {
    std::vector<fs::path> chain;
    std::error_code ignored;
    path = fs::absolute(path, ignored);
    while (chain.size() <= mostLinks) {
        const fs::path folder = fs::weakly_canonical(path.parent_path(), ignored);
        chain.push_back(folder.empty() ? path : folder / path.filename());
        if (!fs::is_symlink(chain.back(), ignored))
            break;
        path = folder / fs::read_symlink(chain.back(), ignored);
    }
    return chain;
}

/// The program's own descriptor that a name such as /dev/stdout stands for.
std::optional<int> descriptorOf(const fs::path& path) {
    const fs::path descriptors = "/proc/" + std::to_string(getpid()) + "/fd";
    for (const fs::path& link : linkChain(path)) {
        const std::string name = link.filename().string();
        if (int number = 0; link.parent_path() == descriptors &&
                            std::from_chars(name.data(), name.data() + name.size(), number).ec == std::errc())
            return number;
    }
    return std::nullopt;
}

/// A folder that holds all sorts, such as the home or /tmp.
bool isCommonFolder(const fs::path& folder) {
    std::error_code ignored;
    return folder == folder.root_path() || fs::equivalent(folder, homeFolder(), ignored) ||
           (fs::status(folder, ignored).permissions() & fs::perms::sticky_bit) != fs::perms::none;
}

/// The nearest folder at or above this one that holds one of the marks, or nothing.
fs::path rootWith(fs::path folder, std::initializer_list<const char*> marks) {
    std::error_code ignored;
    for (; !folder.empty() && !isCommonFolder(folder); folder = folder.parent_path())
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
    return fs::is_other(path, absent) || descriptorOf(path);
}

std::FILE* openToAppend(const fs::path& path) {
    // Opened afresh, a redirected stream would have two positions, and each would write over the other.
    if (const auto descriptor = descriptorOf(path)) {
        std::fflush(nullptr);
        return fdopen(dup(*descriptor), "wb");
    }
    return std::fopen(path.c_str(), "ab");
}

void refuseWithErrno(const char* action) {
    const int code = errno;
    refuse({}, std::string("cannot ") + action + " it: " + std::generic_category().message(code));
}

void insistOnWritable(const fs::path& path) {
    if (isStream(path))
        return;
    const std::vector<fs::path> chain = linkChain(path);
    if (chain.size() > mostLinks)
        refuse({}, "cannot write it: its symbolic links form a loop");
    std::error_code absent;
    const fs::file_status old = fs::status(path, absent);
    if (fs::is_directory(old))
        refuse({}, "cannot write it: it is a folder");
    constexpr auto anyWrite = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if (fs::exists(old) && ((old.permissions() & anyWrite) == fs::perms::none || access(path.c_str(), W_OK) != 0))
        refuse({}, "cannot write it: the file is read-only");
    if (faccessat(AT_FDCWD, (chain.back().parent_path() / ".").c_str(), W_OK, AT_EACCESS) == 0)
        return;
    if (errno == EACCES || errno == EROFS)
        refuse({}, "cannot write it: its folder is read-only");
    refuseWithErrno("write");
}

bool isInReach(const fs::path& file, const fs::path& folder, bool wholeProject) {
    const fs::path project = projectOf(folder);
    const fs::path root = wholeProject && !project.empty() ? project : folder;
    if (projectOf(file.parent_path()) != project || (isCommonFolder(root) && file.parent_path() != root))
        return false;
    // This also finds each step up, "..".
    const fs::path way = file.lexically_relative(root);
    return !way.empty() &&
           std::none_of(way.begin(), way.end(), [](const fs::path& step) { return step.native().starts_with('.'); });
}

fs::path homeFolder() {
    if (const char* home = std::getenv("HOME"); home && *home != 0)
        return home;
    std::array<char, 4096> room{};
    passwd user{};
    passwd* found = nullptr;
    getpwuid_r(getuid(), &user, room.data(), room.size(), &found);
    return found ? user.pw_dir : "";
}

} // namespace waywright::formats
