#include "panels/panels.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

/// Returns a place for a new handle: the middle of the longest stretch of the path, or else one beside the start.
Place placeForHandle(const OpenMap& open, double aside) {
    const draw::PosedMap& posedMap = open.posedMap();
    const Vec2 start = posedMap.toWorld(open.probeSettings().from.value_or(Place{}));
    const double cell = open.map().world().cellSize;
    Segment longest{start + Vec2{4 * cell, 0}, start + Vec2{4.1 * cell, 0}};
    if (const auto& paths = open.probeResult().paths; !paths.empty())
        for (const Leg& leg : paths.front().path.legs)
            for (std::size_t index = 1; index < leg.points.size(); ++index)
                if (distance(leg.points[index - 1], leg.points[index]) > distance(longest.a, longest.b))
                    longest = {posedMap.toWorld({leg.surface, leg.points[index - 1]}),
                               posedMap.toWorld({leg.surface, leg.points[index]})};
    const Vec2 at = longest.at(0.5) + perpendicular(normalized(longest.b - longest.a)) * (aside * cell);
    Place place = posedMap.placeAt(open.map().world().gridBounds().grown(-cell / 2).clamp(at));
    // A goal in a wall would seem to do nothing.
    const auto& baked = open.baker().latest();
    if (const auto location = baked && aside != 0 ? baked->world.locate(place, open.view().time) : std::nullopt) {
        const Traveller who{open.probedType().id, open.probedRadius() + cell / 4};
        if (const auto clear = Navigator().nearestPoint(baked->world, who, *location, 3 * cell); clear && *clear)
            place.at = **clear;
    }
    return place;
}

/// Chooses what the probe asks, and adds goals and tolls. It shows only the controls that the query uses.
class ProbeOptions final : public Panel {
public:
    explicit ProbeOptions(OpenMap& openMap) : Panel(openMap), row_(new QHBoxLayout) {
        column->setContentsMargins({});
        column->addLayout(row_);
        row_->setSpacing(10);
        kind_ =
            makeChoice("probeKind", {"Path", "Reach", "Flee", "Slide"},
                       "A path to the cheapest goal, all within a cost, a way from a threat, or a slide along walls");
        connect(kind_, &QComboBox::activated, this,
                [this](int index) { open.set(&ProbeSettings::kind, static_cast<ProbeKind>(index)); });
        addLabelled("Find", kind_);
        maxCost_ = addAmount("maxCost", "Max cost", "The most that the agent may spend", &ProbeSettings::maxCost, 5);
        goalTag_ = makeChoice("goalTag", {}, "Makes every marker with a tag a goal");
        goalTag_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        goalTag_->setMinimumContentsLength(10);
        connect(goalTag_, &QComboBox::activated, this, [this](int index) {
            open.set(&ProbeSettings::goalTag, index == 0 ? std::string() : tags_.at(index - 1));
        });
        addLabelled("Goals", goalTag_);
        addGoal_ = addHandleButton("addGoal", "Add Goal", "Adds another goal, as Alt+click does.",
                                   &ProbeSettings::moreGoals, 3);
        addToll_ = addHandleButton("addToll", "Add Toll", "Adds a circle that costs a penalty to enter.",
                                   &ProbeSettings::tolls, 0);
        tollRadius_ = addAmount("tollRadius", "Radius", "Of each toll", &ProbeSettings::tollRadius, 0.5);
        tollCost_ = addAmount("tollCost", "Penalty", "What entering a toll adds while routes are compared",
                              &ProbeSettings::tollCost, 5);
        refresh(Change::Map);
    }

private:
    /// The control and its label get a parent of their own, which is shown and hidden for both.
    void addLabelled(const QString& label, QWidget* control) {
        auto* holder = new QWidget;
        addWidgets(*marginlessLayout<QHBoxLayout>(holder, 6), {new QLabel(label), control});
        row_->addWidget(holder);
    }

    QDoubleSpinBox* addAmount(const char* name, const QString& label, const QString& tip, double ProbeSettings::*amount,
                              double stepCells) {
        QDoubleSpinBox* box = makeNumber(name, 0, 1e9, 1);
        box->setSingleStep(stepCells * open.map().world().cellSize);
        box->setFixedWidth(fontMetrics().horizontalAdvance("00000") + 30);
        box->setToolTip(tip);
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, amount](double value) { open.set(amount, value); });
        connect(box, &QDoubleSpinBox::editingFinished, box, &QWidget::clearFocus);
        addLabelled(label, box);
        return box;
    }

    QPushButton* addHandleButton(const char* name, const QString& text, const QString& tip,
                                 std::vector<Place> ProbeSettings::*list, double aside) {
        QPushButton* button = makeButton(name, text, [this, list, aside] {
            std::vector<Place> places = open.probeSettings().*list;
            places.push_back(placeForHandle(open, aside * static_cast<double>(places.size() + 1)));
            open.set(list, places);
        });
        button->setToolTip(tip + " Drag its handle to move it, and right-click that to remove it.");
        row_->addWidget(button);
        return button;
    }

    void refresh(Change change) override {
        if (change == Change::Map)
            listTags();
        if (change == Change::Map || change == Change::ProbeSettings)
            showQuery();
    }

    void listTags() {
        std::set<std::string> tags;
        for (const Marker& marker : open.map().markers)
            tags.insert(marker.data.tags.begin(), marker.data.tags.end());
        tags_.assign(tags.begin(), tags.end());
        QStringList items{"As placed"};
        for (const std::string& tag : tags_)
            items << "Tagged " + toQt(tag);
        setItems(*goalTag_, items);
    }

    void showAmount(QDoubleSpinBox* box, double value, bool isUsed) {
        const QSignalBlocker blocker(box);
        showNumber(box, value);
        box->parentWidget()->setVisible(isUsed);
    }

    void showQuery() {
        const ProbeSettings& question = open.probeSettings();
        const bool takesTolls = question.kind != ProbeKind::Slide;
        kind_->setCurrentIndex(static_cast<int>(question.kind));
        const auto tag = std::ranges::find(tags_, question.goalTag);
        goalTag_->setCurrentIndex(tag == tags_.end() ? 0 : static_cast<int>(tag - tags_.begin()) + 1);
        goalTag_->parentWidget()->setVisible(question.takesGoals() && !tags_.empty());
        addGoal_->setVisible(question.takesGoals());
        addToll_->setVisible(takesTolls);
        addGoal_->setEnabled(question.isLaid());
        addToll_->setEnabled(question.isLaid());
        showAmount(maxCost_, question.maxCost, question.kind == ProbeKind::Reach || question.kind == ProbeKind::Flee);
        showAmount(tollRadius_, question.tollRadius, takesTolls && !question.tolls.empty());
        showAmount(tollCost_, question.tollCost, takesTolls && !question.tolls.empty());
    }

    QHBoxLayout* row_;
    QComboBox* kind_ = nullptr;
    QComboBox* goalTag_ = nullptr;
    std::vector<std::string> tags_; ///< Those of the map's markers, sorted.
    QDoubleSpinBox* maxCost_ = nullptr;
    QPushButton* addGoal_ = nullptr;
    QPushButton* addToll_ = nullptr;
    QDoubleSpinBox* tollRadius_ = nullptr;
    QDoubleSpinBox* tollCost_ = nullptr;
};

} // namespace

QWidget* makeProbeOptions(OpenMap& open) {
    return new ProbeOptions(open);
}

} // namespace waywright::editor
