#include "canvas/source_art.h"
#include "panels/icons.h"
#include "panels/panel.h"
#include "shell/dialogs.h"
#include "shell/import_preview.h"
#include "shell/mapping_tree.h"

#include <QtWidgets>

#include <cassert>
#include <set>

namespace waywright::editor {
namespace {

/// The rule that a click on the import preview applies. Without a `layer`, it applies to the topmost one.
struct ImportBrush {
    std::string becomes; ///< The outcome, in the form of TerrainRule::terrain.
    std::optional<std::uint32_t> layer;
};

/// Returns the source values that the brush changes at a point. A walkable brush changes every blocking value there.
/// Otherwise only the topmost value changes.
std::vector<ValueRef> valuesUnderBrush(const ImportedFile& file, const Outcomes& outcomes, const ImportBrush& brush,
                                       Vec2 point) {
    const auto blocks = [&](const std::string& id) {
        const auto terrain = indexOfId(file.terrains(), id);
        return terrain && !file.terrains()[*terrain].cheapest(builtInAgentTypes().front().modes);
    };
    const bool isForObjects = !brush.becomes.empty() && !indexOfId(file.terrains(), brush.becomes);
    std::vector<ValueRef> values = file.valuesAt(point);
    std::erase_if(values, [&](ValueRef value) {
        return (brush.layer && value.layer != brush.layer) ||
               (isForObjects && file.layers()[value.layer].kind != SourceLayer::Kind::Shapes);
    });
    const auto isBlocking = [&](ValueRef value) { return blocks(outcomes[value].becomes); };
    if (!isForObjects && !blocks(brush.becomes) && std::ranges::any_of(values, isBlocking)) {
        std::erase_if(values, std::not_fn(isBlocking));
        return values;
    }
    const auto isMeant = [&](ValueRef value) {
        const bool isPlainMarker =
            outcomes[value].becomes == entityOutcomes[0] && outcomes[value].basis != Basis::Guess;
        return isForObjects || isBlocking(value) || (!file.layers()[value.layer].isAuxiliary && !isPlainMarker);
    };
    std::stable_partition(values.begin(), values.end(), isMeant);
    values.resize(std::min<std::size_t>(values.size(), 1));
    return values;
}

/// Adds a rule, replacing earlier rules for its value. A rule with no value replaces all rules of its layer.
void setRule(Source& source, const TerrainRule& rule) {
    std::erase_if(source.rules, [&](const TerrainRule& old) {
        return old.layer == rule.layer && (rule.value.empty() || old.value == rule.value);
    });
    source.rules.push_back(rule);
}

QDoubleSpinBox* makeOptionNumber(const char* name, double min, double value) {
    auto* const box = new QDoubleSpinBox;
    box->setObjectName(name);
    box->setRange(min, 1e6);
    box->setValue(value);
    box->setKeyboardTracking(false);
    return box;
}

/// Adds a form row for each reading option of this kind of file. A row updates `source` and then calls `readAgain`.
void addReadingOptions(QFormLayout& form, const ImportedFile& file, Source& source,
                       const std::function<void()>& readAgain) {
    const auto addChoice = [&](const QString& label, const char* name, const QStringList& items, qsizetype current,
                               const std::function<void(int)>& choose) {
        auto* const box = new QComboBox;
        box->setObjectName(name);
        box->addItems(items);
        box->setCurrentIndex(std::max(0, static_cast<int>(current)));
        QObject::connect(box, &QComboBox::activated, box, [choose, readAgain](int index) {
            choose(index);
            readAgain();
        });
        form.addRow(label, box);
    };
    QStringList levels{"All"};
    for (const std::string& level : file.levels())
        levels << toQt(level);
    if (levels.size() > 2)
        addChoice("&Level:", "level", levels, levels.indexOf(toQt(source.level)),
                  [&source, levels](int index) { source.level = index == 0 ? "" : levels[index].toStdString(); });
    if (const auto zeroIsOpen = file.zeroIsOpen())
        addChoice("&0 means:", "zero", {"A wall", "Open ground"}, *zeroIsOpen ? 1 : 0, [&source](int index) {
            source.zeroIsOpen = index == 1;
            source.rules.clear();
            source.guesses.clear();
        });
    const std::optional<double> cellPixels = file.cellPixels();
    if (!cellPixels)
        return;
    QDoubleSpinBox* const height = makeOptionNumber("white", -1e6, source.height.value_or(10));
    QDoubleSpinBox* const pixels = makeOptionNumber("cell-pixels", 1, *cellPixels);
    height->setEnabled(source.height.has_value());
    addChoice("&Read as:", "reading", {"Terrain, by colour", "Heights, by brightness"}, source.height ? 1 : 0,
              [&source, height](int index) {
                  source.height = index == 1 ? std::optional(height->value()) : std::nullopt;
                  height->setEnabled(index == 1);
              });
    const auto addNumber = [&](const QString& label, QDoubleSpinBox* box, std::optional<double>& target) {
        QObject::connect(box, &QDoubleSpinBox::valueChanged, box, [&target, readAgain](double value) {
            target = value;
            readAgain();
        });
        form.addRow(label, box);
    };
    addNumber("&Pixels in a cell's side:", pixels, source.cellPixels);
    addNumber("&Height of white:", height, source.height);
}

using PointerAction = ImportPreview::PointerAction;

/// Shows an import's mapping rules beside a live preview, and rebuilds the map after each change.
class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget* parent, Source source, const ImportedFile& file, const Map* into)
        : QDialog(parent), source_(std::move(source)), file_(file), into_(into) {
        setObjectName("import");
        setWindowTitle("Import " + fromPath(std::filesystem::path(source_.file).filename()));
        auto* const left = new QVBoxLayout;
        left->addLayout(makeOptions());
        left->addWidget(tree_, 1);
        auto* const right = new QVBoxLayout;
        right->addLayout(makeBrushRow());
        right->addWidget(preview_, 1);
        right->addWidget(pointed_);
        pointed_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        auto* const grid = new QGridLayout(this);
        grid->addLayout(left, 0, 0);
        grid->addLayout(right, 0, 1);
        grid->addLayout(makeFindings(), 1, 0, 1, 2);
        grid->addLayout(makeButtons(), 2, 0, 1, 2);
        grid->setRowStretch(0, 1);
        grid->setColumnStretch(1, 1);
        resize(1200, 700);
        showFile();
    }

    const std::optional<Map>& map() const { return map_; }

    void accept() override {
        const Result<> kept = keepsForProject_->isChecked() && map_ ? file_.keepForProject(recorded()) : Result<>{};
        if (kept)
            QDialog::accept();
        else
            showError(this, "The choices were not kept for the project.", kept.error());
    }

private:
    QFormLayout* makeOptions() {
        auto* const form = new QFormLayout;
        addReadingOptions(*form, file_, source_, [this] { readAgain(); });
        if (!file_.cellPixels() && !file_.zeroIsOpen()) {
            addTerrains(*fill_, file_.terrains());
            fill_->setObjectName("fill");
            form->addRow("Where there is &nothing:", fill_);
            connect(fill_, &QComboBox::activated, this,
                    [this] { change([&] { source_.fill = fill_->currentText().toStdString(); }); });
        } else {
            fill_->hide();
        }
        if (into_ && !into_->sources.empty()) {
            auto* const merging = new QComboBox;
            merging->setObjectName("merging");
            merging->addItems({"Keep them all", "Keep them, unless the source has changed there", "Discard them"});
            form->addRow("Your &edits to what was imported:", merging);
            connect(merging, &QComboBox::activated, this, [this](int index) {
                mode_ = static_cast<MergeMode>(index);
                rebuild();
            });
        }
        return form;
    }

    QHBoxLayout* makeBrushRow() {
        brush_->setObjectName("brush");
        brushLayer_->setObjectName("brush-layer");
        brushLayer_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        brushLayer_->setMinimumContentsLength(10);
        undo_->setShortcut(QKeySequence::Undo);
        showsArt_->setChecked(!file_.cellPixels());
        showsArt_->setToolTip("Over the art, walls are hatched in red.");
        connect(showsArt_, &QCheckBox::toggled, this, [this] { showArt(); });
        auto* const row = new QHBoxLayout;
        row->addWidget(new QLabel("Click or drag to make tiles"));
        row->addWidget(brush_);
        row->addWidget(new QLabel("in"));
        addWidgets(*row, {brushLayer_, undo_});
        row->addStretch();
        row->addWidget(showsArt_);
        return row;
    }

    QGridLayout* makeFindings() {
        findings_->setObjectName("findings");
        findings_->setWordWrap(true);
        findings_->setFixedHeight(110);
        findings_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(findings_, &QListWidget::currentRowChanged, this, [this](int row) { pickGuess(row); });
        summary_->setWordWrap(true);
        auto* const grid = new QGridLayout;
        grid->addWidget(summary_, 0, 0, 1, 2);
        grid->addWidget(findings_, 1, 0, 3, 1);
        grid->addWidget(confirm_, 1, 1);
        grid->addWidget(confirmAll_, 2, 1);
        return grid;
    }

    QHBoxLayout* makeButtons() {
        auto* const buttons = makeDialogButtons(*this, QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
        import_ = buttons->button(QDialogButtonBox::Ok);
        import_->setText("&Import");
        for (QPushButton* const button : {undo_, confirm_, confirmAll_})
            button->setAutoDefault(false);
        keepsForProject_->setObjectName("project");
        const std::filesystem::path& rules = file_.projectFile();
        const QString shortName = fromPath(rules.parent_path().filename() / rules.filename());
        keepsForProject_->setText("&Keep my choices for the project's other maps, in " +
                                  literalLabel(fontMetrics().elidedText(shortName, Qt::ElideLeft, 520)));
        keepsForProject_->setToolTip("<p>" + fromPath(rules).toHtmlEscaped());
        auto* const row = new QHBoxLayout;
        row->addWidget(keepsForProject_, 1);
        row->addWidget(buttons);
        return row;
    }

    std::span<const AgentType> agentTypes() const { return into_ ? into_->agentTypes : builtInAgentTypes(); }

    /// Returns the source as it is recorded in the imported map.
    const Source& recorded() const {
        const SharedList<Source>& sources = map_.value().sources;
        return sources[sources[0].height.has_value() == source_.height.has_value() ? 0 : 1];
    }

    void readAgain() {
        const auto file = ImportedFile::read(source_, into_ ? into_->terrains : builtInTerrains(), true);
        if (!file)
            return showFailure(file.error());
        highlight({});
        file_ = *file;
        history_.clear();
        showFile();
    }

    void showFile() {
        tree_->setFile(file_, file_.outcomes(source_), agentTypes());
        brush_->clear();
        addTerrains(*brush_, file_.terrains());
        brush_->addItem("left out", "");
        brush_->setCurrentText("wall");
        brushLayer_->clear();
        brushLayer_->addItem("the top layer");
        for (auto index = static_cast<uint>(file_.layers().size()); index-- > 0;)
            if (const SourceLayer& layer = file_.layers()[index];
                layer.kind != SourceLayer::Kind::References && !layer.values.empty())
                brushLayer_->addItem(toQt(layer.name), index);
        if (std::ranges::count(file_.layers(), SourceLayer::Kind::Shapes, &SourceLayer::kind) > 0)
            addEntityOutcomes(*brush_, agentTypes());
        for (QWidget* const widget : std::initializer_list<QWidget*>{tree_, brush_, brushLayer_})
            widget->setEnabled(!source_.height);
        keepsForProject_->setVisible(!file_.projectFile().empty());
        showsArt_->setEnabled(!file_.art().sprites.empty());
        rebuild();
        showArt();
        handlePointer(PointerAction::Leave, {}, Qt::NoButton);
    }

    void showArt() {
        const Cell size = cellAt(file_.bounds().size(), 1);
        preview_->setArt(showsArt_->isChecked() ? composeArt(file_.art(), {size.x, size.y}) : QImage());
    }

    void showFailure(const Error& error) {
        map_.reset();
        import_->setEnabled(false);
        summary_->setText(toQt(error.message()));
    }

    /// Applies an edit to the source's settings as one undo step.
    void change(const std::function<void()>& edit) {
        history_.push_back(source_);
        edit();
        rebuild();
    }

    void undo() {
        assert(!history_.empty());
        source_ = history_.back();
        history_.pop_back();
        rebuild();
    }

    void rebuild() {
        outcomes_ = file_.outcomes(source_);
        tree_->showOutcomes(outcomes_);
        fill_->setCurrentText(toQt(outcomes_.fill.becomes));
        undo_->setEnabled(!history_.empty());
        const auto imported = into_ ? file_.into(*into_, source_, mode_) : file_.toMap(source_);
        if (!imported)
            return showFailure(imported.error());
        const Map& map = map_.emplace(imported->map);
        import_->setEnabled(true);
        const Vec2 corner = source_.height ? Vec2{} : file_.bounds().min - recorded().origin;
        preview_->setMap(map, {corner, corner + file_.bounds().size()});
        listFindings(*imported);
        const QString guesses =
            openGuesses_.empty()
                ? "Nothing is in doubt."
                : "Check each guess below: a click shows where it is. Those that you leave are listed in Problems.";
        summary_->setText(QString("%1 × %2 cells.  Shapes: %3.  Portals: %4.  Markers: %5.  ")
                              .arg(map.world().cells.width())
                              .arg(map.world().cells.height())
                              .arg(map.world().shapes.size())
                              .arg(map.portals.size())
                              .arg(map.markers.size()) +
                          guesses);
    }

    void listFindings(const ImportedMap& imported) {
        findings_->clear();
        openGuesses_.clear();
        for (const SavedGuess& guess : recorded().guesses)
            if (guess.isOpen()) {
                openGuesses_.push_back(guess);
                new QListWidgetItem(themedIcon("warning"), "Guess: " + toQt(describe(guess)), findings_);
            }
        for (const std::string& conflict : imported.conflicts)
            new QListWidgetItem(themedIcon("error"), "Conflict: " + toQt(conflict), findings_);
        for (const std::string& warning : imported.warnings)
            findings_->addItem("Note: " + toQt(warning));
        confirm_->setEnabled(false);
        confirmAll_->setEnabled(!openGuesses_.empty());
    }

    void pickGuess(int row) {
        const bool isGuess = row >= 0 && row < std::ssize(openGuesses_);
        confirm_->setEnabled(isGuess);
        std::vector<ValueRef> values;
        for (std::uint32_t layer = 0; layer < file_.layers().size() && isGuess; ++layer) {
            const std::set<std::string> names(openGuesses_[row].values.begin(), openGuesses_[row].values.end());
            const SourceLayer& listed = file_.layers()[layer];
            for (std::size_t value = 0; value < listed.values.size() && listed.name == openGuesses_[row].layer; ++value)
                if (names.contains(listed.values[value].name))
                    values.push_back({layer, static_cast<std::uint16_t>(value)});
        }
        pick(values);
        if (!values.empty())
            tree_->reveal(values.front());
    }

    void confirm(std::vector<SavedGuess> guesses) {
        change([&] {
            for (SavedGuess& guess : guesses) {
                guess.confirmed = true;
                source_.guesses.push_back(std::move(guess));
            }
        });
    }

    void pick(const std::vector<ValueRef>& values) {
        picked_ = {values.begin(), values.end()};
        highlight(picked_);
    }

    void highlight(const std::set<ValueRef>& values) {
        if (std::exchange(highlighted_, values) == values)
            return;
        std::vector<QPolygonF> outlines;
        file_.forEachOutline(values, [&](const Polygon& outline) { outlines.push_back(polygonOf(outline)); });
        preview_->setHighlight(std::move(outlines));
    }

    void handlePointer(PointerAction kind, Vec2 point, Qt::MouseButton button) {
        if (kind == PointerAction::Leave) {
            pointed_->setText("The right button leaves tiles out, the wheel zooms and the middle button pans.");
            return highlight(picked_);
        }
        if (kind == PointerAction::Hover || kind == PointerAction::Press) {
            const QVariant layer = brushLayer_->currentData();
            stroke_ = {button == Qt::RightButton ? "" : brush_->currentData().toString().toStdString(),
                       layer.isValid() ? std::optional(layer.toUInt()) : std::nullopt};
            stroked_.clear();
        }
        const std::vector<ValueRef> values = valuesUnderBrush(file_, outcomes_, stroke_, point);
        // A drag stays in its first layer. Otherwise a stroke across trees would also change the grass between them.
        if (!values.empty() && kind != PointerAction::Hover)
            stroke_.layer = values.front().layer;
        stroked_.insert(values.begin(), values.end());
        if (!values.empty()) {
            const SourceLayer& layer = file_.layers()[values.front().layer];
            const SourceValue& value = layer.values[values.front().value];
            pointed_->setText(toQt(layer.name) + ": " + titleOf(value) + QString(", used %1 times").arg(value.count));
        }
        if (kind != PointerAction::Release || stroked_.empty())
            return highlight(stroked_);
        change([&] {
            for (const ValueRef value : stroked_)
                setRule(source_, {file_.layers()[value.layer].name,
                                  file_.layers()[value.layer].values[value.value].name, stroke_.becomes});
        });
        tree_->reveal(*stroked_.begin());
        pick({});
    }

    Source source_;
    ImportedFile file_;
    const Map* into_;
    MergeMode mode_ = MergeMode::KeepEdits;
    Outcomes outcomes_;
    std::optional<Map> map_;
    std::vector<Source> history_;
    std::vector<SavedGuess> openGuesses_;
    ImportBrush stroke_;
    std::set<ValueRef> stroked_;
    std::set<ValueRef> picked_; ///< The values chosen in the tree or the list of findings.
    std::set<ValueRef> highlighted_;
    MappingTree* tree_ = new MappingTree([this](const TerrainRule& rule) { change([&] { setRule(source_, rule); }); },
                                         [this](const std::vector<ValueRef>& values) { pick(values); });
    ImportPreview* preview_ = new ImportPreview(
        [this](PointerAction kind, Vec2 point, Qt::MouseButton button) { handlePointer(kind, point, button); });
    QComboBox* fill_ = new QComboBox(this);
    QComboBox* brush_ = new QComboBox;
    QComboBox* brushLayer_ = new QComboBox;
    QCheckBox* showsArt_ = new QCheckBox("Show the &art");
    QCheckBox* keepsForProject_ = new QCheckBox;
    QLabel* pointed_ = plainLabel("pointed");
    QLabel* summary_ = plainLabel("summary");
    QListWidget* findings_ = new QListWidget;
    QPushButton* undo_ = makeButton("undo-choice", "Undo", [this] { undo(); });
    QPushButton* confirm_ =
        makeButton("confirm", "Confirm", [this] { confirm({openGuesses_.at(findings_->currentRow())}); });
    QPushButton* confirmAll_ = makeButton("confirm-all", "Confirm All", [this] { confirm(openGuesses_); });
    QPushButton* import_ = nullptr;
};

} // namespace

std::optional<Map> askHowToImport(QWidget* parent, const Source& source, const ImportedFile& file, const Map* into) {
    ImportDialog dialog(parent, source, file, into);
    return dialog.exec() == QDialog::Accepted ? dialog.map() : std::nullopt;
}

std::optional<MergeMode> askAboutConflicts(QWidget* parent, const ImportedMap& imported) {
    QDialog dialog(parent);
    dialog.setObjectName("conflicts");
    dialog.setWindowTitle("Import Again");
    auto* const list = new QListWidget;
    list->setObjectName("conflict-list");
    list->setWordWrap(true);
    // A warning may explain the conflicts, as when the source has been resized.
    for (const std::string& warning : imported.warnings)
        new QListWidgetItem(themedIcon("warning"), "Note: " + toQt(warning), list);
    for (const std::string& conflict : imported.conflicts)
        list->addItem(toQt(conflict));
    auto* const buttons = makeDialogButtons(dialog, QDialogButtonBox::Cancel);
    std::optional<MergeMode> mode;
    const auto addAnswer = [&](const char* name, const QString& label, MergeMode answer) {
        QPushButton* const button = makeButton(name, label, [&, answer] {
            mode = answer;
            dialog.accept();
        });
        buttons->addButton(button, QDialogButtonBox::ActionRole);
        return button;
    };
    addAnswer("take-source", "Take the Source's", MergeMode::PreferSource);
    QPushButton* const keepMine = addAnswer("keep-mine", "Keep Mine", MergeMode::KeepEdits);
    auto* const column = new QVBoxLayout(&dialog);
    column->addWidget(new QLabel("The map and its source have both changed here. Your other edits stay either way."));
    addWidgets(*column, {list, buttons});
    // A button can become the default only once it is inside the dialog.
    keepMine->setDefault(true);
    dialog.resize(720, 340);
    dialog.exec();
    return mode;
}

} // namespace waywright::editor
