#include "shell/dialogs.h"

#include "panels/panel.h"

#include <waywright/formats/import.h>
#include <waywright/formats/map_file.h>
#include <waywright/map/limits.h>
#include <waywright/map/structure.h>

#include <QtWidgets>

namespace waywright::editor {
namespace {

QString patternsOf(const FileFormat& format) {
    QStringList patterns;
    for (const std::string& extension : format.extensions)
        patterns << "*" + toQt(extension);
    return patterns.join(' ');
}

bool serves(const FileFormat& format, FilePurpose purpose) {
    if (purpose == FilePurpose::Open)
        return format.read;
    return purpose == FilePurpose::Save ? format.lossless : isImportable("map" + format.extensions.front());
}

std::optional<std::filesystem::path> fileChosenIn(QFileDialog& dialog) {
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    return toPath(dialog.selectedFiles().front());
}

/// Runs a save dialog. `suffixes` holds the default suffix of each filter.
std::optional<std::filesystem::path> askWhereToSave(QFileDialog& dialog, const QStringList& filters,
                                                    const QStringList& suffixes, const QString& stem) {
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    // askToWrite() confirms overwrites later, with more detail.
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(suffixes.front());
    dialog.selectFile(stem + suffixes.front());
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&](const QString& filter) { dialog.setDefaultSuffix(suffixes.value(filters.indexOf(filter))); });
    return fileChosenIn(dialog);
}

/// Asks for a width and a height in cells. The dialog takes ownership of `anchors`, which may be null.
std::optional<QSize> askForGridSize(QWidget* parent, const QString& title, QSize size, QWidget* anchors) {
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    auto* form = new QFormLayout(&dialog);
    const auto addSide = [&](const QString& label, int cells) {
        auto* box = new QSpinBox;
        box->setRange(1, limits::gridSide);
        box->setValue(cells);
        box->setSuffix(" cells");
        form->addRow(label, box);
        return box;
    };
    QSpinBox* width = addSide("Width", size.width());
    QSpinBox* height = addSide("Height", size.height());
    if (anchors)
        form->addRow("Keep", anchors);
    form->addRow(makeDialogButtons(dialog, QDialogButtonBox::Ok | QDialogButtonBox::Cancel));
    width->selectAll();
    while (dialog.exec() == QDialog::Accepted) {
        const Result<> allowed = checkGridSize(width->value(), height->value());
        if (allowed)
            return QSize(width->value(), height->value());
        showError(parent, "The map cannot be that large.", allowed.error());
    }
    return std::nullopt;
}

} // namespace

QString fromPath(const std::filesystem::path& path) {
    return QFile::decodeName(path.string().c_str());
}

std::filesystem::path toPath(const QString& text) {
    return QFile::encodeName(text).toStdString();
}

QDialogButtonBox* makeDialogButtons(QDialog& dialog, QDialogButtonBox::StandardButtons buttons) {
    auto* box = new QDialogButtonBox(buttons);
    QObject::connect(box, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(box, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return box;
}

int showMessage(QWidget* parent, QMessageBox::Icon icon, const QString& text, QMessageBox::StandardButtons buttons,
                const std::vector<std::pair<QMessageBox::StandardButton, QString>>& labels, const QString& title) {
    QMessageBox box(icon, title, {}, buttons, parent);
    for (const auto& [button, label] : labels)
        box.button(button)->setText(label);
    if (!labels.empty())
        box.setDefaultButton(labels.front().first);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    box.setTextInteractionFlags(Qt::TextSelectableByMouse);
    return box.exec();
}

void showError(QWidget* parent, const QString& headline, const Error& error) {
    showMessage(parent, QMessageBox::Warning, headline + "\n\n" + toQt(error.message()));
}

void showNotes(QWidget* parent, const QString& headline, const std::vector<std::string>& notes) {
    constexpr std::size_t maxNotes = 12;
    QString text = headline + "\n";
    for (std::size_t index = 0; index < std::min(maxNotes, notes.size()); ++index)
        text += "\n• " + toQt(notes[index]);
    if (notes.size() > maxNotes)
        text += QString("\nand %1 more").arg(notes.size() - maxNotes);
    if (!notes.empty())
        showMessage(parent, QMessageBox::Information, text);
}

std::optional<Map> askForNewMap(QWidget* parent) {
    const auto size = askForGridSize(parent, "New Map", {64, 40}, nullptr);
    return size ? std::optional(Map::blank(size->width(), size->height())) : std::nullopt;
}

std::optional<CellRange> askForResize(QWidget* parent, int width, int height) {
    auto* pad = new QWidget;
    auto* grid = marginlessLayout<QGridLayout>(pad);
    grid->setAlignment(Qt::AlignLeft);
    int anchor = 0;
    for (int index = 0; index < 9; ++index) {
        auto* button = new QRadioButton;
        button->setChecked(index == anchor);
        button->setObjectName("anchor" + QString::number(index));
        QObject::connect(button, &QRadioButton::clicked, pad, [&anchor, index] { anchor = index; });
        grid->addWidget(button, index / 3, index % 3);
    }
    const auto size = askForGridSize(parent, "Resize Map", {width, height}, pad);
    if (!size)
        return std::nullopt;
    const int left = (width - size->width()) * (anchor % 3) / 2;
    const int top = (height - size->height()) * (anchor / 3) / 2;
    return CellRange{left, top, left + size->width(), top + size->height()};
}

std::optional<std::filesystem::path> askForFile(QWidget* parent, FilePurpose purpose,
                                                const std::filesystem::path& nearFile) {
    QStringList filters;
    QStringList patterns;
    QStringList suffixes;
    for (const FileFormat& format : mapFormats())
        if (serves(format, purpose)) {
            patterns << patternsOf(format);
            filters << toQt(format.name) + " (" + patterns.back() + ")";
            suffixes << toQt(format.extensions.front());
        }
    const std::array titles{"Open Map", "Save Map As", "Import"};
    QFileDialog dialog(parent, titles[static_cast<std::size_t>(purpose)], fromPath(nearFile.parent_path()));
    if (purpose == FilePurpose::Save)
        return askWhereToSave(dialog, filters, suffixes, nearFile.empty() ? "untitled" : fromPath(nearFile.stem()));
    dialog.setFileMode(QFileDialog::ExistingFile);
    if (purpose == FilePurpose::Import)
        filters.prepend("All that can be imported (" + patterns.join(' ') + ")");
    else
        filters = QStringList{"Maps and runs (" + patterns.join(' ') + " *.wwrun)"} + filters +
                  QStringList{"Waywright run (*.wwrun)"};
    dialog.setNameFilters(filters << "All files (*)");
    return fileChosenIn(dialog);
}

std::optional<std::filesystem::path> askForRunFile(QWidget* parent, const std::filesystem::path& nearFile) {
    QFileDialog dialog(parent, "Save Run", fromPath(nearFile.parent_path()));
    return askWhereToSave(dialog, {"Waywright run (*.wwrun)"}, {".wwrun"},
                          nearFile.empty() ? "run" : fromPath(nearFile.stem()));
}

std::optional<std::filesystem::path> askForStatisticsFile(QWidget* parent, const std::filesystem::path& nearFile) {
    QFileDialog dialog(parent, "Export Statistics", fromPath(nearFile.parent_path()));
    return askWhereToSave(dialog, {"CSV (*.csv)", "JSON (*.json)"}, {".csv", ".json"},
                          nearFile.empty() ? "run" : fromPath(nearFile.stem()) + "-run");
}

Permission askToWrite(QWidget* parent, WriteGuard& guard, const Outputs& outputs, bool maySkip) {
    const std::vector<Objection> objections = guard.objections(outputs);
    if (objections.empty())
        return Permission::Given;
    const bool replaces = std::ranges::any_of(
        objections, [](const Objection& objection) { return QFileInfo::exists(fromPath(objection.file)); });
    QString text = QString(replaces ? "Replace" : "Write") + (objections.size() > 1 ? " these files?" : " this file?");
    for (const Objection& objection : objections) {
        const QString reason = toQt(objection.reason);
        text += "\n\n" + fromPath(objection.file) + "\n" + reason.left(1).toUpper() + reason.mid(1) + ".";
    }
    using enum QMessageBox::StandardButton;
    const QString agree = replaces ? "&Replace" : "&Write";
    const int answer =
        maySkip ? showMessage(parent, QMessageBox::Warning, text, Yes | No | Cancel,
                              {{No, "&Skip"}, {Yes, agree}, {Cancel, "Export &Nothing"}})
                : showMessage(parent, QMessageBox::Warning, text, Yes | Cancel, {{Cancel, "Cancel"}, {Yes, agree}});
    if (answer != Yes)
        return answer == No ? Permission::Skip : Permission::Cancel;
    for (const Objection& objection : objections)
        guard.allow(objection.file);
    return Permission::Given;
}

} // namespace waywright::editor
