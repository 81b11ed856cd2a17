#include "debugger/debug_panel.h"

#include <cassert>

namespace waywright::editor {
namespace {

/// Adds and removes the conditions that pause a run.
class BreakpointsPanel final : public DebugPanel {
public:
    explicit BreakpointsPanel(OpenMap& openMap)
        : DebugPanel(openMap, {Change::Run, Change::Selection, Change::History, Change::ToolSettings}) {
        beginColumn(1);
        who_ = makeChoice("breakWho", {"any agent", "the selected agent"}, "Whom to watch");
        kind_ =
            makeChoice("breakKind", {"is stuck", "replans", "takes a portal", "enters an area", "meets a density over"},
                       "An agent that is cut off from its goal counts as stuck");
        portal_ = makeChoice("breakPortal", {}, "Which portal");
        density_ = makeNumber("breakDensity", 0, 1000, 1);
        density_->setValue(3);
        add_ = makeButton("addBreakpoint", "Add", [this] { add(); });
        remove_ = makeButton("removeBreakpoint", "Remove", [this] { remove(); });
        addRow({new QLabel("Stop when"), who_, kind_, portal_, density_, add_, remove_})->insertStretch(6);
        for (const QComboBox* box : {who_, kind_})
            connect(box, &QComboBox::currentIndexChanged, this, [this] { showState(); });
        note_ = addNote("breakNote");
        list_ = addList("breakpoints", {"Stops when"}, 0);
        list_->setHeaderHidden(true);
    }

private:
    BreakKind kind() const { return static_cast<BreakKind>(kind_->currentIndex()); }

    /// Returns the bounds of the selected cells, which serve as the area of a new breakpoint.
    std::optional<Box> area() const {
        const CellSelection* cells = open.selectedCells();
        const auto surface = cells ? open.posedMap().find(cells->surface) : std::nullopt;
        if (!surface)
            return std::nullopt;
        Box box;
        for (const Segment& edge : cells->outline)
            box.add(edge.a * open.map().surfaces[*surface].cellSize);
        return box;
    }

    void add() {
        Breakpoint added{.kind = kind(), .agent = who_->currentIndex() == 0 ? "" : open.selectedAgent()};
        if (kind() == BreakKind::Portal && portal_->currentIndex() > 0)
            added.portal = portal_->currentText().toStdString();
        if (kind() == BreakKind::Density)
            added.density = density_->value();
        if (const auto box = area(); box && kind() == BreakKind::Area) {
            added.surface = open.selectedCells()->surface;
            added.area = *box;
        }
        std::vector<Breakpoint> all = open.playback().breakpoints();
        std::erase(all, added);
        all.push_back(added);
        open.playback().setBreakpoints(std::move(all));
    }

    void remove() {
        std::vector<Breakpoint> all = open.playback().breakpoints();
        const int row = list_->indexOfTopLevelItem(list_->currentItem());
        assert(!all.empty() && row < std::ssize(all));
        all.erase(row < 0 ? all.end() - 1 : all.begin() + row);
        open.playback().setBreakpoints(std::move(all));
    }

    void showState() override {
        const bool lacksAgent = who_->currentIndex() > 0 && open.selectedAgent().empty();
        const bool lacksArea = kind() == BreakKind::Area && !area();
        setNote(note_, lacksAgent  ? "Select an agent first."
                       : lacksArea ? "Drag round the area with Inspect (N). For one agent alone, select the area's "
                                     "cells (M) and press Add."
                                   : "");
        add_->setEnabled(!lacksAgent && !lacksArea);
        portal_->setVisible(kind() == BreakKind::Portal);
        if (kind() == BreakKind::Portal)
            showPortals(portal_, {"any portal"});
        density_->setVisible(kind() == BreakKind::Density);
        QList<QStringList> rows;
        for (const Breakpoint& breakpoint : open.playback().breakpoints())
            rows << QStringList{toQt(breakpoint.describe())};
        setRows(list_, rows);
        remove_->setEnabled(!rows.empty());
    }

    QComboBox* who_;
    QComboBox* kind_;
    QComboBox* portal_;
    QDoubleSpinBox* density_;
    QPushButton* add_;
    QPushButton* remove_;
    QLabel* note_;
    QTreeWidget* list_;
};

} // namespace

QWidget* makeBreakpointsPanel(OpenMap& open) {
    return new BreakpointsPanel(open);
}

} // namespace waywright::editor
