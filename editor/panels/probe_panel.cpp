#include "panels/icons.h"
#include "panels/panels.h"
#include "picture/legend_painter.h"

#include <waywright/base/text.h>

#include <QtWidgets>

namespace waywright::editor {
namespace {

QString formatCell(double value) {
    return QString::number(value, 'f', value < 1000 ? 2 : 1);
}

void setCells(QTreeWidgetItem* row, const QStringList& cells) {
    for (int index = 0; index < cells.size(); ++index) {
        row->setText(index + 1, cells[index]);
        row->setTextAlignment(index + 1, Qt::AlignRight | Qt::AlignVCenter);
    }
}

QIcon modeIcon(PathMode mode) {
    QPixmap pixmap(32, 32);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.scale(2, 2);
    paintSwatch(painter, draw::legendOf(mode), {0, 3, 16, 10});
    return pixmap;
}

const Path* pathIn(const ProbeResult& answer, PathMode mode) {
    const auto found = std::ranges::find(answer.paths, mode, &TimedPath::mode);
    return found == answer.paths.end() ? nullptr : &found->path;
}

/// Returns the time at which the last moving object stops or loops, or 0 if nothing moves.
double motionSeconds(const Map& map) {
    double seconds = 0;
    for (const Surface& surface : map.surfaces)
        if (surface.moves())
            seconds = std::max(seconds, surface.motion.keys.back().time);
    return seconds;
}

/// Edits the path probe's query, and shows the result of each path mode side by side.
class ProbePanel final : public Panel {
public:
    explicit ProbePanel(OpenMap& openMap) : Panel(openMap) {
        addQueryFields();
        addModes();
        costs_ = addTable("costs", {"Cost of", "Length", "Cost"});

        addLocks();
        column->addStretch();
        refresh(Change::Map);
        refresh(Change::ProbeResult);
    }

private:
    void addQueryFields() {
        addHeading("Agent");
        QFormLayout* form = addForm();
        const double cell = open.map().world().cellSize;
        agentType_ = addChoice(form, "probeAgentType", "Type", [this](int index) {
            ProbeSettings question = open.probeSettings();
            question.agentType = index;
            question.radius.reset();
            open.set(question);
        });
        agentType_->setToolTip("Whose path to find, and whose mesh the overlays show");
        radius_ = addNumber(form,
                            {"radius", "Radius", "The agent is a disc of this radius. Grid paths ignore it.", 0, 1e6,
                             0.05 * cell, 3, 3 * cell},
                            [this](double radius) { open.set(&ProbeSettings::radius, radius); });
        corridorWidth_ =
            addNumber(form,
                      {"corridorWidth", "Corridor", "The greatest width of the room to steer in. 0 hides it.", 0, 1e6,
                       0.5 * cell, 2, 30 * cell},
                      [this](double width) { open.set(&ProbeSettings::corridorWidth, width); });
        snap_ = addNumber(form,
                          {"snap", "Snap", "How far to move a start at which the agent does not fit", 0, 1e6,
                           0.1 * cell, 2, 5 * cell},
                          [this](double snap) { open.set(&ProbeSettings::snap, snap); });
        if (const double seconds = motionSeconds(open.map()); seconds > 0)
            time_ = addNumber(form, {"time", "Time", "Seconds; places the moving objects", 0, 1e9, 0.5, 1, seconds},
                              [this](double time) { open.set(&ViewOptions::time, time); });
    }

    void addModes() {
        addHeading("Paths");
        detour_ = addNote("detour");
        modes_ = addTable("modes", {"Mode", "Length", "Cost", "Query"});
        modes_->setToolTip("Tick the modes to compare. The query time leaves out the corridor.");
        for (const PathMode mode : probeModes) {
            auto* row = new QTreeWidgetItem(modes_, {toQt(nameOf(mode))});
            row->setIcon(0, modeIcon(mode));
            row->setCheckState(0, Qt::Checked);
        }
        fitRows(modes_, probeModes.size());
        connect(modes_, &QTreeWidget::itemChanged, this, [this] {
            std::set<PathMode> modes;
            for (int row = 0; row < modes_->topLevelItemCount(); ++row)
                if (modes_->topLevelItem(row)->checkState(0) == Qt::Checked)
                    modes.insert(probeModes[row]);
            open.set(&ProbeSettings::modes, modes);
        });
        verdict_ = addNote("verdict");
        bound_ = addNote("bound");
    }

    void addLocks() {
        locksHeading_ = addHeading("Lock for this query");
        locks_ = addTable("locks", {"Id", "Kind"});
        locks_->setHeaderHidden(true);
        locks_->setMinimumHeight(70);
        locks_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
        column->setStretchFactor(locks_, 1);
        connect(locks_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* row) {
            std::vector<std::string> lock = open.probeSettings().lock;
            const std::string& id = lockable_[locks_->indexOfTopLevelItem(row)].first;
            std::erase(lock, id);
            if (row->checkState(0) == Qt::Checked)
                lock.push_back(id);
            open.set(&ProbeSettings::lock, lock);
        });
    }

    void refresh(Change change) override {
        if (const auto& detour = open.probeResult().detour; change == Change::ProbeResult)
            setNote(detour_,
                    detour ? toQt("By the waypoint: " + detour->verdict + " Right-click it to remove it.") : "",
                    detour && !detour->extraCost);
        if (change == Change::Map)
            listLocks();
        if (change == Change::Map || change == Change::ProbeSettings || change == Change::View)
            showQuery();
        if (change == Change::ProbeResult) {
            showModes();
            showOutcome();
            showCosts();
        }
    }

    void listLocks() {
        decltype(lockable_) lockable;
        for (const Surface& surface : open.map().surfaces)
            if (surface.kind == SurfaceKind::Lot || surface.kind == SurfaceKind::Object)
                lockable.emplace_back(surface.id, surface.kind == SurfaceKind::Lot ? "lot" : "object");
        for (const Portal& portal : open.map().portals)
            lockable.emplace_back(portal.id, "portal");
        locksHeading_->setHidden(lockable.empty());
        locks_->setHidden(lockable.empty());
        if (lockable == lockable_)
            return;
        lockable_ = std::move(lockable);
        const QSignalBlocker blocker(locks_);
        locks_->clear();
        for (const auto& [id, kind] : lockable_) {
            auto* row = new QTreeWidgetItem(locks_, {toQt(id)});
            setCells(row, {kind});
            row->setForeground(1, palette().placeholderText());
        }
    }

    void showQuery() {
        const ProbeSettings& question = open.probeSettings();
        setItems(*agentType_, idsIn(open.map().agentTypes));
        agentType_->setCurrentIndex(static_cast<int>(question.agentType));
        showNumber(radius_, open.probedRadius());
        showNumber(corridorWidth_, question.corridorWidth);
        showNumber(snap_, question.snap);
        if (time_)
            showNumber(time_, open.view().time);
        const QSignalBlocker blocker(locks_);
        for (int row = 0; row < locks_->topLevelItemCount(); ++row) {
            const bool locked = std::ranges::find(question.lock, lockable_[row].first) != question.lock.end();
            locks_->topLevelItem(row)->setCheckState(0, locked ? Qt::Checked : Qt::Unchecked);
        }
    }

    void showModes() {
        const QSignalBlocker blocker(modes_);
        const auto& paths = open.probeResult().paths;
        for (int row = 0; row < modes_->topLevelItemCount(); ++row) {
            const auto timed = std::ranges::find(paths, probeModes[row], &TimedPath::mode);
            QStringList cells{"", "", ""};
            if (timed != paths.end()) {
                const Path& path = timed->path;
                cells = {path.status == PathStatus::Invalid ? "" : formatCell(path.length),
                         path.status == PathStatus::Found ? formatCell(path.cost) : toQt(nameOf(path.status)),
                         formatDuration(timed->seconds)};
            }
            setCells(modes_->topLevelItem(row), cells);
        }
    }

    void showOutcome() {
        const ProbeResult& answer = open.probeResult();
        if (!answer.error.empty())
            setNote(verdict_, toQt(answer.error), true);
        else if (!open.probeSettings().to)
            setNote(verdict_, "Drag on the map from a start to a goal.");
        else if (!answer.paths.empty() && answer.paths.front().path.status != PathStatus::Found)
            setNote(verdict_, toQt(answer.paths.front().path.reason.message), true);
        else
            setNote(verdict_, {});

        QString bound;
        if (const Path* shortest = pathIn(answer, PathMode::Shortest);
            shortest && shortest->status == PathStatus::Found) {
            bound = QString("Shortest is %1: lower bound %2.")
                        .arg(shortest->proved ? "proved" : "not proved", formatCell(shortest->lowerBound));
            const Path* fast = pathIn(answer, PathMode::Fast);
            if (fast && shortest->cost > 0 && fast->cost > shortest->cost * 1.0005)
                bound += QString(" Fast costs %1% more.").arg((fast->cost / shortest->cost - 1) * 100, 0, 'f', 1);
        }
        if (const Path* path = answer.paths.empty() ? nullptr : &answer.paths.front().path;
            path && formatCell(path->groundLength) != formatCell(path->length))
            bound = QString("Length over the ground: %1. %2").arg(formatCell(path->groundLength), bound).trimmed();
        setNote(bound_, bound);
    }

    void showCosts() {
        costs_->clear();
        if (const auto& paths = open.probeResult().paths; !paths.empty()) {
            costs_->headerItem()->setText(0, "Cost of " + toQt(nameOf(paths.front().mode)) + " by part");
            for (const CostPart& part : splitCost(open.map(), paths.front().path)) {
                auto* row = new QTreeWidgetItem(costs_, {toQt(part.name)});
                setCells(row, {part.terrain ? formatCell(part.length) : "portal", formatCell(part.cost)});
                if (part.terrain)
                    row->setIcon(0, terrainIcon(open.map().terrains[*part.terrain]));
            }
        }
        costs_->setHidden(costs_->topLevelItemCount() == 0);
        fitRows(costs_, 7);
    }

    QComboBox* agentType_ = nullptr;
    QDoubleSpinBox* radius_ = nullptr;
    QDoubleSpinBox* corridorWidth_ = nullptr;
    QDoubleSpinBox* snap_ = nullptr;
    QDoubleSpinBox* time_ = nullptr; ///< Null if the map has no moving object.
    QTreeWidget* modes_ = nullptr;
    QLabel* detour_ = nullptr;
    QLabel* verdict_ = nullptr;
    QLabel* bound_ = nullptr;
    QTreeWidget* costs_ = nullptr;
    QLabel* locksHeading_ = nullptr;
    QTreeWidget* locks_ = nullptr;
    std::vector<std::pair<std::string, const char*>> lockable_; ///< The id and kind of each lockable entity.
};

} // namespace

QWidget* makeProbePanel(OpenMap& open) {
    return new ProbePanel(open);
}

} // namespace waywright::editor
