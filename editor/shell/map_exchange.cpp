#include "shell/map_exchange.h"

#include "edits/basics.h"
#include "shell/dialogs.h"
#include "shell/docks.h"
#include "shell/main_window.h"
#include "shell/map_page.h"

namespace waywright::editor {
namespace {

QString fileNameOf(const std::string& file) {
    return fromPath(std::filesystem::path(file).filename());
}

QString countLosses(std::size_t count) {
    return count == 1 ? "1 loss" : QString("%1 losses").arg(count);
}

} // namespace

OpenMap& MapExchange::open() const {
    return window_.page().open();
}

std::optional<Map> MapExchange::preview(const Source& source, const Map* into) {
    const auto file = tasks_.run("Reading " + fileNameOf(source.file),
                                 [source, terrains = into ? into->terrains : builtInTerrains()] {
                                     return ImportedFile::read(source, terrains, true);
                                 });
    if (file && !*file)
        showError(&window_, "The file could not be imported.", file->error());
    return file && *file ? askHowToImport(&window_, source, **file, into) : std::nullopt;
}

bool MapExchange::import(const std::filesystem::path& file) {
    const auto map = preview({file.string()}, nullptr);
    if (map)
        window_.addDocument(Document(*map, file));
    return map.has_value();
}

void MapExchange::edit(const std::string& name, Map map) {
    window_.page().tools().cancel();
    if (const Result<> done = open().document().edit(name, std::move(map)); !done)
        showError(&window_, "The map was not changed.", done.error());
}

void MapExchange::importEdit(const std::string& name, Map map) {
    edit(name, std::move(map));
    window_.page().disk().acceptSources();
}

void MapExchange::importInto(const Source& source) {
    const Map map = open().map();
    if (const auto changed = preview(source, &map))
        importEdit("Import", *changed);
}

void MapExchange::importIntoMap() {
    const auto file = askForFile(&window_, FilePurpose::Import, open().document().file());
    if (!file)
        return;
    Source source;
    for (const Source& known : open().map().sources)
        if (isSameSource(known.file, *file))
            source = known;
    source.file = file->string();
    importInto(source);
}

void MapExchange::changeMapping() {
    const SharedList<Source> sources = open().map().sources;
    importInto(sources[sources.size() > 1 && sources[0].height ? 1 : 0]);
}

void MapExchange::importAgain() {
    const auto merge = [&](MergeMode mode) -> std::optional<ImportedMap> {
        const auto done =
            tasks_.run("Importing", [map = open().map(), mode] { return waywright::importAgain(map, mode); });
        if (done && !*done)
            showError(&window_, "The map was not imported again.", done->error());
        return done && *done ? std::optional(**done) : std::nullopt;
    };
    std::optional<ImportedMap> imported = merge(MergeMode::KeepEdits);
    const bool isAsked = imported && !imported->conflicts.empty();
    if (isAsked)
        if (const auto mode = askAboutConflicts(&window_, *imported); mode != MergeMode::KeepEdits)
            imported = mode ? merge(*mode) : std::nullopt;
    if (!imported)
        return;
    const bool isSame = imported->map == open().map();
    const bool hasNewGuesses =
        !isSame && !openGuesses(imported->map).empty() && openGuesses(imported->map) != openGuesses(open().map());
    importEdit("Import Again", imported->map);
    window_.showStatus(isSame          ? "The source has not changed"
                       : hasNewGuesses ? "Imported again, with new guesses to check"
                                       : "Imported again");
    if (hasNewGuesses)
        window_.docks().reveal("problems");
    if (!isAsked)
        showNotes(&window_, "The map was imported again, with these warnings:", imported->warnings);
}

Outputs MapExchange::outputsOf(const ExportTarget& target) const {
    const Result<Outputs> outputs = exportOutputs(open().map(), target);
    return outputs ? *outputs : Outputs();
}

std::optional<Result<ExportReport>> MapExchange::write(const ExportTarget& target, const WriteGuard& guard) {
    const auto job = [map = open().map(), target, guard](Progress& progress) {
        return waywright::exportMap(map, target, &progress, guard);
    };
    auto report = tasks_.runStoppable("Exporting " + fileNameOf(target.file), job);
    if (!report)
        window_.showStatus("Cancelled: " + fileNameOf(target.file) + " was not written");
    else if (!*report)
        showError(&window_, "The map was not exported.", report->error());
    return report;
}

void MapExchange::showLosses(const ExportTarget& target, const ExportReport& report) {
    open().onExportWritten(target, report);
    window_.docks().reveal("export");
}

void MapExchange::exportMap() {
    Map map = open().map();
    const ExportChoice choice = askWhatToExport(&window_, map, open().document().file());
    map.exports = choice.kept;
    WriteGuard guard = window_.writeGuard();
    const bool mayWrite = choice.wanted && askToWrite(&window_, guard, outputsOf(*choice.wanted)) == Permission::Given;
    const auto written = choice.wanted && mayWrite ? write(*choice.wanted, guard) : std::nullopt;
    const ExportReport* report = written && *written ? &**written : nullptr;
    if (choice.wanted && report) {
        rememberExport(map, *choice.wanted);
        trustExports(open().document().file(), outputsOf(*choice.wanted));
    }
    if (map.exports != open().map().exports)
        edit("Export Settings", map);
    if (!choice.wanted || !report)
        return;
    const ExportTarget& target = *choice.wanted;
    if (report->losses.empty()) {
        if (const auto format = findExportFormat(target); format && (*format)->hasPolygons)
            open().onExportWritten(target, *report);
        window_.showStatus("Exported " + toQt(target.file));
        return showNotes(&window_, "The map was exported. Of this format:", report->notes);
    }
    showLosses(target, *report);
    const QString losses = countLosses(report->losses.size());
    window_.showStatus("Exported " + toQt(target.file) + ", with " + losses);
    std::vector<std::string> notes{
        "The Export panel lists where it will not route as the map does. Click a line to go there."};
    notes.insert(notes.end(), report->notes.begin(), report->notes.end());
    showNotes(&window_, "The map was exported, with " + losses + ".", notes);
}

std::vector<std::pair<ExportTarget, WriteGuard>> MapExchange::permittedExports(bool onSaveOnly) {
    const std::filesystem::path file = open().document().file();
    std::vector<std::pair<ExportTarget, WriteGuard>> permitted;
    for (const ExportTarget& target : SharedList(open().map().exports)) {
        if (onSaveOnly && !target.onSave)
            continue;
        WriteGuard guard = window_.writeGuard();
        guard.confineTo(file, onSaveOnly ? WriteGuard::ExportScope::Folder : WriteGuard::ExportScope::Project);
        const Outputs outputs = outputsOf(target);
        const bool isInQuestion = !guard.objections(outputs).empty();
        const Permission permission = askToWrite(&window_, guard, outputs, true);
        if (permission == Permission::Cancel)
            return {};
        if (permission == Permission::Skip)
            continue;
        if (isInQuestion)
            trustExports(file, outputs);
        permitted.emplace_back(target, guard);
    }
    return permitted;
}

void MapExchange::copyExportTrust(const std::filesystem::path& earlierFile) {
    for (const ExportTarget& target : open().map().exports)
        for (const Output& output : outputsOf(target))
            if (isTrustedExport(earlierFile, output.file))
                trustExports(open().document().file(), {output});
}

void MapExchange::writeSaved(bool onSaveOnly) {
    QStringList written;
    bool hasLosses = false;
    for (const auto& [target, guard] : permittedExports(onSaveOnly)) {
        const auto report = write(target, guard);
        // Cancelling also skips the remaining exports.
        if (!report)
            return;
        if (!*report)
            continue;
        const std::size_t losses = (*report)->losses.size();
        written << fileNameOf(target.file) + (losses > 0 ? " (" + countLosses(losses) + ")" : "");
        if (losses > 0 && !std::exchange(hasLosses, true))
            showLosses(target, **report);
    }
    if (!written.empty())
        window_.showStatus((onSaveOnly ? "Saved, and exported " : "Exported ") + written.join(", "));
}

void MapExchange::exportAgain() {
    if (open().map().exports.empty())
        return exportMap();
    writeSaved(false);
}

} // namespace waywright::editor
