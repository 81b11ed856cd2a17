#include "debugger/debug_panel.h"
#include "edits/checks.h"
#include "panels/icons.h"

#include <cassert>
#include <cmath>

namespace waywright::editor {
namespace {

/// Edits the checks that are saved in the map, and shows whether each passes.
class ChecksPanel final : public DebugPanel {
public:
    explicit ChecksPanel(OpenMap& openMap)
        : DebugPanel(openMap, {Change::Problems, Change::History, Change::ProbeResult}) {
        beginColumn(1);
        kind_ = makeChoice("checkKind",
                           {"the probe's goal is reachable", "the probe's goal is unreachable",
                            "the probe's path costs under", "the probe's path uses", "the probe's path avoids",
                            "all agents arrive within"},
                           "What must stay true");
        limit_ = makeNumber("checkLimit", 0.01, 1e9, 2);
        portal_ = makeChoice("checkPortal", {}, "Which portal");
        add_ = makeButton("addCheck", "Save Check", [this] { add(); });
        remove_ = makeButton("removeCheck", "Remove", [this] { remove(); });
        addRow({new QLabel("Check that"), kind_, limit_, portal_, add_, remove_})->insertStretch(5);
        connect(kind_, &QComboBox::currentIndexChanged, this, [this] {
            showState();
            suggest();
        });
        note_ = addNote("checkNote");
        list_ = addList("checks", {"Name", "Wants", "Found"}, 2);
        list_->headerItem()->setToolTip(0, "Double-click a name to change it");
        list_->setEditTriggers(QAbstractItemView::NoEditTriggers);
        connect(list_, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
            probeCheck(open, Check(open.map().checks[list_->indexOfTopLevelItem(item)]));
        });
        connect(list_, &QTreeWidget::itemDoubleClicked, this,
                [this](QTreeWidgetItem* item) { list_->editItem(item, 0); });
        connect(list_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
            rename(list_->indexOfTopLevelItem(item), item->text(0).trimmed().toStdString());
        });
    }

private:
    Check draftCheck() const {
        return newCheck(open, static_cast<CheckKind>(kind_->currentIndex()), limit_->value(),
                        portal_->currentText().toStdString());
    }

    /// Prefills the limit with the current cost or run time plus 10%.
    void suggest() {
        const Path* path = open.probeResult().paths.empty() ? nullptr : &open.probeResult().paths.front().path;
        const RunView* run = open.playback().run();
        const bool isOfPath = draftCheck().isOfPath();
        limit_->setSuffix(isOfPath ? "" : " s");
        limit_->setValue(std::ceil(isOfPath                    ? (path ? 1.1 * path->cost : 100)
                                   : run && run->lastFrame > 0 ? 1.1 * run->plot.points.back().seconds
                                                               : 60));
        if (path && path->legs.size() > 1 && draftCheck().kind == CheckKind::UsesPortal)
            portal_->setCurrentText(toQt(path->legs[0].portal));
    }

    void commit(const std::string& name, Map map) {
        const Result<> edited = open.document().edit(name, std::move(map));
        showState();
        if (!edited)
            setOutcome(note_, edited);
    }

    void add() {
        Map map = open.map();
        map.checks.push_back(draftCheck());
        commit("Save Check", std::move(map));
    }

    void remove() {
        const int row = list_->indexOfTopLevelItem(list_->currentItem());
        assert(!open.map().checks.empty() && row < std::ssize(open.map().checks));
        Map map = open.map();
        map.checks.erase(row < 0 ? map.checks.size() - 1 : row);
        commit("Remove Check", std::move(map));
    }

    void rename(int row, std::string id) {
        Map map = open.map();
        map.checks.edit(row).id = std::move(id);
        commit("Rename Check", std::move(map));
    }

    void showState() override {
        if (draftCheck().hasPortal())
            showPortals(portal_);
        const Check draft = draftCheck();
        limit_->setVisible(draft.hasLimit());
        portal_->setVisible(draft.hasPortal());
        const bool lacksProbe = draft.isOfPath() && !open.probeSettings().isPlainPath();
        const bool lacksPortal = draft.hasPortal() && draft.portal.empty();
        add_->setEnabled(!lacksProbe && !lacksPortal);
        remove_->setEnabled(!open.map().checks.empty());
        setNote(
            note_,
            lacksPortal ? "The map has no portal."
            : lacksProbe && open.probeSettings().isLaid()
                ? "A check holds a path to one goal, with the map's own costs and no tolls."
            : lacksProbe && open.map().checks.empty()
                ? "Lay a path with the Path Probe (Q) first. Checks are saved in the map and run again after each edit."
                : "");

        const std::vector<Verdict>& verdicts = open.validator().verdicts();
        QList<QStringList> rows;
        QList<QIcon> icons;
        for (const Check& check : open.map().checks) {
            const auto verdict = std::ranges::find(verdicts, check, &Verdict::check);
            const bool isKnown = verdict != verdicts.end();
            rows << QStringList{toQt(check.id), toQt(describe(check)), isKnown ? toQt(verdict->finding) : "Running…"};
            icons << (isKnown ? themedIcon(verdict->passed ? "passed" : "error") : QIcon());
        }
        setRows(list_, rows);
        const QSignalBlocker blocker(list_);
        for (int row = 0; row < rows.size(); ++row) {
            list_->topLevelItem(row)->setIcon(0, icons[row]);
            list_->topLevelItem(row)->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable);
        }
    }

    QComboBox* kind_;
    QDoubleSpinBox* limit_;
    QComboBox* portal_;
    QPushButton* add_;
    QPushButton* remove_;
    QLabel* note_;
    QTreeWidget* list_;
};

} // namespace

QWidget* makeChecksPanel(OpenMap& open) {
    return new ChecksPanel(open);
}

} // namespace waywright::editor
