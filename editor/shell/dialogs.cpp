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
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    form->addRow(buttons);
    width->selectAll();
    while (dialog.exec() == QDialog::Accepted) {
        const Result<> allowed = checkGridSize(width->value(), height->value());
        if (allowed)
            return QSize(width->value(), height->value());
        showError(parent, "The map cannot be that large.", toQt(allowed.error().message()));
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

void showError(QWidget* parent, const QString& headline, const QString& detail) {
    showMessage(parent, QMessageBox::Warning, headline + "\n\n" + detail);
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

UnsavedChoice askAboutUnsaved(QWidget* parent, const QString& name) {
    const int button = showMessage(parent, QMessageBox::Question, "Save the changes to " + name + "?",
                                   QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    if (button == QMessageBox::Save)
        return UnsavedChoice::Save;
    return button == QMessageBox::Discard ? UnsavedChoice::Discard : UnsavedChoice::Cancel;
}

bool askToOverwrite(QWidget* parent, const QString& name) {
    return showMessage(parent, QMessageBox::Warning,
                       name + " has changed on disk since it was opened. Saving loses those changes.",
                       QMessageBox::Save | QMessageBox::Cancel,
                       {{QMessageBox::Cancel, "Cancel"}, {QMessageBox::Save, "&Overwrite"}}) == QMessageBox::Save;
}

RecoveryChoice askAboutRecovered(QWidget* parent, const std::filesystem::path& origin, const QDateTime& writtenAt) {
    const int button = showMessage(
        parent, QMessageBox::Question,
        "Waywright stopped with unsaved changes to " +
            (origin.empty() ? "an untitled map" : fromPath(origin.filename())) + ", last kept on " +
            writtenAt.toString("d MMMM 'at' HH:mm") + ".\n\nRestoring them changes no file until you save.",
        QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel,
        {{QMessageBox::Open, "&Restore"}, {QMessageBox::Discard, "&Discard"}, {QMessageBox::Cancel, "Ask &Later"}},
        "Unsaved Work");
    if (button == QMessageBox::Open)
        return RecoveryChoice::Restore;
    return button == QMessageBox::Discard ? RecoveryChoice::Discard : RecoveryChoice::Later;
}

std::optional<Map> askForNewMap(QWidget* parent) {
    const auto size = askForGridSize(parent, "New Map", {64, 40}, nullptr);
    return size ? std::optional(Map::blank(size->width(), size->height())) : std::nullopt;
}

std::optional<CellRange> askForResize(QWidget* parent, int width, int height) {
    auto* pad = new QWidget;
    auto* grid = new QGridLayout(pad);
    grid->setContentsMargins({});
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

} // namespace waywright::editor
