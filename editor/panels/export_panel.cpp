#include "panels/icons.h"
#include "panels/panels.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

/// Lists the map's saved polygon exports, then a trial export of each polygon format for each agent type.
std::vector<ExportTarget> exportsToOffer(const Map& map) {
    std::vector<ExportTarget> targets;
    for (const ExportTarget& target : map.exports)
        if (const auto format = findExportFormat(target); format && (*format)->hasPolygons)
            targets.push_back(target);
    for (const AgentType& type : map.agentTypes)
        for (const FileFormat& format : exportFormats())
            if (const bool isDefault = &type == &map.agentTypes.front();
                format.hasPolygons && (isDefault || format.isForOneAgentType))
                targets.push_back(previewTarget(format, isDefault ? "" : type.id));
    return targets;
}

QString summaryOf(const ExportView& view) {
    if (view.losses.empty())
        return "Checked against the map: no way is lost.";
    return QString("It differs from the map in %1. Click a line to go there.")
        .arg(view.losses.size() == 1 ? "1 place" : QString("%1 places").arg(view.losses.size()));
}

/// Chooses the export that is drawn over the map, and lists its losses. Clicking a loss shows its location.
class ExportPanel final : public Panel {
public:
    ExportPanel(OpenMap& openMap, Reveal reveal)
        : Panel(openMap), reveal_(std::move(reveal)), shown_(makeCheckBox("showExport", "Show")),
          choice_(makeChoice("shownExport")) {
        column->setContentsMargins(8, 6, 8, 6);
        shown_->setToolTip("Lay the export's polygons and links over the map.");
        choice_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        choice_->setMaxVisibleItems(20);
        auto* row = new QHBoxLayout;
        row->addWidget(shown_);
        row->addWidget(choice_, 1);
        column->addLayout(row);
        note_ = addNote("exportNote");
        losses_ = addMessageList("exportLosses");

        connect(shown_, &QCheckBox::clicked, this, [this](bool shown) { open.set(&ViewOptions::showsExport, shown); });
        connect(choice_, &QComboBox::activated, this, [this](int index) { choose(ExportTarget(choices_.at(index))); });
        connect(losses_, &QListWidget::currentRowChanged, this, &ExportPanel::goToCurrent);
        connect(losses_, &QListWidget::itemClicked, this, &ExportPanel::goToCurrent);
        showChoices();
        showLosses();
    }

private:
    void refresh(Change change) override {
        if (change == Change::History || change == Change::View)
            showChoices();
        if (change == Change::Map || change == Change::Bake || change == Change::View || change == Change::Export)
            showLosses();
    }

    void showChoices() {
        shown_->setChecked(open.view().showsExport);
        const ExportTarget chosen = open.chosenExport();
        std::vector<ExportTarget> targets = exportsToOffer(open.map());
        if (std::ranges::find(targets, chosen) == targets.end())
            targets.insert(targets.begin(), chosen);
        if (targets != choices_) {
            choices_ = std::move(targets);
            choice_->clear();
            for (const ExportTarget& target : choices_) {
                const std::filesystem::path file(target.file);
                choice_->addItem(toQt((file.has_parent_path() ? file.filename().string() + ": " : "") +
                                      describeExport(open.map(), target)));
            }
            choice_->view()->setMinimumWidth(choice_->view()->sizeHintForColumn(0) + 40);
        }
        choice_->setCurrentIndex(static_cast<int>(std::ranges::find(choices_, chosen) - choices_.begin()));
        choice_->setToolTip(literalTip(choice_->currentText()));
    }

    void showLosses() {
        const ExportView* view = open.exportView();
        const bool isPending = open.view().showsExport && !open.isStopped();
        if (!view)
            setNote(note_,
                    isPending ? "Working it out…" : "Show an export to check it against the map. No file is written.");
        else if (!view->isUpToDateFor(open.map()))
            setNote(note_, isPending ? "Out of date. Working it out again…" : "Out of date: the map has changed since.",
                    true);
        else if (!view->error.empty())
            setNote(note_, "It cannot be made: " + toQt(view->error), true);
        else
            setNote(note_, summaryOf(*view), !view->losses.empty());

        // A longer list would be slow to fill.
        constexpr std::size_t maxLossesListed = 300;
        QStringList rows;
        for (std::size_t index = 0; view && index < std::min(maxLossesListed, view->losses.size()); ++index)
            rows << QString::number(index + 1) + ". " + toQt(view->losses[index].message);
        bool isSame = rows.size() == losses_->count();
        for (int index = 0; isSame && index < losses_->count(); ++index)
            isSame = losses_->item(index)->text() == rows[index];
        if (isSame)
            return;
        const QSignalBlocker blocker(losses_);
        const QIcon icon = themedIcon("warning");
        losses_->clear();
        for (const QString& text : rows)
            losses_->addItem(new QListWidgetItem(icon, text));
    }

    void choose(const ExportTarget& target) {
        ViewOptions view = open.view();
        view.chosenExport = target;
        view.showsExport = true;
        open.set(view);
    }

    void goToCurrent() {
        const ExportView* shown = open.exportView();
        if (!shown || losses_->currentRow() < 0 || losses_->currentRow() >= std::ssize(shown->losses))
            return;
        const Place place = shown->losses[losses_->currentRow()].place;
        const auto surface = open.posedMap().find(place.surface);
        if (!surface)
            return;
        ViewOptions view = open.view();
        view.storey = open.posedMap().placed(*surface).storey;
        view.showsExport = true;
        open.set(view);
        const Vec2 point = open.posedMap().toWorld(place);
        reveal_({point, point});
    }

    Reveal reveal_;
    std::vector<ExportTarget> choices_;
    QCheckBox* shown_;
    QComboBox* choice_;
    QLabel* note_ = nullptr;
    QListWidget* losses_;
};

} // namespace

QWidget* makeExportPanel(OpenMap& open, const Reveal& reveal) {
    return new ExportPanel(open, reveal);
}

} // namespace waywright::editor
