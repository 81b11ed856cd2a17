#include "debugger/debug_panel.h"
#include "debugger/plot.h"

namespace waywright::editor {
namespace {

template <class Value>
Series seriesOf(const RunPlot& plot, Color color, Value FrameSummary::*value, double scale = 1) {
    Series series{color, {}, color == colors::grey};
    series.points.reserve(plot.points.size());
    for (const FrameSummary& point : plot.points)
        series.points.push_back({point.seconds, scale * point.*value});
    return series;
}

/// Plots a run's arrivals, waits and step times, and sets the recording's memory budget.
class PlotsPanel final : public DebugPanel {
public:
    explicit PlotsPanel(OpenMap& openMap) : DebugPanel(openMap, {Change::Run}) {
        beginColumn(1);
        column->setStretchFactor(addRow({arrivals_, waiting_, stepTime_}), 1);
        for (Plot* plot : {arrivals_, waiting_, stepTime_})
            plot->onPick = [this](double seconds) { seekTo(seconds); };
        note_ = plainLabel("plotsNote");
        budget_ = makeNumber("recordBudget", 16, 65536, 0, " MB");
        budget_->setValue(static_cast<double>(open.playback().budget >> 20U));
        budget_->setToolTip("Past this, seeks far from the present frame take longer");
        connect(budget_, &QDoubleSpinBox::valueChanged, this,
                [this](double megabytes) { open.playback().budget = static_cast<std::size_t>(megabytes) << 20U; });
        used_ = plainLabel("recordSize");
        addRow({note_, used_, budget_})->setStretchFactor(note_, 1);
    }

private:
    void seekTo(double seconds) {
        if (const RunView* run = open.playback().run())
            open.playback().seek((std::ranges::lower_bound(run->plot.points, seconds, {}, &FrameSummary::seconds) -
                                  run->plot.points.begin()) *
                                 run->plot.stride);
    }

    void showState() override {
        using namespace colors;
        static const RunView noRun;
        const RunView& run = open.playback().run() ? *open.playback().run() : noRun;
        const double now = run.crowd.stats.seconds;
        arrivals_->setSeries({seriesOf(run.abandonedPlot, grey, &FrameSummary::arrivals),
                              seriesOf(run.plot, green, &FrameSummary::arrivals)},
                             now);
        waiting_->setSeries({seriesOf(run.abandonedPlot, grey, &FrameSummary::waiting),
                             seriesOf(run.plot, orange, &FrameSummary::waiting),
                             seriesOf(run.plot, vermilion, &FrameSummary::stuck)},
                            now);
        stepTime_->setSeries({seriesOf(run.plot, sky, &FrameSummary::stepSeconds, 1000)}, now);
        note_->setText(&run == &noRun                     ? "Play the run to plot it."
                       : run.abandonedPlot.points.empty() ? "Click a plot to go to that moment."
                                                          : "Dashed: the run as it went before the edit.");
        used_->setText(
            QString("The record takes %1 MB of").arg(static_cast<double>(run.bytes) / (1U << 20U), 0, 'f', 1));
    }

    Plot* arrivals_ = new Plot("arrivalsPlot", "Arrivals so far", "s");
    Plot* waiting_ = new Plot("waitingPlot", "Agents waiting, and stuck", "s");
    Plot* stepTime_ = new Plot("stepTimePlot", "Time for a step, ms", "s");
    QLabel* note_;
    QLabel* used_;
    QDoubleSpinBox* budget_;
};

} // namespace

QWidget* makePlotsPanel(OpenMap& open) {
    return new PlotsPanel(open);
}

} // namespace waywright::editor
