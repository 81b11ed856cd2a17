#include "debugger/debug_panel.h"
#include "debugger/plot.h"
#include "picture/list_painter.h"

#include <waywright/base/text.h>

namespace waywright::editor {
namespace {

double minClearance(const PinnedPath& pin) {
    return pin.profile.empty() ? infinity : std::ranges::min(pin.profile, {}, &PathSample::clearance).clearance;
}

/// Compares pinned paths in a table, and plots their cost, clearance and height.
class ComparePanel final : public DebugPanel {
public:
    explicit ComparePanel(OpenMap& openMap) : DebugPanel(openMap, {Change::Analysis, Change::ProbeSettings}) {
        beginColumn(8);
        pin_ = makeButton("pinPath", "Pin the Probe", [this] { pinProbe(); });
        pin_->setToolTip("Keep its path in each ticked mode. Then change the type or the radius, and pin again.");
        unpin_ = makeButton("unpinPath", "Unpin", [this] {
            if (const QTreeWidgetItem* item = table_->currentItem()
                                                  ? table_->currentItem()
                                                  : table_->topLevelItem(table_->topLevelItemCount() - 1))
                open.pinnedPaths().remove(item->text(0).toInt());
        });
        addRow({pin_, unpin_})->addStretch();
        note_ = addNote("compareNote");
        table_ = addList("pins", {"Pin", "Agent", "Radius", "Mode", "Length", "Cost", "Clear"}, 1);
        table_->headerItem()->setToolTip(6, "The least distance from the path to a wall");
        for (auto& [plot, value] : plots_) {
            beginColumn(3);
            column->addWidget(plot);
        }
    }

private:
    void pinProbe() {
        PathQuery query = open.probedQuery();
        for (const PathMode mode : open.probeSettings().modes) {
            query.mode = mode;
            open.pinnedPaths().add(query);
        }
    }

    QStringList rowOf(const PinnedPath& pin) const {
        const auto type = indexOfId(open.map().agentTypes, pin.query.who.agent);
        const double radius = pin.query.who.radius.value_or(type ? open.map().agentTypes[*type].radius : infinity);
        const bool isFound = pin.path.status == PathStatus::Found;
        return {QString::number(pin.number),  toQt(pin.query.who.agent),
                formatCell(radius),           toQt(nameOf(pin.query.mode)),
                formatCell(pin.path.length),  isFound ? formatCell(pin.path.cost) : toQt(nameOf(pin.path.status)),
                formatCell(minClearance(pin))};
    }

    void showState() override {
        const std::vector<PinnedPath>& pinnedPaths = open.pinnedPaths().all();
        pin_->setEnabled(open.probeSettings().hasPath());
        unpin_->setEnabled(!pinnedPaths.empty());
        setNote(note_, pinnedPaths.empty() ? "Lay a path with the Path Probe (Q), and pin it." : "");
        QList<QStringList> rows;
        for (const PinnedPath& pin : pinnedPaths)
            rows << rowOf(pin);
        setRows(table_, rows);
        for (int row = 0; row < rows.size(); ++row) {
            const PinnedPath& pin = pinnedPaths[row];
            table_->topLevelItem(row)->setData(0, Qt::DecorationRole, toQt(colorOf(pin)));
            if (pin.path.status != PathStatus::Found)
                table_->topLevelItem(row)->setToolTip(
                    5, literalTip(toQt(pin.error.empty() ? pin.path.reason.message : pin.error)));
        }
        for (const auto& [plot, value] : plots_) {
            std::vector<Series> series;
            for (const PinnedPath& pin : pinnedPaths) {
                Series& line = series.emplace_back(Series{colorOf(pin)});
                for (const PathSample& sample : pin.profile)
                    line.points.push_back({sample.distance, sample.*value});
            }
            plot->setSeries(std::move(series));
        }
    }

    QPushButton* pin_;
    QPushButton* unpin_;
    QLabel* note_;
    QTreeWidget* table_;
    std::array<std::pair<Plot*, double PathSample::*>, 3> plots_{
        {{new Plot("costPlot", "Cost so far", "units"), &PathSample::cost},
         {new Plot("clearancePlot", "Clearance", "units"), &PathSample::clearance},
         {new Plot("heightPlot", "Height", "units"), &PathSample::height}}};
};

} // namespace

QWidget* makeComparePanel(OpenMap& open) {
    return new ComparePanel(open);
}

} // namespace waywright::editor
