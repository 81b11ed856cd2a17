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

/// Indexed by ProbeKind.
constexpr std::array probePrompts{"Drag on the map from a start to a goal.", "Click the map to set the start.",
                                  "Drag on the map from the agent to a threat.",
                                  "Drag on the map from a start to a target."};

/// Edits the probe's query and shows its answer. For a path, that is the result of each mode side by side.
class ProbePanel final : public Panel {
public:
    explicit ProbePanel(OpenMap& openMap) : Panel(openMap) {
        column->addWidget(makeProbeTabs(open));
        addModes();
        costs_ = addTable("costs", {"Cost of", "Length", "Cost"});
        column->addStretch();
        refresh(Change::ProbeResult);
    }

private:
    void addModes() {
        addHeading("Answer");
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

    void refresh(Change change) override {
        if (const auto& detour = open.probeResult().detour; change == Change::ProbeResult)
            setNote(detour_,
                    detour ? toQt("By the waypoint: " + detour->verdict + " Right-click it to remove it.") : "",
                    detour && !detour->extraCost);
        if (change == Change::ProbeResult) {
            showModes();
            showOutcome();
            showCosts();
        }
    }

    void showModes() {
        const QSignalBlocker blocker(modes_);
        modes_->setVisible(open.probeSettings().kind == ProbeKind::Path);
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

    /// Says in a sentence what the table of modes does not show.
    QString summaryOf(const ProbeResult& answer) const {
        const ProbeSettings& question = open.probeSettings();
        if (answer.reach) {
            const QString area = "It can reach an area of " + formatCell(answer.reach->area());
            return question.moreGoals.empty() && question.goalTag.empty()
                       ? area + "."
                       : area + QString(", and %1 of the goals.").arg(answer.reach->goals.size());
        }
        if (answer.slide)
            return (answer.slide->blocked ? "A wall stops it after " : "It arrives after ") +
                   formatCell(polylineLength(answer.slide->points)) + " units.";
        if (answer.paths.empty())
            return {};
        const Path& path = answer.paths.front().path;
        if (question.kind == ProbeKind::Flee)
            return QString("It flees %1 units, at a cost of %2.").arg(formatCell(path.length), formatCell(path.cost));
        return path.marker.empty() ? QString() : "The cheapest goal is the marker " + toQt(inQuotes(path.marker)) + ".";
    }

    void showOutcome() {
        const ProbeResult& answer = open.probeResult();
        if (!answer.error.empty())
            setNote(verdict_, toQt(answer.error), true);
        else if (!open.probeSettings().isLaid())
            setNote(verdict_, probePrompts.at(static_cast<std::size_t>(open.probeSettings().kind)));
        else if (answer.reach && answer.reach->status != PathStatus::Found)
            setNote(verdict_, toQt(answer.reach->reason.message), true);
        else if (answer.slide && !answer.slide->fits)
            setNote(verdict_, "The agent has no room at the start.", true);
        else if (!answer.paths.empty() && answer.paths.front().path.status != PathStatus::Found)
            setNote(verdict_, toQt(answer.paths.front().path.reason.message), true);
        else
            setNote(verdict_, summaryOf(answer));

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
            const bool isOfMode = open.probeSettings().kind == ProbeKind::Path;
            costs_->headerItem()->setText(0, isOfMode ? "Cost of " + toQt(nameOf(paths.front().mode)) + " by part"
                                                      : "Cost by part");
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

    QTreeWidget* modes_ = nullptr;
    QLabel* detour_ = nullptr;
    QLabel* verdict_ = nullptr;
    QLabel* bound_ = nullptr;
    QTreeWidget* costs_ = nullptr;
};

} // namespace

QWidget* makeProbePanel(OpenMap& open) {
    return new ProbePanel(open);
}

} // namespace waywright::editor
