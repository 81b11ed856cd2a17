#include "debugger/debug_panel.h"

#include <QHideEvent>
#include <QSlider>
#include <QStandardItemModel>

namespace waywright::editor {
namespace {

constexpr int maxStepsListed = 40;

/// Steps through the recorded search of the probe or of the selected agent.
class SearchPanel final : public DebugPanel {
public:
    explicit SearchPanel(OpenMap& openMap)
        : DebugPanel(openMap, {Change::Analysis, Change::ProbeSettings, Change::Selection, Change::Run}) {
        beginColumn(1);
        source_ =
            makeChoice("searchSource", {"Off", "Probe: fast", "Probe: shortest", "Probe: grid", "The selected agent"},
                       "Whose search to step through");
        connect(source_, &QComboBox::activated, this, [this](int index) { choose(index); });
        slider_ = new QSlider(Qt::Horizontal);
        slider_->setObjectName("searchStep");
        slider_->setFocusPolicy(Qt::TabFocus);
        connect(slider_, &QSlider::valueChanged, this, [this](int step) { open.search().goTo(step); });
        count_ = plainLabel("searchCount");
        count_->setMinimumWidth(120);
        const auto move = [this](int steps) {
            return [this, steps] { open.search().goTo(static_cast<std::int64_t>(open.search().step()) + steps); };
        };
        buttons_ = {makeIconButton("searchSkipBack", "previous-event", "Back to the last turning point",
                                   [this] { open.search().skip(true); }),
                    makeIconButton("searchBack", "step-back", "One step back  (Shift+F9)", move(-1)),
                    makeIconButton("searchOn", "step", "One step on  (F9)", move(1)),
                    makeIconButton("searchSkip", "next-event", "On to the next turning point",
                                   [this] { open.search().skip(false); })};
        for (QToolButton* button : buttons_)
            button->setAutoRepeat(true);
        addRow({source_, buttons_[0], buttons_[1], buttons_[2], buttons_[3], slider_, count_})
            ->setStretchFactor(slider_, 1);
        note_ = addNote("searchNote");
        steps_ = addList("searchSteps", {"Step", "What the search does"}, 1);
        steps_->setHeaderHidden(true);
        connect(steps_, &QTreeWidget::itemClicked, this,
                [this](const QTreeWidgetItem* item) { open.search().goTo(item->text(0).toLongLong()); });
    }

private:
    static constexpr int agentSource = probeModes.size() + 1;

    /// An open search hides the probe's paths on the map, so it is closed when its page is hidden.
    void hideEvent(QHideEvent* event) override {
        if (!event->spontaneous())
            open.search().close();
    }

    void choose(int source) {
        if (source == 0)
            open.search().close();
        else if (source == agentSource)
            open.traceAgent();
        else
            open.traceProbe(probeModes.at(source - 1));
        showState();
    }

    QString advice() const {
        const SearchTrace* trace = open.search().trace();
        if (!trace)
            return open.probeSettings().hasPath()
                       ? "Choose a search to step through."
                       : "Lay a path with the Path Probe (Q), or select an agent of a run. Then choose its search.";
        if (trace->size() > 0)
            return trace->isCut ? "The search went on past these steps, which are as many as are kept." : "";
        if (open.search().agent().empty() || !open.playback().started())
            return "Step the run and select an agent first.";
        return "This agent has no search to show: it has arrived, or follows the grid solver's field of costs. The "
               "Agent page has the moves that it weighs.";
    }

    void showState() override {
        const SearchStepper& search = open.search();
        const SearchTrace* trace = search.trace();
        const auto mode = search.mode();
        for (int source = 1; source < agentSource; ++source)
            qobject_cast<QStandardItemModel*>(source_->model())
                ->item(source)
                ->setEnabled(open.probeSettings().hasPath());
        source_->setCurrentIndex(mode ? static_cast<int>(*mode) + 1 : trace ? agentSource : 0);
        const int size = trace ? static_cast<int>(trace->size()) : 0;
        const int step = trace ? static_cast<int>(search.step()) : 0;
        const QSignalBlocker blocker(slider_);
        slider_->setRange(std::min(size, 1), size);
        slider_->setValue(step);
        slider_->setEnabled(size > 0);
        for (QToolButton* button : buttons_)
            button->setEnabled(size > 0);
        count_->setText(size > 0 ? QString("Step %1 of %2").arg(step).arg(size) : "");
        setNote(note_, advice());
        QList<QStringList> rows;
        for (int each = step; each > std::max(step - maxStepsListed, 0); --each)
            rows << QStringList{QString::number(each), toQt(trace->describe(each - 1))};
        setRows(steps_, rows);
        steps_->setCurrentItem(steps_->topLevelItem(0));
    }

    QComboBox* source_;
    std::array<QToolButton*, 4> buttons_{};
    QSlider* slider_;
    QLabel* count_;
    QLabel* note_;
    QTreeWidget* steps_;
};

} // namespace

QWidget* makeSearchPanel(OpenMap& open) {
    return new SearchPanel(open);
}

} // namespace waywright::editor
