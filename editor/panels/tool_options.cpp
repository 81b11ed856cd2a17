#include "panels/panels.h"
#include "tools/tool_box.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

/// A bar with the name and the settings of the current tool.
class ToolOptions final : public QWidget {
public:
    ToolOptions(OpenMap& open, ToolBox& tools)
        : open_(open), tools_(tools), row_(new QHBoxLayout(this)), title_(plainLabel("toolName")),
          leave_(makeButton("leaveInside", {}, [&open] { open.set(&Selection::inside, {}); })) {
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFixedHeight(fontMetrics().height() + 18);
        row_->setContentsMargins(10, 0, 6, 0);
        row_->setSpacing(14);
        row_->addWidget(title_);
        addGridOptions();
        addTownOptions();
        addCrowdOptions();
        add({&probeTool}, {}, makeProbeOptions(open), "", [] {});
        row_->addStretch();
        leave_->setToolTip("Go back to the whole map (Esc)");
        row_->addWidget(leave_);
        subscriptions_ = {tools.chosen.subscribe([this] { refresh(); }), open.subscribe([this](Change change) {
                              if (change == Change::ToolSettings || change == Change::History ||
                                  change == Change::Selection)
                                  refresh();
                          })};
        refresh();
    }

private:
    using Tools = std::vector<const Tool*>;

    struct Option {
        QWidget* widget;
        Tools tools;
        std::function<void()> show;
    };

    void addGridOptions() {
        addNumber({&brushTool, &eraserTool, &lineTool, &rectangleTool, &ellipseTool}, "brushSize", "Size",
                  "Cells across. [ and ] change it.", &ToolSettings::brushSize, 1, 64);
        addChoice({&brushTool, &eraserTool, &lineTool}, "brushShape", "", "The shape of the brush", {"Square", "Round"},
                  &ToolSettings::brushShape);
        addFlag({&rectangleTool, &ellipseTool}, "outlined", "Outline only", "Draw a border, as thick as the size",
                &ToolSettings::outlined);
        addNumber({&raiseTool, &smoothTool, &levelTool}, "heightBrushSize", "Size", "Cells across. [ and ] change it.",
                  &ToolSettings::heightBrushSize, 1, 128);
        addNumber({&raiseTool}, "heightStep", "Step", "How far one stroke raises the middle of the brush",
                  &ToolSettings::heightStep, 0.01, 1000);
    }

    void addTownOptions() {
        addNumber({&roadTool, &objectTool}, "bandWidth", "Width", "Of a road, a wall or a bridge",
                  &ToolSettings::bandWidth, 0.01, 10000);
        addFlag({&roadTool}, "curved", "Curved", "Round the corners off", &ToolSettings::curved);
        addFlag({&boxTool}, "roundBoxes", "Disc", "Drag a disc from its middle, such as a tree or a well",
                &ToolSettings::roundBoxes);
        addFlag({&lotTool}, "lotWalls", "Walls", "Line the border with wall cells, which open at each door",
                &ToolSettings::lotWalls);
        addChoice(
            {&portalTool}, "portalKind", "Kind", "Automatic goes by where the ends lie",
            [] { return QStringList{"Automatic", "Walk", "Door", "Stairs", "Teleport", "Shore"}; },
            [this] {
                const auto kind = open_.toolSettings().portalKind;
                return kind ? 1 + static_cast<int>(*kind) : 0;
            },
            [this](int row) {
                open_.set(&ToolSettings::portalKind,
                          row == 0 ? std::nullopt : std::optional(static_cast<PortalKind>(row - 1)));
            });
        addNumber({&portalTool}, "doorWidth", "Width", "Of doors and stairs", &ToolSettings::doorWidth, 0.01, 10000);
        addFlag({&portalTool}, "oneWay", "One way", "From the first end to the second, or into a lot",
                &ToolSettings::oneWay);
        auto* name = new QLineEdit;
        name->setObjectName("markerName");
        name->setPlaceholderText("its id");
        name->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        name->setFixedWidth(14 * fontMetrics().horizontalAdvance('n'));
        connect(name, &QLineEdit::textEdited, this,
                [this](const QString& text) { open_.set(&ToolSettings::markerName, text.trimmed().toStdString()); });
        connect(name, &QLineEdit::editingFinished, name, &QWidget::clearFocus);
        add({&markerTool}, "Name", name, "Of new markers. Many may share one.", [] {});
        addFlag({&markerTool}, "polygonMarkers", "Polygon", "Click each corner of an area, and end with Enter",
                &ToolSettings::polygonMarkers);
        const Tools snapping{&selectTool, &polygonTool, &boxTool,   &roadTool,  &lotTool,
                             &portalTool, &objectTool,  &routeTool, &markerTool};
        addFlag(snapping, "snapToGrid", "Snap to grid", "Hold Ctrl to place freely", &ToolSettings::snapToGrid);
        addFlag(snapping, "snapToPoints", "Snap to corners", "Of shapes, lots and objects",
                &ToolSettings::snapToPoints);
    }

    void addCrowdOptions() {
        addChoice(
            {&agentTool, &scatterTool, &spawnerTool}, "newAgentType", "Type", "Of new agents",
            [this] { return idsIn(open_.map().agentTypes); },
            [this] { return static_cast<int>(open_.toolSettings().newAgentType); },
            [this](int row) { open_.set(&ToolSettings::newAgentType, row); });
        addNumber({&scatterTool}, "scatterCount", "Count", "Agents in each area, if there is room",
                  &ToolSettings::scatterCount, 1, 10000);
        addChoice({&patrolTool}, "newBehaviour", "Visit stops", "Patrol or wander", {"In order", "At random"},
                  &ToolSettings::newBehaviour);
        addChoice({&obstacleTool}, "obstacleKind", "Kind", "Agents avoid a soft one, and never enter a hard one",
                  {"Soft, as a player", "Hard, as a crate"}, &ToolSettings::newObstacleKind);
        addNumber({&obstacleTool}, "obstacleRadius", "Radius", "Of new obstacles", &ToolSettings::newObstacleRadius,
                  0.05, 1000);
    }

    void add(Tools tools, const QString& label, QWidget* control, const char* tip, std::function<void()> show) {
        auto* holder = new QWidget;
        auto* pair = marginlessLayout<QHBoxLayout>(holder, 6);
        if (!label.isEmpty())
            pair->addWidget(new QLabel(label));
        pair->addWidget(control);
        holder->setToolTip(tip);
        row_->addWidget(holder);
        options_.push_back({holder, std::move(tools), [control, show = std::move(show)] {
                                const QSignalBlocker blocker(control);
                                show();
                            }});
    }

    void addFlag(const Tools& tools, const char* name, const char* label, const char* tip, bool ToolSettings::*flag) {
        QCheckBox* box = makeCheckBox(name, label);
        connect(box, &QCheckBox::toggled, this, [this, flag](bool on) { open_.set(flag, on); });
        add(tools, {}, box, tip, [this, box, flag] { box->setChecked(open_.toolSettings().*flag); });
    }

    template <class Number>
    void addNumber(const Tools& tools, const char* name, const char* label, const char* tip,
                   Number ToolSettings::*number, double min, double max) {
        QDoubleSpinBox* box = makeNumber(name, min, max, std::is_integral_v<Number> ? 0 : 2);
        box->setSingleStep(std::is_integral_v<Number> ? 1 : 0.25);
        box->setFixedWidth(fontMetrics().horizontalAdvance("00000") + 30);
        connect(box, &QDoubleSpinBox::valueChanged, this,
                [this, number](double value) { open_.set(number, static_cast<Number>(value)); });
        // Give up the focus after Enter, so that the tools' single-key shortcuts work again.
        connect(box, &QDoubleSpinBox::editingFinished, box, &QWidget::clearFocus);
        add(tools, label, box, tip, [this, box, number] { box->setValue(open_.toolSettings().*number); });
    }

    void addChoice(const Tools& tools, const char* name, const char* label, const char* tip,
                   std::function<QStringList()> items, std::function<int()> chosen,
                   const std::function<void(int)>& choose) {
        QComboBox* box = makeChoice(name);
        box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        connect(box, &QComboBox::activated, this, choose);
        add(tools, label, box, tip, [box, items = std::move(items), chosen = std::move(chosen)] {
            setItems(*box, items());
            box->setCurrentIndex(chosen());
        });
    }

    template <class Position>
    void addChoice(const Tools& tools, const char* name, const char* label, const char* tip, const QStringList& items,
                   Position ToolSettings::*position) {
        addChoice(
            tools, name, label, tip, [items] { return items; },
            [this, position] { return static_cast<int>(open_.toolSettings().*position); },
            [this, position](int row) { open_.set(position, static_cast<Position>(row)); });
    }

    void refresh() {
        const Tool& tool = tools_.tool();
        const auto& stamp = open_.toolSettings().stamp;
        const bool stamps =
            stamp &&
            std::ranges::count(std::array{&brushTool, &lineTool, &fillTool, &rectangleTool, &ellipseTool}, &tool) > 0;
        title_->setText(
            toQt(tool.name) +
            (stamps ? QString(": stamp of %1 × %2").arg(stamp->cells.width()).arg(stamp->cells.height()) : ""));
        for (const Option& option : options_) {
            option.widget->setVisible(std::ranges::count(option.tools, &tool) > 0);
            if (!option.widget->isHidden())
                option.show();
        }
        leave_->setVisible(!open_.selection().inside.empty());
        leave_->setText("Leave " +
                        literalLabel(fontMetrics().elidedText(toQt(open_.selection().inside), Qt::ElideRight, 160)));
    }

    OpenMap& open_;
    ToolBox& tools_;
    QHBoxLayout* row_;
    QLabel* title_;
    QPushButton* leave_;
    std::vector<Option> options_;
    std::vector<Subscription> subscriptions_;
};

} // namespace

QWidget* makeToolOptions(OpenMap& open, ToolBox& tools) {
    return new ToolOptions(open, tools);
}

} // namespace waywright::editor
