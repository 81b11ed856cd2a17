#include "debugger/debug_panel.h"

#include <QButtonGroup>
#include <QGridLayout>
#include <QRadioButton>

namespace waywright::editor {
namespace {

struct HeatChoice {
    const char* name;
    const char* text;
    const char* meaning;
    std::optional<HeatKind> kind;
};

constexpr int densityChoice = 1;
constexpr std::array<HeatChoice, 7> heatChoices{
    {{"heatNone", "None",
      "Choose a quantity to see over the whole map. The legend has its scale, and Inspect (N) reads it off."},
     {"heatDensity", "Density now",
      "What agents and soft obstacles add to each cell: 1 under each, fading to 0 at the reach r."},
     {"heatTraffic", "Traffic", "How many times an agent entered each cell.", HeatKind::Traffic},
     {"heatWaiting", "Waiting", "How long agents waited or were stuck in each cell, added up.", HeatKind::Waiting},
     {"heatCost", "Cost to reach", "The cost of the path to each cell from the probe's start, for the probe's agent.",
      HeatKind::Cost},
     {"heatClearance", "Clearance", "The distance to the nearest ground that the probe's agent type may not use.",
      HeatKind::Clearance},
     {"heatReach", "Where it can get to",
      "The cells that the probe's agent can reach from the probe's start, at its radius and with its locks.",
      HeatKind::Reach}}};

/// Chooses the heat map that is drawn over the ground.
class HeatPanel final : public DebugPanel {
public:
    explicit HeatPanel(OpenMap& openMap)
        : DebugPanel(openMap, {Change::View, Change::Analysis, Change::Run}), choices_(new QButtonGroup(this)) {
        beginColumn(0, 330);
        auto* grid = new QGridLayout;
        for (int index = 0; index < std::ssize(heatChoices); ++index) {
            auto* button = new QRadioButton(heatChoices[index].text);
            button->setObjectName(heatChoices[index].name);
            button->setFocusPolicy(Qt::TabFocus);
            choices_->addButton(button, index);
            grid->addWidget(button, index < 4 ? index : index - 3, index / 4);
        }
        column->addLayout(grid);
        column->addStretch();
        connect(choices_, &QButtonGroup::idClicked, this, [this](int index) {
            ViewOptions view = open.view();
            view.heat = heatChoices.at(index).kind;
            view.overlays.density = index == densityChoice;
            open.set(view);
        });
        beginColumn(1);
        meaning_ = addNote("heatMeaning");
        first_ = makeNumber("heatFirst", 0, 1e9, 0);
        last_ = makeNumber("heatLast", 0, 1e9, 0);
        last_->setSpecialValueText("now");
        range_ = new QWidget;
        auto* row = marginlessLayout<QHBoxLayout>(range_);
        addWidgets(*row, {new QLabel("From frame"), first_, new QLabel("to"), last_});
        row->addStretch();
        column->addWidget(range_);
        for (const QDoubleSpinBox* box : {first_, last_})
            connect(box, &QDoubleSpinBox::valueChanged, this, [this] {
                const auto last = static_cast<std::int64_t>(last_->value());
                open.set(&ViewOptions::heatRange,
                         {static_cast<std::int64_t>(first_->value()), last > 0 ? std::optional(last) : std::nullopt});
            });
        warning_ = addNote("heatTrouble");
        column->addStretch();
    }

private:
    void showState() override {
        const ViewOptions& view = open.view();
        const auto index = view.heat
                               ? std::ranges::find(heatChoices, view.heat, &HeatChoice::kind) - heatChoices.begin()
                           : view.overlays.density ? densityChoice
                                                   : 0;
        choices_->button(static_cast<int>(index))->setChecked(true);
        setNote(meaning_, heatChoices.at(index).meaning);
        const bool needsRun = view.heat && isOfRun(*view.heat);
        range_->setVisible(needsRun);
        setNote(warning_,
                needsRun && !open.playback().started() ? "Play the run first." : toQt(open.heatMapBuilder().error()),
                true);
    }

    QButtonGroup* choices_;
    QLabel* meaning_;
    QWidget* range_;
    QDoubleSpinBox* first_;
    QDoubleSpinBox* last_;
    QLabel* warning_;
};

} // namespace

QWidget* makeHeatPanel(OpenMap& open) {
    return new HeatPanel(open);
}

} // namespace waywright::editor
