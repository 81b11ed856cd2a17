#pragma once

#include <waywright/base/result.h>
#include <waywright/map/map.h>

#include <QString>

#include <filesystem>

class QDateTime;
class QWidget;

namespace waywright::editor {

QString fromPath(const std::filesystem::path& path);
std::filesystem::path toPath(const QString& text);

void showError(QWidget* parent, const QString& headline, const QString& detail);
/// Shows nothing if there are no notes.
void showNotes(QWidget* parent, const QString& headline, const std::vector<std::string>& notes);

enum class UnsavedChoice { Save, Discard, Cancel };
UnsavedChoice askAboutUnsaved(QWidget* parent, const QString& name);

bool askToOverwrite(QWidget* parent, const QString& name);

enum class RecoveryChoice { Restore, Discard, Later };
RecoveryChoice askAboutRecovered(QWidget* parent, const std::filesystem::path& origin, const QDateTime& writtenAt);

std::optional<Map> askForNewMap(QWidget* parent);

/// The range of the old grid's cells that is to be the new one.
std::optional<CellRange> askForResize(QWidget* parent, int width, int height);

enum class FilePurpose { Open, Save, Import };
/// Starts beside the file `near`, and for writing suggests its name.
std::optional<std::filesystem::path> askForFile(QWidget* parent, FilePurpose purpose,
                                                const std::filesystem::path& near);
std::optional<std::filesystem::path> askForRunFile(QWidget* parent, const std::filesystem::path& near);
std::optional<std::filesystem::path> askForStatisticsFile(QWidget* parent, const std::filesystem::path& near);

} // namespace waywright::editor
