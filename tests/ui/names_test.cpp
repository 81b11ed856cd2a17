#include "debugger/debugger.h"
#include "shell/docks.h"
#include "support/small_town.h"
#include "window_fixture.h"

namespace waywright::editor {
namespace {

/// Qt treats text that starts with a tag as rich text, and & as a mnemonic.
const std::string mark = "<b>&x ";

Map townOfMarkedNames() {
    Map town = smallTown();
    town.crowd.solver = SolverKind::Mesh;
    town.agents.push_back({.id = "walker", .start = {"world", {1, 5}}, .goal = Place{"loft", {2, 8}}});
    town.checks.push_back({.id = "way-up", .from = {"world", {1, 5}}, .to = {"loft", {2, 8}}});
    town.markers.push_back(
        {"sign", mark + "name", {"loft", {1, 1}}, {}, {}, {{mark + "a tag"}, {{mark + "a key", mark + "a value"}}}});
    editPortal(town, "stairs").width = 0.1;
    town.terrains[0].id = mark + "ground";
    town.agentTypes[0].id = mark + "type";
    QString text = toQt(mapText(town));
    for (const QString id : {"walker", "way-up", "house", "loft", "ferry", "front", "stairs"})
        text.replace(QRegularExpression("(\"(id|parent|surface)\": \")" + id + "\""), "\\1" + toQt(mark) + id + "\"");
    return parseMap(text.toStdString())->map;
}

class Names : public Ui {
protected:
    void expectPlainTip(const QString& tip) {
        shown += tip.contains("&lt;b&gt;&amp;x") ? 1 : 0;
        EXPECT_FALSE(tip.contains("<b>&x")) << tip.toStdString();
    }

    void expectPlainTips(const QAbstractItemModel& model, const QModelIndex& parent) {
        for (int row = 0; row < model.rowCount(parent); ++row) {
            expectPlainTip(model.index(row, 0, parent).data(Qt::ToolTipRole).toString());
            for (QModelIndex cell = model.index(row, 1, parent); cell.isValid();
                 cell = cell.siblingAtColumn(cell.column() + 1))
                expectPlainTip(cell.data(Qt::ToolTipRole).toString());
            if (qobject_cast<const QAbstractListModel*>(&model) == nullptr &&
                qobject_cast<const QAbstractTableModel*>(&model) == nullptr)
                expectPlainTips(model, model.index(row, 0, parent));
        }
    }

    void expectAllPlain() {
        settle();
        for (QWidget* widget : QApplication::allWidgets()) {
            expectPlainTip(widget->toolTip());
            if (const auto* label = qobject_cast<QLabel*>(widget); label && label->text().contains("<b>&x")) {
                ++shown;
                EXPECT_EQ(label->textFormat(), Qt::PlainText) << label->text().toStdString();
            } else if (const auto* button = qobject_cast<QAbstractButton*>(widget)) {
                EXPECT_FALSE(button->text().contains("<b>&x")) << button->text().toStdString();
            } else if (const auto* view = qobject_cast<QAbstractItemView*>(widget); view && view->model()) {
                expectPlainTips(*view->model(), {});
            }
        }
    }

    int shown = 0;
};

TEST_F(Names, StayTextInEveryLabelButtonAndTip) {
    show(townOfMarkedNames());
    open().set(ProbeSettings{.from = Place{"world", {1, 5}}, .to = Place{mark + "loft", {2, 8}}});
    window->commands().action("step")->trigger();
    for (const EntityRef& thing :
         {EntityRef{EntityKind::Surface, mark + "loft"}, EntityRef{EntityKind::Portal, mark + "stairs"},
          EntityRef{EntityKind::Agent, mark + "walker"}, EntityRef{EntityKind::Marker, "sign"}}) {
        open().select({thing});
        for (const PanelKind& kind : panelKinds()) {
            showPanel(kind.id);
            expectAllPlain();
        }
    }
    for (int page = 0; page <= static_cast<int>(Debugger::Page::Checks); ++page) {
        window->page().debugger().showPage(static_cast<Debugger::Page>(page));
        expectAllPlain();
    }
    EXPECT_GT(shown, 20);
}

} // namespace
} // namespace waywright::editor
