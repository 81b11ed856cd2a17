#include "debugger/debug_panel.h"

#include <waywright/base/text.h>
#include <waywright/report/run_report.h>

namespace waywright::editor {
namespace {

/// A longer list would be slow. The map still shows every wait.
constexpr std::size_t maxWaitsListed = 100;

/// Explains the selected agent: its state, who blocks it, the moves that it weighs, and its history.
class AgentPanel final : public DebugPanel {
public:
    AgentPanel(OpenMap& openMap, Reveal reveal)
        : DebugPanel(openMap, {Change::Run, Change::Selection}), reveal_(std::move(reveal)) {
        state_ = plainLabel("agentState");
        state_->setWordWrap(true);
        column->addWidget(state_);
        beginColumn(5);
        jam_ = addList("agentJam", {"Who waits on whom"}, 0);
        beginColumn(10);
        moves_ = addList("agentMoves", {"Next move", "Distance", "Density", "Manners", "Onward", "Blocked by"}, 5);
        moves_->headerItem()->setToolTip(3, "For going against the traffic, turning, and pushing another aside");
        moves_->headerItem()->setToolTip(4, "The cost from there to the goal");
        beginColumn(5);
        history_ = addList("agentHistory", {"Frame", "History"}, 1);
        connect(history_, &QTreeWidget::itemClicked, this,
                [this](const QTreeWidgetItem* item) { open.playback().seek(item->text(0).toLongLong()); });
        connect(jam_, &QTreeWidget::itemClicked, this,
                [this](const QTreeWidgetItem* item) { goTo(item->data(0, Qt::UserRole).toString().toStdString()); });
    }

private:
    void goTo(const std::string& id) {
        const draw::CrowdFrame* frame = open.playback().runningFrame();
        const auto agent = frame ? indexOfId(frame->agents, id) : std::nullopt;
        if (const auto at = agent ? draw::visiblePosition(open.posedMap(), frame->agents[*agent]) : std::nullopt;
            at && open.selectedAgent().empty())
            reveal_({*at, *at});
        open.watch(id);
    }

    void showState() override {
        const RunView* run = open.playback().run();
        if (run && run->story)
            return showStory(*run, *run->story);
        setRows(moves_, {});
        setRows(history_, {});
        setNote(state_, !run ? "Step or play the run, then click an agent with Inspect (N)."
                        : open.selectedAgent().empty()
                            ? "Click an agent with Inspect (N), or one of those that wait."
                            : toQt(inQuotes(open.selectedAgent())) + " is not in the crowd at this frame.");
        showWaits(run, run && !open.playback().playing() ? findWaits(run->crowd.agents) : std::vector<Wait>());
    }

    void showStory(const RunView& run, const AgentStory& story) {
        const CrowdAgent& agent = story.agent;
        std::string text = inQuotes(agent.id) + ": " + describeState(open.map(), agent) + ". Walked " +
                           formatNumber(agent.effort.length, 1) + ", with " + formatNumber(story.way.length, 1) +
                           " to go. ";
        setNote(state_, toQt(text + (open.playback().playing() ? "Pause to see the moves that it weighs."
                                                               : story.decision.remark)));
        showWaits(&run, story.jam);

        QList<QStringList> moves;
        for (const WeighedMove& move : story.decision.moves)
            moves << QStringList{(move.isChosen ? "✓ " : "") + toQt(move.name),
                                 formatCell(move.distance),
                                 formatCell(move.density),
                                 formatCell(move.manners),
                                 formatCell(move.onward),
                                 toQt(move.blockedBy)};
        setRows(moves_, moves);
        QList<QStringList> history;
        for (const RunEvent& event : run.history)
            history.prepend({QString::number(event.frame), toQt(event.deed())});
        setRows(history_, history);
    }

    void showWaits(const RunView* run, std::span<const Wait> waits) {
        waits = waits.first(std::min(waits.size(), maxWaitsListed));
        QList<QStringList> rows;
        for (const Wait& wait : waits)
            rows << QStringList{toQt(describe(wait, run->crowd.agents))};
        setRows(jam_, rows);
        for (int row = 0; row < rows.size(); ++row) {
            // Clicking the selected agent's own row selects the agent that blocks it.
            const CrowdAgent& agent = run->crowd.agents[waits[row].agent];
            jam_->topLevelItem(row)->setData(
                0, Qt::UserRole, toQt(agent.id == open.selectedAgent() && waits[row].on ? agent.blockedBy : agent.id));
        }
        jam_->clearSelection();
    }

    Reveal reveal_;
    QLabel* state_;
    QTreeWidget* jam_;
    QTreeWidget* moves_;
    QTreeWidget* history_;
};

} // namespace

QWidget* makeAgentPanel(OpenMap& open, const Reveal& reveal) {
    return new AgentPanel(open, reveal);
}

} // namespace waywright::editor
