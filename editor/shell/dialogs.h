#pragma once

#include <waywright/base/result.h>
#include <waywright/formats/import.h>
#include <waywright/formats/write_guard.h>
#include <waywright/map/map.h>

#include <QDialogButtonBox>
#include <QMessageBox>

#include <filesystem>

namespace waywright::editor {

QString fromPath(const std::filesystem::path& path);
std::filesystem::path toPath(const QString& text);

/// Makes the buttons that accept and reject a dialog.
QDialogButtonBox* makeDialogButtons(QDialog& dialog, QDialogButtonBox::StandardButtons buttons);

/// Shows a plain-text message box and returns the pressed button. `labels` renames buttons; its first is the default.
int showMessage(QWidget* parent, QMessageBox::Icon icon, const QString& text,
                QMessageBox::StandardButtons buttons = QMessageBox::Ok,
                const std::vector<std::pair<QMessageBox::StandardButton, QString>>& labels = {},
                const QString& title = "Waywright");
void showError(QWidget* parent, const QString& headline, const Error& error);
/// Shows a list of notes in a message box, or does nothing if the list is empty.
void showNotes(QWidget* parent, const QString& headline, const std::vector<std::string>& notes);

std::optional<Map> askForNewMap(QWidget* parent);

/// Asks for a new size and an anchor. Returns the new grid as a range in the old grid's cell coordinates.
std::optional<CellRange> askForResize(QWidget* parent, int width, int height);

enum class FilePurpose { Open, Save, Import };
/// Opens a file dialog in the folder of `nearFile`. When saving, it suggests that file's name.
std::optional<std::filesystem::path> askForFile(QWidget* parent, FilePurpose purpose,
                                                const std::filesystem::path& nearFile);
std::optional<std::filesystem::path> askForRunFile(QWidget* parent, const std::filesystem::path& nearFile);
std::optional<std::filesystem::path> askForStatisticsFile(QWidget* parent, const std::filesystem::path& nearFile);

enum class Permission { Given, Skip, Cancel };

/// Asks the user about the guard's objections, and lifts them on agreement. `maySkip` adds a Skip button for a batch.
Permission askToWrite(QWidget* parent, WriteGuard& guard, const Outputs& outputs, bool maySkip = false);

/// Previews an import and lets the user choose how to read the file. `file` must have been read with `source`. Returns
/// the new map, or an updated copy of `into`, or nothing if the user cancels.
std::optional<Map> askHowToImport(QWidget* parent, const Source& source, const ImportedFile& file, const Map* into);

/// Lists the conflicts of a re-import, and asks which side wins. Returns nothing if the user cancels.
std::optional<MergeMode> askAboutConflicts(QWidget* parent, const ImportedMap& imported);

struct ExportChoice {
    SharedList<ExportTarget> kept;      ///< The map's saved exports, without those that the user removed.
    std::optional<ExportTarget> wanted; ///< The export to write. Empty if the dialog was cancelled.
};

ExportChoice askWhatToExport(QWidget* parent, const Map& map, const std::filesystem::path& mapFile);

} // namespace waywright::editor
