#pragma once

#include "document/document.h"

#include <QFrame>
#include <QTimer>

#include <filesystem>
#include <optional>

class QLabel;
class QPushButton;

namespace waywright::editor {

/// Detects changes to a file's content. It polls, because QFileSystemWatcher misses network drives and loses files that
/// are replaced by renaming.
class WatchedFile {
public:
    enum class State { Same, Changed, Gone };

    explicit WatchedFile(std::filesystem::path path);

    const std::filesystem::path& path() const { return path_; }
    /// Compares the file with its first content. The file is read only if its time or size has changed.
    State poll();

private:
    std::filesystem::path path_;
    std::optional<std::pair<std::filesystem::file_time_type, std::uintmax_t>> stamp_;
    std::optional<std::size_t> hash_;
    std::optional<std::size_t> firstHash_;
};

/// Runs one of the window's commands, by its id.
using RunCommand = std::function<void(const char*)>;

/// A bar above a map that appears when another program changes its file or its source, or when autosave fails.
class DiskNotice : public QFrame {
public:
    DiskNotice(Document& document, RunCommand runCommand);

    /// Whether saving would overwrite what another program has written.
    bool fileHasChanged();
    /// Accepts the file's current content as the baseline for later changes.
    void acceptFile();
    void acceptSources();
    void showAutosave(const Result<>& outcome);

private:
    void followSources();
    void refresh();
    void present(const QString& text, const QString& acceptText = {}, const char* command = nullptr,
                 const QString& dismissText = {}, std::function<void()> onDismiss = {});

    Document& document_;
    std::optional<WatchedFile> file_;
    std::vector<WatchedFile> sources_;
    std::string autosaveError_;
    const char* command_ = nullptr;
    std::function<void()> onDismiss_;
    QLabel* text_;
    QPushButton* accept_;
    QPushButton* dismiss_;
    QTimer ticker_;
    Subscription onChange_;
};

} // namespace waywright::editor
