#pragma once

#include <waywright/base/result.h>
#include <waywright/map/map.h>

#include <cstdio>
#include <filesystem>
#include <memory>

namespace waywright {

/// What an output file holds. An output may replace only an earlier output of the same kind.
enum class OutputKind {
    Document, ///< The user's own work, such as a saved map. It never counts as an earlier output.
    Map,
    Object,
    Grid,
    Tiled,
    Tileset,
    Runtime,
    Detour,
    DetourSidecar,
    Godot,
    Model,
    Navmesh, ///< The JSON export.
    Picture,
    Run,
    Trace,
    Statistics,
    TestReport,
};

struct Output {
    std::filesystem::path file;
    OutputKind kind = OutputKind::Document;
};
using Outputs = std::vector<Output>;

/// A reason not to write a file without the user's consent.
struct Objection {
    std::filesystem::path file;
    std::string reason; ///< A clause, such as "it was changed after Waywright wrote it".
};

/// An output that is flushed after each piece, so that other programs can read it as it grows.
class OutputStream {
public:
    Result<> append(std::string_view bytes);

private:
    friend class WriteGuard;

    std::filesystem::path path_;
    std::shared_ptr<std::FILE> file_;
};

/// Protects the user's files from being overwritten. Every file is written through a guard. Unless it is forced, it
/// replaces only an unchanged earlier output of the same kind, and never a file that a map is made from.
class WriteGuard {
public:
    /// Where a map's saved exports may be written without asking the user.
    enum class ExportScope { Folder, Project };

    /// Overrides every objection, as --force does.
    WriteGuard& force(bool isForced = true);
    /// Overrides the objections to one file, because the user has agreed or the command's job is to change it.
    WriteGuard& allow(const std::filesystem::path& file);
    /// Protects a file that the command reads.
    WriteGuard& protect(const std::filesystem::path& input);
    /// Protects a map's sources, the files that they link to, and its backgrounds.
    WriteGuard& protect(const Map& map);
    /// Limits outputs to the map's folder or project, or to those that trustExports() has recorded. Use it when the map
    /// names the outputs, since a map from someone else could name any path.
    WriteGuard& confineTo(const std::filesystem::path& mapFile, ExportScope scope);

    std::vector<Objection> objections(const Outputs& outputs) const;
    /// Fails if write() would refuse an output. Call it with all of a command's outputs before any long work.
    Result<> check(const Outputs& outputs) const;
    /// Writes the file atomically, and marks it as an output of its kind.
    Result<> write(const Output& output, std::string bytes) const;
    /// Empties the file and opens it for appending. The kind must be one that is recognised by its first bytes.
    Result<OutputStream> open(const Output& output) const;

private:
    /// These two return the reason for an objection, or an empty string.
    std::string objectToLocation(const std::filesystem::path& file) const;
    std::string objectToReplacing(const Output& output) const;
    /// Loads the maps that mention the file's name, from its folder and from the folders of the inputs.
    std::vector<std::pair<std::filesystem::path, Map>> mapsThatMention(const std::filesystem::path& file) const;

    bool isForced_ = false;
    std::vector<std::filesystem::path> allowed_;
    std::vector<std::filesystem::path> inputs_;
    std::vector<Objection> needed_;
    std::optional<std::pair<std::filesystem::path, ExportScope>> confinement_;
};

/// Remembers, for this user, that the map may export to these files wherever they are.
void trustExports(const std::filesystem::path& mapFile, const Outputs& outputs);
bool isTrustedExport(const std::filesystem::path& mapFile, const std::filesystem::path& file);

} // namespace waywright
