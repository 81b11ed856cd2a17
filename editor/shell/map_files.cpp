#include "shell/map_files.h"

#include "panels/panel.h"
#include "shell/dialogs.h"
#include "shell/main_window.h"

#include <waywright/formats/files.h>
#include <waywright/formats/import.h>
#include <waywright/formats/map_file.h>
#include <waywright/report/run_report.h>

#include <QFile>

namespace waywright::editor {
namespace {

bool askToOverwrite(QWidget* parent, const QString& name) {
    return showMessage(parent, QMessageBox::Warning,
                       name + " has changed on disk since it was opened. Saving loses those changes.",
                       QMessageBox::Save | QMessageBox::Cancel,
                       {{QMessageBox::Cancel, "Cancel"}, {QMessageBox::Save, "&Overwrite"}}) == QMessageBox::Save;
}

/// Returns QMessageBox::Open to restore the work, Discard to delete it, or Cancel to ask again later.
int askAboutRecovered(QWidget* parent, const std::filesystem::path& origin, const QDateTime& writtenAt) {
    return showMessage(
        parent, QMessageBox::Question,
        "Waywright stopped with unsaved changes to " +
            (origin.empty() ? "an untitled map" : fromPath(origin.filename())) + ", last kept on " +
            writtenAt.toString("d MMMM 'at' HH:mm") + ".\n\nRestoring them changes no file until you save.",
        QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel,
        {{QMessageBox::Open, "&Restore"}, {QMessageBox::Discard, "&Discard"}, {QMessageBox::Cancel, "Ask &Later"}},
        "Unsaved Work");
}

} // namespace

Result<Map> loadExample(const Example& example) {
    QFile file(QString(":/maps/%1.wwmap").arg(example.id));
    Result<LoadedMap> loaded = parseMap(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "");
    return loaded ? Result(std::move(loaded->map)) : loaded.error();
}

MapFiles::MapFiles(MainWindow& window) : window_(window), tasks_(window), exchange_(window, tasks_) {}

QStringList MapFiles::recent() const {
    return window_.settings().value("files/recent").toStringList();
}

void MapFiles::remember(const std::filesystem::path& file) {
    constexpr int maxRecentFiles = 10;
    QStringList files = QStringList{QFileInfo(fromPath(file)).absoluteFilePath()} + recent();
    files.removeDuplicates();
    files.removeIf([](const QString& each) { return !QFileInfo::exists(each); });
    window_.settings().setValue("files/recent", files.mid(0, maxRecentFiles));
}

void MapFiles::openExample(const Example& example) {
    // The name has no extension, so that Save asks where to put the map.
    if (Result<Map> map = loadExample(example))
        window_.addDocument(Document(*std::move(map), example.id));
    else
        showError(&window_, "The example could not be opened.", map.error());
}

std::filesystem::path MapFiles::currentFile() const {
    return window_.hasPage() ? window_.page().open().document().file() : std::filesystem::path();
}

MapPage* MapFiles::pageOf(const std::filesystem::path& file) const {
    for (MapPage* page : window_.pages())
        if (std::error_code ignored; std::filesystem::equivalent(page->open().document().file(), file, ignored))
            return page;
    return nullptr;
}

void MapFiles::newMap() {
    if (auto map = askForNewMap(&window_))
        window_.addDocument(Document(std::move(*map)));
}

void MapFiles::openMap() {
    const auto file = askForFile(&window_, FilePurpose::Open, currentFile());
    if (!file)
        return;
    // A text grid has no import options, so it opens directly.
    if (!isImportable(*file) || extensionOf(*file) == ".txt" || pageOf(*file))
        open(*file);
    else if (exchange_.import(*file))
        remember(*file);
}

void MapFiles::open(const std::filesystem::path& file) {
    if (extensionOf(file) == recordingExtension)
        return openRun(file);
    if (const MapPage* page = pageOf(file))
        return window_.showPage(*page);
    auto finished = tasks_.run("Opening " + fromPath(file.filename()), [file] { return loadMap(file); });
    if (!finished)
        return;
    Result<LoadedMap>& loaded = *finished;
    remember(file);
    if (!loaded)
        return showError(&window_, "The map could not be opened.", loaded.error());
    // If the import had to guess, show the import dialog, where the guesses can be checked against the art.
    if (isImportable(file) && !openGuesses(loaded->map).empty()) {
        exchange_.import(file);
        return;
    }
    window_.addDocument(Document(std::move(loaded->map), file));
    showNotes(&window_, "The map was opened, with these warnings:", loaded->warnings);
}

void MapFiles::reload() {
    MapPage& page = window_.page();
    page.tools().cancel();
    auto loaded = tasks_.run("Reloading " + page.title(), [file = currentFile()] { return loadMap(file); });
    if (!loaded)
        return;
    const Result<> reloaded = *loaded ? page.open().document().reload((*loaded)->map) : loaded->error();
    if (!reloaded)
        return showError(&window_, "The map was not reloaded.", reloaded.error());
    page.disk().acceptFile();
    window_.showStatus("Reloaded. Undo brings back the map as it was here.");
    showNotes(&window_, "The map was reloaded, with these warnings:", (*loaded)->warnings);
}

void MapFiles::offerRecovered() {
    for (const std::shared_ptr<RecoveryFile>& recoveryFile : RecoveryFile::abandonedIn(window_.recoveryFolder())) {
        const int choice = askAboutRecovered(&window_, recoveryFile->origin(), recoveryFile->writtenAt());
        if (choice == QMessageBox::Open)
            restore(recoveryFile);
        else if (choice == QMessageBox::Discard)
            recoveryFile->remove();
    }
}

void MapFiles::restore(const std::shared_ptr<RecoveryFile>& recoveryFile) {
    const std::filesystem::path origin = recoveryFile->origin();
    auto loaded =
        tasks_.run("Restoring", [recoveryFile, origin] { return std::pair(recoveryFile->read(), loadMap(origin)); });
    if (!loaded)
        return;
    const auto& [unsaved, saved] = *loaded;
    if (!unsaved)
        return showError(&window_, "The work could not be restored.", unsaved.error());
    // Two tabs may not share a file, or each would overwrite the other.
    const std::filesystem::path file = pageOf(origin) ? origin.stem().concat(" (restored)") : origin;
    // One undo leads back to the saved map.
    Document document(saved ? saved->map : unsaved->map, file);
    if (!saved || !document.edit("Restore Unsaved Work", unsaved->map)) {
        document = Document(unsaved->map, file);
        document.markUnsaved();
    }
    window_.addDocument(std::move(document), recoveryFile);
}

bool MapFiles::save() {
    return window_.page().open().document().canSaveInPlace() ? saveTo(currentFile()) : saveAs();
}

bool MapFiles::saveAs() {
    const auto file = askForFile(&window_, FilePurpose::Save, currentFile());
    return file && saveTo(*file);
}

bool MapFiles::saveTo(const std::filesystem::path& file) {
    MapPage& page = window_.page();
    page.tools().cancel();
    if (const MapPage* other = pageOf(file); other && other != &page) {
        showMessage(&window_, QMessageBox::Warning,
                    "The map was not saved.\n\n" + fromPath(file) + " is open in another tab. Close that first.");
        return false;
    }
    const std::filesystem::path earlier = currentFile();
    const bool isOwn = file == earlier || pageOf(file) == &page;
    if (isOwn && page.disk().fileHasChanged() && !askToOverwrite(&window_, page.title()))
        return false;
    // Maps are saved only as .wwmap. Document::saveAs() reports any other extension.
    if (WriteGuard guard = window_.writeGuard();
        !isOwn && extensionOf(file) == ".wwmap" && askToWrite(&window_, guard, {{file}}) != Permission::Given)
        return false;
    const auto text = tasks_.run("Saving " + fromPath(file.filename()),
                                 [map = page.open().map(), file] { return mapText(map, file); });
    if (!text)
        return false;
    const Result<> saved = page.open().document().saveAs(file, *text);
    if (saved) {
        page.disk().acceptFile();
        remember(file);
        window_.showStatus("Saved " + fromPath(file));
        exchange_.copyExportTrust(earlier);
        exchange_.exportOnSave();
    } else {
        showError(&window_, "The map was not saved.", saved.error());
    }
    return static_cast<bool>(saved);
}

void MapFiles::writeFromRun(const Output& output,
                            Result<> (*write)(const Timeline&, const std::filesystem::path&, const WriteGuard&)) {
    WriteGuard guard = window_.writeGuard();
    if (askToWrite(&window_, guard, {output}) != Permission::Given)
        return;
    window_.page().open().playback().ask([this, file = output.file, write, guard](const Timeline* run) -> Task {
        return [this, file, saved = run ? write(*run, file, guard) : Error{.cause = "there is no run"}] {
            if (saved)
                window_.showStatus("Saved " + fromPath(file));
            else
                showError(&window_, "The file was not saved.", saved.error());
        };
    });
}

void MapFiles::exportStatistics() {
    if (const auto file = askForStatisticsFile(&window_, currentFile()))
        writeFromRun({*file, OutputKind::Statistics},
                     [](const Timeline& run, const std::filesystem::path& path, const WriteGuard& guard) {
                         return saveRunStatistics(run.crowd(), path, guard);
                     });
}

void MapFiles::saveRun() {
    if (const auto file = askForRunFile(&window_, currentFile()))
        writeFromRun({*file, OutputKind::Run},
                     [](const Timeline& run, const std::filesystem::path& path, const WriteGuard& guard) {
                         return saveRecording(run.recording(), path, guard);
                     });
}

void MapFiles::openRun(const std::filesystem::path& file) {
    auto finished = tasks_.run("Opening " + fromPath(file.filename()), [file] { return loadRecording(file); });
    if (!finished)
        return;
    Result<LoadedRecording>& loaded = *finished;
    remember(file);
    if (!loaded)
        return showError(&window_, "The run could not be opened.", loaded.error());
    Map map = loaded->recording.lastMap();
    // The command line may have overridden the map's settings, and the panel must show those that the run has.
    if (map.crowd == loaded->recording.map.crowd && CrowdSettings::savedIn(map) != loaded->recording.settings)
        loaded->recording.settings.saveIn(map);
    // The name has no extension, so that Save asks where to put the map.
    window_.addDocument(
        Document(std::move(map), std::filesystem::path(file).replace_filename(file.stem().string() + " (run)")));
    window_.page().open().playback().replay(std::move(loaded->recording));
    showNotes(&window_, "The run was opened, with these warnings:", loaded->warnings);
}

void MapFiles::importMap() {
    if (const auto file = askForFile(&window_, FilePurpose::Import, currentFile()); file && exchange_.import(*file))
        remember(*file);
}

bool MapFiles::mayClose(MapPage& page) {
    page.tools().cancel();
    if (!page.open().document().modified())
        return true;
    window_.showPage(page);
    const int choice = showMessage(&window_, QMessageBox::Question, "Save the changes to " + page.title() + "?",
                                   QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return choice == QMessageBox::Discard || (choice == QMessageBox::Save && save());
}

} // namespace waywright::editor
