#include "shell/status_bar.h"

#include "document/scenery.h"
#include "panels/panel.h"

#include <QtWidgets>

namespace waywright::editor {

StatusBar::StatusBar()
    : hint_(plainLabel("hint")), spot_(plainLabel("spot")), position_(plainLabel("position")),
      bake_(plainLabel("bake")) {
    setSizeGripEnabled(false);
    // A long text must not widen the window.
    hint_->setMinimumWidth(1);
    spot_->setMinimumWidth(1);
    position_->setMinimumWidth(fontMetrics().horizontalAdvance("0000.0, 0000.0") + 20);
    bake_->setMinimumWidth(fontMetrics().horizontalAdvance("Baked in 000 ms") + 20);
    position_->setToolTip("The pointer's position in the world");
    bake_->setToolTip("The navigation data follows each edit in the background");
    addWidget(hint_, 1);
    for (QLabel* label : {spot_, position_, bake_}) {
        label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        addPermanentWidget(label);
    }
}

void StatusBar::follow(MapPage* page) {
    subscriptions_.clear();
    for (QLabel* label : {hint_, spot_, position_, bake_})
        label->clear();
    if (page)
        listenTo(*page);
}

void StatusBar::listenTo(MapPage& page) {
    const auto showHint = [this, &page] { hint_->setText(toQt(page.tools().tool().hint)); };
    subscriptions_ = {
        page.toolChosen.subscribe(showHint),
        page.tools().refused.subscribe([this](const Error& error) { showMessage(toQt(error.message()), 6000); }),
        page.canvas().hovered.subscribe([this, &page](std::optional<Vec2> point) { showSpot(page, point); }),
        page.open().subscribe([this, &page](Change change) {
            if (change == Change::Bake)
                showBake(page.open());
        }),
    };
    showHint();
    showSpot(page, std::nullopt);
    showBake(page.open());
}

void StatusBar::showSpot(MapPage& page, std::optional<Vec2> point) {
    const auto& cells = page.open().map().world().cells;
    position_->setText(point ? QString("%1, %2").arg(point->x, 0, 'f', 1).arg(point->y, 0, 'f', 1)
                             : QString("%1 × %2").arg(cells.width()).arg(cells.height()));
    spot_->setText(point ? toQt(describeSpot(page.open(), *point, 1 / page.canvas().camera().scale)) : QString());
}

void StatusBar::showBake(const OpenMap& open) {
    const auto& baked = open.baker().latest();
    bake_->setText(open.baker().busy() || !baked ? "Baking…" : "Baked in " + formatDuration(baked->seconds));
}

} // namespace waywright::editor
