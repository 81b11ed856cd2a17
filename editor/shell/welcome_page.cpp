#include "canvas/overview.h"
#include "panels/icons.h"
#include "panels/panel.h"
#include "shell/dialogs.h"
#include "shell/main_window.h"

#include <QtWidgets>

namespace waywright::editor {
namespace {

constexpr QSize thumbnail(232, 140);

QLabel* label(const QString& text, const char* role) {
    auto* made = new QLabel(text);
    made->setProperty("role", role);
    made->setWordWrap(true);
    return made;
}

QListWidget* makeList(const char* name) {
    auto* list = new QListWidget;
    list->setObjectName(name);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->setFocusPolicy(Qt::NoFocus);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setCursor(Qt::PointingHandCursor);
    return list;
}

/// The page shown while no map is open, with New and Open buttons, the recent files and the examples.
class WelcomePage final : public QWidget {
public:
    explicit WelcomePage(MainWindow& window)
        : window_(window), recent_(makeList("recent")), examples_(makeList("examples")) {
        auto* start = new QVBoxLayout;
        auto* title = new QLabel("Waywright");
        title->setObjectName("welcomeTitle");
        start->addWidget(title);
        start->addWidget(label("Draw a level, and see how agents find their way through it.", "note"));
        start->addSpacing(14);
        for (const auto& [id, text] : {std::pair("new", "New Map…"), {"open", "Open…"}}) {
            QPushButton* button =
                makeButton(id, text, [&window, name = id] { window.commands().action(name)->trigger(); });
            button->setIcon(themedIcon(id));
            button->setMinimumHeight(34);
            start->addWidget(button);
        }
        start->addWidget(label("Or drop a map on this window.", "note"));
        start->addWidget(label("Recent", "heading"));
        start->addWidget(recent_, 1);
        recent_->setMaximumWidth(260);
        connect(recent_, &QListWidget::itemClicked, this,
                [&window](QListWidgetItem* item) { window.files().open(toPath(item->data(Qt::UserRole).toString())); });

        examples_->setViewMode(QListView::IconMode);
        examples_->setMovement(QListView::Static);
        examples_->setResizeMode(QListView::Adjust);
        examples_->setIconSize(thumbnail);
        examples_->setGridSize(thumbnail + QSize(28, 4 * fontMetrics().height()));
        examples_->setMaximumWidth(3 * examples_->gridSize().width() + 24);
        connect(examples_, &QListWidget::itemClicked, this,
                [this](QListWidgetItem* item) { window_.files().openExample(examples.at(examples_->row(item))); });
        auto* gallery = new QVBoxLayout;
        gallery->addWidget(label("Examples", "heading"));
        gallery->addWidget(examples_, 1);

        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(30, 70, 30, 20);
        row->setSpacing(8);
        row->addStretch(1);
        row->addLayout(start);
        row->addSpacing(40);
        row->addLayout(gallery, 100);
        row->addStretch(1);
    }

protected:
    void showEvent(QShowEvent*) override {
        recent_->clear();
        for (const QString& file : window_.files().recent()) {
            auto* item = new QListWidgetItem(QFileInfo(file).fileName(), recent_);
            item->setData(Qt::UserRole, file);
            item->setToolTip(literalTip(file));
        }
        if (recent_->count() == 0)
            (new QListWidgetItem("Nothing yet", recent_))->setFlags({});
        if (examples_->count() > 0)
            return;
        for (const Example& example : examples) {
            auto* item = new QListWidgetItem(QString(example.title) + "\n" + example.shows, examples_);
            if (const Result<Map> map = loadExample(example))
                item->setIcon(QPixmap::fromImage(
                    overviewOf(std::make_shared<draw::PosedMap>(*map), thumbnail, devicePixelRatioF())));
        }
    }

private:
    MainWindow& window_;
    QListWidget* recent_;
    QListWidget* examples_;
};

} // namespace

QWidget* makeWelcomePage(MainWindow& window) {
    return new WelcomePage(window);
}

} // namespace waywright::editor
