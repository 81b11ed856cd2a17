#include "shell/disk_notice.h"

#include "panels/panel.h"
#include "shell/dialogs.h"

#include <waywright/formats/files.h>

#include <QtWidgets>

namespace waywright::editor {

using FileState = WatchedFile::State;

/// A limit on linked files, since each is polled twice a second.
constexpr std::size_t maxWatchedFiles = 200;

WatchedFile::WatchedFile(std::filesystem::path path) : path_(std::move(path)) {
    poll();
    firstHash_ = hash_;
}

WatchedFile::State WatchedFile::poll() {
    std::error_code absent;
    const std::pair stamp{last_write_time(path_, absent), file_size(path_, absent)};
    if (absent) {
        stamp_.reset();
        hash_.reset();
    } else if (std::exchange(stamp_, stamp) != stamp) {
        if (const Result<std::string> bytes = readBinaryFile(path_))
            hash_ = std::hash<std::string>{}(*bytes);
    }
    if (hash_ == firstHash_)
        return State::Same;
    return hash_ ? State::Changed : State::Gone;
}

DiskNotice::DiskNotice(Document& document, RunCommand runCommand)
    : document_(document), text_(plainLabel("diskNotice")),
      accept_(makeButton("diskOffer", {}, [this, run = std::move(runCommand)] { run(command_); })),
      dismiss_(makeButton("diskRefusal", {}, [this] { std::exchange(onDismiss_, {})(); })) {
    setProperty("role", "notice");
    text_->setWordWrap(true);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 6, 4);
    row->addWidget(text_, 1);
    addWidgets(*row, {accept_, dismiss_});
    onChange_ = document.changed.subscribe([this](Change change) {
        if (change == Change::History)
            followSources();
    });
    ticker_.callOnTimeout([this] { refresh(); });
    ticker_.start(500);
    followSources();
    acceptFile();
}

bool DiskNotice::fileHasChanged() {
    return file_ && file_->poll() == FileState::Changed;
}

void DiskNotice::acceptFile() {
    file_ = document_.canReload() ? std::optional(WatchedFile(document_.file())) : std::nullopt;
    refresh();
}

void DiskNotice::acceptSources() {
    sources_.clear();
    followSources();
    refresh();
}

void DiskNotice::showAutosave(const Result<>& outcome) {
    autosaveError_ = outcome ? "" : outcome.error().message();
    refresh();
}

void DiskNotice::followSources() {
    static const QList<QByteArray> imageFormats = QImageReader::supportedImageFormats();
    std::vector<WatchedFile> watched;
    const auto watch = [&](const std::filesystem::path& file) {
        const auto known = std::ranges::find(sources_, file, &WatchedFile::path);
        watched.push_back(known == sources_.end() ? WatchedFile(file) : *known);
    };
    for (const Source& source : document_.map().sources) {
        watch(source.file);
        // Tilesets and linked maps also decide what is solid, so they are watched. Images are not.
        for (const std::filesystem::path file : source.linked)
            if (watched.size() < maxWatchedFiles &&
                !imageFormats.contains(QByteArray::fromStdString(extensionOf(file)).mid(1)))
                watch(file);
    }
    sources_ = std::move(watched);
}

void DiskNotice::refresh() {
    const auto nameOf = [](const WatchedFile& file) { return fromPath(file.path().filename()); };
    if (const FileState state = file_ ? file_->poll() : FileState::Same; state != FileState::Same) {
        // The open map may be the only copy left, so closing it must ask to save.
        if (!document_.modified() && state == FileState::Gone)
            document_.markUnsaved();
        const auto keepMine = [this] {
            acceptFile();
            document_.markUnsaved();
        };
        if (state == FileState::Gone)
            return present(nameOf(*file_) + " is no longer on disk.", "Save", "save", "Not Now", keepMine);
        return present(nameOf(*file_) + " has changed on disk.", "Reload", "reload", "Keep Mine", keepMine);
    }
    if (!autosaveError_.empty())
        return present("Unsaved work is not safe from a crash, as autosave failed: " + toQt(autosaveError_));
    for (WatchedFile& source : sources_)
        if (source.poll() == FileState::Changed)
            return present("The source " + nameOf(source) + " has changed.", "Import Again", "import-again", "Not Now",
                           [this] { acceptSources(); });
    hide();
}

void DiskNotice::present(const QString& text, const QString& acceptText, const char* command,
                         const QString& dismissText, std::function<void()> onDismiss) {
    command_ = command;
    onDismiss_ = std::move(onDismiss);
    text_->setText(text);
    accept_->setText(acceptText);
    accept_->setVisible(!acceptText.isEmpty());
    dismiss_->setText(dismissText);
    dismiss_->setVisible(!dismissText.isEmpty());
    show();
}

} // namespace waywright::editor
