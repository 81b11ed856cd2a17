#pragma once

#include <waywright/base/result.h>
#include <waywright/map/map.h>

#include <cstdio>
#include <filesystem>
#include <memory>

namespace waywright {

/// An output may replace an earlier one of its own kind.
enum class OutputKind {
    Document, ///< Someone's work, such as a saved map. It is never an earlier output.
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
    Navmesh,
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

/// Why a file is not to be written unless the user says so.
struct Objection {
    std::filesystem::path file;
    std::string reason; ///< A clause, such as "it was changed after Waywright wrote it".
};

/// An output that is written a piece at a time, for others to read as it grows.
class OutputStream {
public:
    Result<> append(std::string_view bytes);

private:
    friend class WriteGuard;

    std::filesystem::path path_;
    std::shared_ptr<std::FILE> file_;
};

/// Every file is written through one of these. It replaces nothing but an unchanged earlier output of the same kind,
/// and none that a map is made from, unless it is told to.
class WriteGuard {
public:
    /// Where a map's saved exports may go without the user's word.
    enum class Reach { Folder, Project };

    /// Lifts every objection, as --force does.
    WriteGuard& force(bool isForced = true);
    /// Lifts them for one file: the user has agreed, or it was read in order to be changed.
    WriteGuard& allow(const std::filesystem::path& file);
    /// Keeps a file that the command reads.
    WriteGuard& spare(const std::filesystem::path& input);
    /// Keeps a map's sources, the files that they link to, and its backgrounds.
    WriteGuard& spare(const Map& map);
    /// For outputs that this map names, and the user has not. They must be in reach, or trusted by trustExports().
    WriteGuard& confineTo(const std::filesystem::path& mapFile, Reach reach);

    std::vector<Objection> objections(const Outputs& outputs) const;
    /// Refuses what write() would refuse. Call it with all of a command's outputs before any long work.
    Result<> check(const Outputs& outputs) const;
    /// Writes the file atomically, and marks it as an output of its kind.
    Result<> write(const Output& output, std::string bytes) const;
    /// Empties the file, for a kind that is known by how it begins.
    Result<OutputStream> open(const Output& output) const;

private:
    /// Each returns a reason, or nothing.
    std::string againstPlace(const std::filesystem::path& file) const;
    std::string againstReplacing(const Output& output) const;
    /// The maps beside the file and beside the inputs that mention its name.
    std::vector<std::pair<std::filesystem::path, Map>> neighboursOf(const std::filesystem::path& file) const;

    bool isForced_ = false;
    std::vector<std::filesystem::path> allowed_;
    std::vector<std::filesystem::path> inputs_;
    std::vector<Objection> needed_;
    std::optional<std::pair<std::filesystem::path, Reach>> confinement_;
};

/// Remembers, for this user, that the map may export to these files wherever they are.
void trustExports(const std::filesystem::path& mapFile, const Outputs& outputs);
bool isTrustedExport(const std::filesystem::path& mapFile, const std::filesystem::path& file);

} // namespace waywright
