#include "edits/checks.h"
#include "panels/icons.h"
#include "panels/panels.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

/// A longer list would be slow to fill.
constexpr int maxProblemsListed = 300;

EntityRef refOf(const Subject& subject) {
    if (subject.kind == Subject::Kind::Marker)
        return {EntityKind::Marker, subject.id};
    constexpr std::array kinds{EntityKind::Surface, EntityKind::Shape, EntityKind::Portal, EntityKind::Agent,
                               EntityKind::Spawner};
    return {kinds[static_cast<std::size_t>(subject.kind)], subject.id, subject.surface};
}

/// Lists the problems that validation found. Clicking one shows its location and any quick fix.
class ProblemsPanel final : public Panel {
public:
    ProblemsPanel(OpenMap& openMap, Reveal reveal)
        : Panel(openMap), reveal_(std::move(reveal)), note_(addNote("problemsNote")), list_(addMessageList("problems")),
          fix_(makeButton("quickFix", {}, [this] { fixCurrent(); })) {
        column->setContentsMargins(8, 6, 8, 6);
        connect(list_, &QListWidget::currentRowChanged, this, &ProblemsPanel::goToCurrent);
        connect(list_, &QListWidget::itemClicked, this, &ProblemsPanel::goToCurrent);
        column->addWidget(fix_);
        setNote(note_, "Looking for problems…");
        showFix();
    }

private:
    void refresh(Change change) override {
        if (change == Change::History)
            showFix();
        if (change != Change::Problems)
            return;
        const std::vector<Problem>& problems = open.validator().problems();
        const int count = static_cast<int>(problems.size());
        const QSignalBlocker blocker(list_);
        const QString wasCurrent = list_->currentItem() ? list_->currentItem()->text() : QString();
        const std::array icons{themedIcon("warning"), themedIcon("error")};
        list_->clear();
        for (const Problem& problem : std::span(problems).first(std::min(count, maxProblemsListed)))
            if (auto* item =
                    new QListWidgetItem(icons[problem.severity == Severity::Error], toQt(problem.message), list_);
                item->text() == wasCurrent)
                list_->setCurrentItem(item);
        setNote(note_, count == 0                  ? "No problems found."
                       : count > maxProblemsListed ? QString("The first %1 of %2.").arg(maxProblemsListed).arg(count)
                                                   : "");
        showFix();
    }

    const Problem* current() const {
        return list_->currentRow() < 0 ? nullptr : &open.validator().problems().at(list_->currentRow());
    }

    std::optional<QuickFix> currentFix() const {
        const Problem* problem = current();
        return problem && open.validator().hasValidated(open.map()) ? fixFor(open.posedMapWithHidden(), *problem)
                                                                    : std::nullopt;
    }

    void goToCurrent() {
        showFix();
        const Problem* problem = current();
        const auto surface = problem ? open.posedMap().find(problem->place.surface) : std::nullopt;
        if (!surface)
            return;
        EntityRefs things;
        for (const Subject& subject : problem->subjects)
            if (const auto check = indexOfId(open.map().checks, subject.id);
                check && subject.kind == Subject::Kind::Check)
                probeCheck(open, Check(open.map().checks[*check]));
            else if (subject.kind != Subject::Kind::Check && subject.id != open.map().world().id)
                things.insert(refOf(subject));
        open.select(std::move(things));
        open.set(&ViewOptions::storey, open.posedMap().placed(*surface).storey);
        const Vec2 point = open.posedMap().toWorld(problem->place);
        reveal_({point, point});
    }

    void showFix() {
        const std::optional<QuickFix> fix = currentFix();
        fix_->setVisible(fix.has_value());
        if (fix)
            fix_->setText(
                literalLabel(fontMetrics().elidedText("Fix: " + toQt(fix->name), Qt::ElideRight, width() - 40)));
    }

    void fixCurrent() {
        const std::optional<QuickFix> fix = currentFix();
        if (!fix)
            return;
        Map map = open.map();
        fix->apply(map);
        setOutcome(note_, open.document().edit(fix->name, std::move(map)));
    }

    Reveal reveal_;
    QLabel* note_;
    QListWidget* list_;
    QPushButton* fix_;
};

} // namespace

QWidget* makeProblemsPanel(OpenMap& open, const Reveal& reveal) {
    return new ProblemsPanel(open, reveal);
}

} // namespace waywright::editor
