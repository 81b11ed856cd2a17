#include "panels/panel.h"
#include "shell/dialogs.h"

#include <waywright/base/text.h>
#include <waywright/exports/export.h>

#include <QtWidgets>

namespace waywright::editor {
namespace {

/// Chooses an export's format, file and options, and manages the exports that are saved in the map.
class ExportDialog : public QDialog {
public:
    ExportDialog(QWidget* parent, const Map& map, const std::filesystem::path& mapFile)
        : QDialog(parent), map_(map), kept_(map.exports),
          stem_(std::filesystem::absolute(mapFile.empty() ? "untitled" : mapFile).replace_extension()) {
        setObjectName("export");
        setWindowTitle("Export");
        for (const FileFormat& format : exportFormats())
            format_->addItem(toQt(format.name + " (" + format.extensions.front() + ")"));
        format_->setMaxVisibleItems(format_->count());
        agent_->addItems(idsIn(map.agentTypes));
        scale_->setDecimals(3);
        scale_->setRange(0.001, 1e6);
        scale_->setToolTip("The engine's units, or pixels, in one of the map's, from the map's own origin.");
        if (const auto frame = frameOf(map))
            onSource_->setText(toQt("&Land on the source: " + formatNumber(frame->scale.x) + " × " +
                                    formatNumber(frame->scale.y) + " a unit, from (" + formatNumber(frame->origin.x) +
                                    ", " + formatNumber(frame->origin.y) + ")"));
        onSource_->setToolTip("Use the units and the origin of the file that the map was imported from.");
        connect(onSource_, &QCheckBox::toggled, this, [this] { scale_->setEnabled(needsScale()); });
        problem_->setTextFormat(Qt::PlainText);
        problem_->setWordWrap(true);
        layOut();
        connect(format_, &QComboBox::activated, this, [this] { followFormat(); });
        connect(file_, &QLineEdit::textEdited, this, [this] { followFile(); });
        connect(saved_, &QListWidget::currentRowChanged, this, [this](int row) { showTarget(row); });
        for (const ExportTarget& target : kept_)
            saved_->addItem(toQt(target.file) + (target.onSave ? "  (at each save)" : ""));
        saved_->addItem("A new export");
        saved_->setCurrentRow(saved_->count() - 1);
        format_->setFocus();
    }

    const SharedList<ExportTarget>& kept() const { return kept_; }

    ExportTarget target() const {
        return {(stem_.parent_path() / toPath(file_->text())).lexically_normal().string(), format().id,
                format().isForOneAgentType ? agent_->currentText().toStdString() : "", chosenScale(),
                onSave_->isChecked()};
    }

private:
    const FileFormat& format() const { return exportFormats()[format_->currentIndex()]; }

    bool needsScale() const { return format().scale && !onSource_->isChecked(); }

    /// Returns the scale to save. A default scale is not saved, so that exports align with a source that is added
    /// later.
    std::optional<double> chosenScale() const {
        const bool isUsual = !frameOf(map_) && std::abs(scale_->value() - defaultScale(map_, format())) < 0.001;
        return needsScale() && !isUsual ? std::optional(scale_->value()) : std::nullopt;
    }

    void layOut() {
        auto* const browse = new QPushButton("&Browse…");
        auto* const fileRow = new QHBoxLayout;
        fileRow->addWidget(file_);
        fileRow->addWidget(browse);
        auto* const buttons = makeDialogButtons(*this, QDialogButtonBox::Ok | QDialogButtonBox::Close);
        export_ = buttons->button(QDialogButtonBox::Ok);
        export_->setText("&Export");

        buttons->addButton(forget_, QDialogButtonBox::ResetRole);
        auto* const form = new QFormLayout(this);
        saved_->setMaximumHeight(110);
        saved_->setTextElideMode(Qt::ElideLeft);
        saved_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        if (kept_.empty()) {
            saved_->setParent(this);
            saved_->hide();
            forget_->hide();
        } else {
            form->addRow("Saved in the &map:", saved_);
        }
        form->addRow("F&ormat:", format_);
        form->addRow("File:", fileRow);
        form->addRow("&Agent type:", agent_);
        onSource_->setParent(this);
        onSource_->setVisible(frameOf(map_).has_value());
        if (frameOf(map_))
            form->addRow({}, onSource_);
        form->addRow("&Scale:", scale_);
        form->addRow({}, onSave_);
        form->addRow({}, problem_);
        form->addRow(buttons);
        export_->setDefault(true);
        for (const auto& [widget, name] :
             std::initializer_list<std::pair<QWidget*, const char*>>{{format_, "format"},
                                                                     {file_, "file"},
                                                                     {onSave_, "on-save"},
                                                                     {saved_, "saved"},
                                                                     {forget_, "forget"},
                                                                     {onSource_, "on-source"},
                                                                     {scale_, "scale"}})
            widget->setObjectName(name);
        setMinimumWidth(600);
        connect(browse, &QPushButton::clicked, this, [this] {
            const QString pattern = "*" + toQt(format().extensions.front());
            if (const QString file =
                    QFileDialog::getSaveFileName(this, "Export To", file_->text(), pattern + ";;All files (*)", nullptr,
                                                 QFileDialog::DontConfirmOverwrite);
                !file.isEmpty())
                file_->setText(file);
            followFile();
        });
        connect(forget_, &QPushButton::clicked, this, [this] {
            const int row = saved_->currentRow();
            saved_->setCurrentRow(saved_->count() - 1);
            kept_.erase(row);
            delete saved_->takeItem(row);
        });
    }

    void showTarget(int row) {
        const bool isSaved = row >= 0 && row < std::ssize(kept_);
        const ExportTarget shown =
            isSaved ? kept_[row] : ExportTarget{stem_.string() + exportFormats().front().extensions.front()};
        forget_->setEnabled(isSaved);
        file_->setText(toQt(shown.file));
        onSource_->setChecked(frameOf(map_) && !shown.scale);
        choose(shown);
        agent_->setCurrentIndex(std::max(0, agent_->findText(toQt(shown.agentType))));
        if (shown.scale)
            scale_->setValue(*shown.scale);
        onSave_->setChecked(shown.onSave);
    }

    void choose(const ExportTarget& wanted) {
        if (const auto found = findExportFormat(wanted))
            format_->setCurrentIndex(static_cast<int>(*found - exportFormats().data()));
        agent_->setEnabled(format().isForOneAgentType);
        onSource_->setEnabled(format().scale.has_value());
        scale_->setEnabled(needsScale());
        scale_->setValue(frameOf(map_) && format().scale ? exportFrame(map_, {}, format()).scale.x
                                                         : defaultScale(map_, format()));
        checkTarget();
    }

    void followFormat() {
        file_->setText(fromPath(toPath(file_->text()).replace_extension(format().extensions.front())));
        choose(target());
    }

    void followFile() {
        if (!findExportFormat(target()))
            choose({target().file});
        checkTarget();
    }

    void checkTarget() {
        const auto found = findExportFormat(target());
        export_->setEnabled(static_cast<bool>(found));
        problem_->setText(found ? "The map remembers this, for File > Export Again."
                                : "Not yet: " + toQt(found.error().cause) + ".");
    }

    const Map map_;
    SharedList<ExportTarget> kept_;
    std::filesystem::path stem_; ///< The map's file without its extension.
    QListWidget* saved_ = new QListWidget;
    QComboBox* format_ = new QComboBox;
    QLineEdit* file_ = new QLineEdit;
    QComboBox* agent_ = new QComboBox;
    QDoubleSpinBox* scale_ = new QDoubleSpinBox;
    QCheckBox* onSource_ = new QCheckBox;
    QCheckBox* onSave_ = new QCheckBox("Export again at each sa&ve");
    QLabel* problem_ = new QLabel;
    QPushButton* forget_ = new QPushButton("&Forget");
    QPushButton* export_ = nullptr;
};

} // namespace

ExportChoice askWhatToExport(QWidget* parent, const Map& map, const std::filesystem::path& mapFile) {
    ExportDialog dialog(parent, map, mapFile);
    const bool isWanted = dialog.exec() == QDialog::Accepted;
    return {dialog.kept(), isWanted ? std::optional(dialog.target()) : std::nullopt};
}

} // namespace waywright::editor
