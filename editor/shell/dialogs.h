#pragma once

#include <waywright/base/result.h>
#include <waywright/map/map.h>

#include <QMessageBox>

#include <filesystem>

class QDateTime;

namespace waywright::editor {

QString fromPath(const std::filesystem::path& path);
std::filesystem::path toPath(const QString& text);

/// Shows a plain-text message box and returns the pressed button. `labels` renames buttons; its first is the default.
int showMessage(QWidget* parent, QMessageBox::Icon icon, const QString& text,
                QMessageBox::StandardButtons buttons = QMessageBox::Ok,
                const std::vector<std::pair<QMessageBox::StandardButton, QString>>& labels = {},
                const QString& title = "Waywright");
void showError(QWidget* parent, const QString& headline, const QString& detail);
/// Shows a list of notes in a message box, or does nothing if the list is empty.
void showNotes(QWidget* parent, const QString& headline, const std::vector<std::string>& notes);

enum class UnsavedChoice { Save, Discard, Cancel };
UnsavedChoice askAboutUnsaved(QWidget* parent, const QString& name);

bool askToOverwrite(QWidget* parent, const QString& name);

enum class RecoveryChoice { Restore, Discard, Later };
RecoveryChoice askAboutRecovered(QWidget* parent, const std::filesystem::path& origin, const QDateTime& writtenAt);

std::optional<Map> askForNewMap(QWidget* parent);

/// Asks for a new size and an anchor. Returns the new grid as a range in the old grid's cell coordinates.
std::optional<CellRange> askForResize(QWidget* parent, int width, int height);

enum class FilePurpose { Open, Save, Import };
/// Opens a file dialog in the folder of `nearFile`. When saving, it suggests that file's name.
std::optional<std::filesystem::path> askForFile(QWidget* parent, FilePurpose purpose,
                                                const std::filesystem::path& nearFile);
std::optional<std::filesystem::path> askForRunFile(QWidget* parent, const std::filesystem::path& nearFile);
std::optional<std::filesystem::path> askForStatisticsFile(QWidget* parent, const std::filesystem::path& nearFile);

} // namespace waywright::editor
