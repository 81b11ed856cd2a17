#include "guard/paths.h"
#include "guard/provenance.h"

#include <waywright/base/text.h>
#include <waywright/formats/map_file.h>
#include <waywright/formats/refusal.h>
#include <waywright/formats/write_guard.h>

#include <algorithm>
#include <set>

namespace waywright {
namespace {

namespace fs = std::filesystem;
using formats::isSameFile;
using formats::realPath;

/// Lists the files that a map is made from. `owner` is what the messages call the map.
std::vector<Objection> filesNeededBy(const Map& map, const std::string& owner) {
    std::vector<Objection> needed;
    for (const Source& source : map.sources) {
        needed.push_back({source.file, owner + " was imported from it, and this would overwrite it"});
        for (const std::string& linked : source.linked)
            needed.push_back({linked, "the source of " + owner + " uses it, and this would overwrite it"});
    }
    for (const Background& background : map.backgrounds)
        needed.push_back({background.file, "it is a background of " + owner + ", and this would overwrite it"});
    return needed;
}

std::string reasonAmong(const std::vector<Objection>& objections, const fs::path& file) {
    const auto found =
        std::ranges::find_if(objections, [&](const Objection& each) { return isSameFile(each.file, file); });
    return found == objections.end() ? "" : found->reason;
}

bool isAmongFiles(const std::vector<fs::path>& files, const fs::path& file) {
    return std::ranges::any_of(files, [&](const fs::path& each) { return isSameFile(each, file); });
}

/// Returns the folder against which a map's relative paths are resolved.
fs::path realFolderOf(const fs::path& file) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(file, ignored).parent_path(), ignored);
}

std::string trustTopic(const fs::path& mapFile) {
    return "export of " + (mapFile.empty() ? "a new map" : realPath(mapFile).string());
}

} // namespace

Result<> OutputStream::append(std::string_view bytes) {
    return formats::catchRefusal<void>(path_, [&] {
        formats::writeAndFlush(file_.get(), bytes);
        return Result<>{};
    });
}

WriteGuard& WriteGuard::force(bool isForced) {
    isForced_ = isForced;
    return *this;
}

WriteGuard& WriteGuard::allow(const fs::path& file) {
    allowed_.push_back(realPath(file));
    return *this;
}

WriteGuard& WriteGuard::protect(const fs::path& input) {
    if (!input.empty())
        inputs_.push_back(input);
    return *this;
}

WriteGuard& WriteGuard::protect(const Map& map) {
    std::ranges::move(filesNeededBy(map, "the map"), std::back_inserter(needed_));
    return *this;
}

WriteGuard& WriteGuard::confineTo(const fs::path& mapFile, ExportScope scope) {
    confinement_ = {mapFile, scope};
    return protect(mapFile);
}

std::vector<std::pair<fs::path, Map>> WriteGuard::mapsThatMention(const fs::path& file) const {
    const fs::path real = realPath(file);
    std::set<fs::path> folders{real.parent_path()};
    for (const fs::path& input : inputs_)
        folders.insert(realFolderOf(input));
    std::vector<std::pair<fs::path, Map>> maps;
    for (const fs::path& folder : folders) {
        std::error_code failure;
        for (fs::directory_iterator entry(folder, failure), end; entry != end; entry.increment(failure)) {
            const fs::path& path = entry->path();
            if (extensionOf(path) != ".wwmap" || !entry->is_regular_file(failure) || isAmongFiles(inputs_, path) ||
                isSameFile(path, file))
                continue;
            if (const auto text = readBinaryFile(path);
                !text || text->find(real.filename().string()) == std::string::npos)
                continue;
            if (auto loaded = loadMap(path))
                maps.emplace_back(path, std::move(loaded->map));
        }
    }
    return maps;
}

std::string WriteGuard::objectToLocation(const fs::path& file) const {
    if (!confinement_ || isTrustedExport(confinement_->first, file))
        return {};
    const fs::path& mapFile = confinement_->first;
    const bool wholeProject = confinement_->second == ExportScope::Project;
    const fs::path real = realPath(file);
    if (mapFile.empty() || formats::isStream(file) ||
        !formats::isInExportScope(real, realFolderOf(mapFile), wholeProject)) {
        std::error_code ignored;
        const bool isLinked = real != fs::absolute(file, ignored).lexically_normal();
        return std::string("the map names this export, but it is hidden or outside the map's ") +
               (wholeProject ? "project" : "folder") + (isLinked ? ", at " + real.string() : "");
    }
    if (std::error_code absent; fs::exists(file, absent))
        for (const auto& neighbour : mapsThatMention(file))
            for (const ExportTarget& target : neighbour.second.exports)
                if (isSameFile(target.file, file))
                    return "it is also an export of " + inQuotes(neighbour.first.filename().string());
    return {};
}

std::string WriteGuard::objectToReplacing(const Output& output) const {
    std::error_code absent;
    if (!fs::is_regular_file(output.file, absent) || formats::isStream(output.file))
        return {};
    if (std::string reason = reasonAmong(needed_, output.file); !reason.empty())
        return reason;
    if (isAmongFiles(inputs_, output.file))
        return "it is an input, and this would overwrite it";
    // Scripts make empty files to hold a name.
    if (fs::file_size(output.file, absent) == 0)
        return {};
    switch (formats::provenanceOf(output)) {
    case formats::Provenance::Ours:
        break;
    case formats::Provenance::Changed:
        return "it was changed after Waywright wrote it";
    case formats::Provenance::OtherKind:
        return "it exists, and is an output of another kind";
    case formats::Provenance::Unknown:
        return output.kind == OutputKind::Document ? "it exists" : "it exists, and is not known as an earlier output";
    }
    for (const auto& neighbour : mapsThatMention(output.file))
        if (std::string reason = reasonAmong(
                filesNeededBy(neighbour.second, inQuotes(neighbour.first.filename().string())), output.file);
            !reason.empty())
            return reason;
    return {};
}

std::vector<Objection> WriteGuard::objections(const Outputs& outputs) const {
    std::vector<Objection> found;
    for (const Output& output : outputs) {
        if (isForced_ || std::ranges::count(allowed_, realPath(output.file)) > 0)
            continue;
        // The user's consent overrides both objections, so the message gives both.
        std::string reason = objectToLocation(output.file);
        const std::string replacing = objectToReplacing(output);
        reason.append(reason.empty() || replacing.empty() ? "" : "; ").append(replacing);
        if (!reason.empty())
            found.push_back({output.file, reason});
    }
    return found;
}

Result<> WriteGuard::check(const Outputs& outputs) const {
    if (const std::vector<Objection> found = objections(outputs); !found.empty()) {
        Error error{found.front().file.string(), {}, found.front().reason};
        for (std::size_t index = 1; index < found.size(); ++index)
            error.cause += ".\n" + found[index].file.string() + ": " + found[index].reason;
        error.cause += found.size() > 1 ? ".\n--force writes them anyway" : ". --force writes it anyway";
        return error;
    }
    std::set<fs::path> taken;
    for (const Output& output : outputs) {
        if (!formats::isStream(output.file) && !taken.insert(realPath(output.file)).second)
            return Error{output.file.string(), {}, "two outputs would be written to this one file"};
        if (Result<> writable = formats::checkWritable(output.file); !writable)
            return writable;
    }
    return {};
}

Result<> WriteGuard::write(const Output& output, std::string bytes) const {
    if (Result<> checked = check({output}); !checked)
        return checked;
    return formats::writeMarked(output, std::move(bytes));
}

Result<OutputStream> WriteGuard::open(const Output& output) const {
    return formats::catchRefusal<OutputStream>(output.file, [&] {
        // The file is replaced and not truncated, so that its other hard links keep the old contents.
        if (!formats::isStream(output.file))
            formats::orThrow(write(output, {}));
        OutputStream stream;
        stream.path_ = output.file;
        stream.file_ = formats::openToAppend(output.file);
        return stream;
    });
}

void trustExports(const fs::path& mapFile, const Outputs& outputs) {
    for (const Output& output : outputs)
        formats::recordInLedger(output.file, trustTopic(mapFile), "trusted");
}

bool isTrustedExport(const fs::path& mapFile, const fs::path& file) {
    return formats::findInLedger(file, trustTopic(mapFile)).has_value();
}

} // namespace waywright
