#include "shell/import_dialog.h"

#include <QtWidgets>

#include "canvas/source_art.h"
#include "shell/dialogs.h"
#include "shell/import_preview.h"
#include "shell/mapping_tree.h"

namespace waywright::editor {
namespace {

class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget* parent, Source source, const ImportedFile& file, const Map* into)
        : QDialog(parent), source_(std::move(source)), file_(file), into_(into) {
        setObjectName("import");
        setWindowTitle("Import " + fromPath(std::filesystem::path(source_.file).filename()));
        auto* const choices = new QFormLayout;
        addLevels(*choices);
        addReadings(*choices);
        addTerrains(*fill_, file.terrains());
        fill_->setObjectName("fill");
        choices->addRow("Where there is &nothing:", fill_);
        connect(fill_, &QComboBox::activated, this, [this] {
            source_.fill = fill_->currentText().toStdString();
            rebuild();
        });
        connect(showsArt_, &QCheckBox::toggled, this, [this] { showArt(); });
        showsArt_->setChecked(!file.isPicture());
        summary_->setObjectName("summary");
        summary_->setTextFormat(Qt::PlainText);
        summary_->setWordWrap(true);
        auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        import_ = buttons->button(QDialogButtonBox::Ok);
        import_->setText("&Import");
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

        auto* const grid = new QGridLayout(this);
        grid->addLayout(choices, 0, 0);
        grid->addWidget(tree_, 1, 0, 2, 1);
        grid->addWidget(preview_, 0, 1, 2, 1);
        grid->addWidget(showsArt_, 2, 1);
        grid->addWidget(summary_, 3, 0, 1, 2);
        grid->addWidget(buttons, 4, 0, 1, 2);
        grid->setRowStretch(1, 1);
        grid->setColumnStretch(1, 1);
        resize(1080, 660);
        showFile();
    }

    const std::optional<Map>& map() const { return map_; }

private:
    void addChoice(QFormLayout& form, const QString& label, const char* name, const QStringList& items, int current,
                   const std::function<void(int)>& choose) {
        auto* const box = new QComboBox;
        box->setObjectName(name);
        box->addItems(items);
        box->setCurrentIndex(current);
        connect(box, &QComboBox::activated, this, [this, choose](int index) {
            choose(index);
            readAgain();
        });
        form.addRow(label, box);
    }

    void addLevels(QFormLayout& form) {
        QStringList levels{"All"};
        for (const std::string& level : file_.levels())
            levels << QString::fromStdString(level);
        if (levels.size() > 2)
            addChoice(form, "&Level:", "level", levels,
                      std::max(0, static_cast<int>(levels.indexOf(QString::fromStdString(source_.level)))),
                      [this, levels](int index) { source_.level = index == 0 ? "" : levels[index].toStdString(); });
    }

    void addReadings(QFormLayout& form) {
        if (const auto zeroIsOpen = file_.zeroIsOpen())
            addChoice(form, "&0 means:", "zero", {"A wall", "Open ground"}, *zeroIsOpen ? 1 : 0, [this](int index) {
                source_.zeroIsOpen = index == 1;
                source_.rules.clear();
            });
        if (!file_.isPicture())
            return;
        auto* const height = new QDoubleSpinBox;
        height->setRange(-1e6, 1e6);
        height->setValue(source_.height.value_or(10));
        height->setEnabled(source_.height.has_value());
        height->setKeyboardTracking(false);
        addChoice(form, "&Read as:", "reading", {"Terrain, by colour", "Heights, by brightness"},
                  source_.height ? 1 : 0, [this, height](int index) {
                      source_.height = index == 1 ? std::optional(height->value()) : std::nullopt;
                      height->setEnabled(index == 1);
                  });
        form.addRow("&Height of white:", height);
        connect(height, &QDoubleSpinBox::valueChanged, this, [this](double value) {
            source_.height = value;
            rebuild();
        });
    }

    void readAgain() {
        const auto file = ImportedFile::read(source_, into_ ? into_->terrains : builtInTerrains(), true);
        if (!file)
            return showFailure(file.error());
        file_ = *file;
        showFile();
    }

    void showFile() {
        tree_->setFile(file_);
        tree_->setEnabled(!source_.height);
        fill_->setEnabled(!source_.height && !file_.isPicture() && !file_.zeroIsOpen());
        fill_->setCurrentText(QString::fromStdString(source_.fill.empty() ? file_.guessedFill() : source_.fill));
        showsArt_->setEnabled(!file_.art().sprites.empty());
        rebuild();
        showArt();
    }

    void showArt() {
        const bool isShown = map_ && showsArt_->isChecked();
        preview_->setArt(isShown ? composeArt(file_.art(), {map_->world().cells.width(), map_->world().cells.height()})
                                 : QImage());
    }

    void showFailure(const Error& error) {
        map_.reset();
        import_->setEnabled(false);
        summary_->setText(QString::fromStdString(error.message()));
    }

    void rebuild() {
        const auto loaded = into_ ? file_.into(*into_, source_) : file_.toMap(source_);
        if (!loaded)
            return showFailure(loaded.error());
        const Map& map = map_.emplace(loaded->map);
        import_->setEnabled(true);
        preview_->setMap(map);
        QStringList lines{QString("%1 × %2 cells.  Shapes: %3.  Portals: %4.  Other surfaces: %5.")
                              .arg(map.world().cells.width())
                              .arg(map.world().cells.height())
                              .arg(map.world().shapes.size())
                              .arg(map.portals.size())
                              .arg(map.surfaces.size() - 1)};
        if (into_ && !source_.height)
            lines << "The world's cells are replaced. Your own lots, shapes, portals, agents and checks stay.";
        for (const std::string& warning : loaded->warnings)
            if (lines.size() < 6)
                lines << "Note: " + QString::fromStdString(warning);
        summary_->setText(lines.join('\n'));
    }

    Source source_;
    ImportedFile file_;
    const Map* into_;
    std::optional<Map> map_;
    MappingTree* tree_ = new MappingTree(source_, [this] { rebuild(); });
    ImportPreview* preview_ = new ImportPreview;
    QComboBox* fill_ = new QComboBox;
    QCheckBox* showsArt_ = new QCheckBox("Show the &art");
    QLabel* summary_ = new QLabel;
    QPushButton* import_ = nullptr;
};

} // namespace

std::optional<Map> askHowToImport(QWidget* parent, const Source& source, const ImportedFile& file, const Map* into) {
    ImportDialog dialog(parent, source, file, into);
    return dialog.exec() == QDialog::Accepted ? dialog.map() : std::nullopt;
}

} // namespace waywright::editor
