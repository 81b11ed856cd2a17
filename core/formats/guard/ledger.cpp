#include "guard/paths.h"
#include "guard/provenance.h"

#include <waywright/formats/files.h>

#include <glib.h>

#include <random>

namespace waywright::formats {
namespace {

namespace fs = std::filesystem;

fs::path ledgerFolder() {
    const char* state = std::getenv("XDG_STATE_HOME");
    return (state && *state == '/' ? fs::path(state) : fs::path(g_get_home_dir()) / ".local/state") /
           "waywright/outputs";
}

std::string ledgerKey(const fs::path& file, const std::string& topic) {
    return realPath(file).string() + '\0' + topic + '\0';
}

/// Each entry is a file of its own, so programs that run at the same time need no lock.
fs::path ledgerEntry(const std::string& key) {
    return ledgerFolder() / std::to_string(std::hash<std::string>{}(key));
}

/// Removes the entries of files whose folder no longer exists.
void pruneLedger() {
    std::error_code failure;
    for (fs::directory_iterator entry(ledgerFolder(), failure), end; entry != end; entry.increment(failure))
        if (const auto note = readBinaryFile(entry->path()); note && note->starts_with('/'))
            if (std::error_code unknown;
                !fs::exists(fs::path(note->substr(0, note->find('\0'))).parent_path(), unknown) && !unknown)
                fs::remove(entry->path(), unknown);
}

} // namespace

void recordInLedger(const fs::path& file, const std::string& topic, const std::string& value) {
    if (ledgerFolder().is_relative() || findInLedger(file, topic) == value)
        return;
    std::error_code ignored;
    fs::create_directories(ledgerFolder(), ignored);
    const std::string key = ledgerKey(file, topic);
    if (writeFileAtomically(ledgerEntry(key), key + value) && std::random_device{}() % 256 == 0)
        pruneLedger();
}

std::optional<std::string> findInLedger(const fs::path& file, const std::string& topic) {
    if (ledgerFolder().is_relative())
        return std::nullopt;
    const std::string key = ledgerKey(file, topic);
    const auto note = readBinaryFile(ledgerEntry(key));
    return note && note->starts_with(key) ? std::optional(note->substr(key.size())) : std::nullopt;
}

} // namespace waywright::formats
