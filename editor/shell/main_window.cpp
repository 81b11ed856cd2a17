#include "shell/main_window.h"

#include "panels/icons.h"
#include "panels/panel.h"
#include "shell/commands.h"
#include "shell/dialogs.h"
#include "shell/status_bar.h"
#include "shell/tool_bars.h"
#include "shell/tracing/backgrounds.h"

#include <QtWidgets>

namespace waywright::editor {

MainWindow::MainWindow(QSettings& settings)
    : settings_(settings), actions_(*this, settings, [this] { return hasPage(); }), docks_(*this), files_(*this),
      status_(new StatusBar([this] { docks_.reveal("problems"); })), tabs_(new QTabBar), stack_(new QStackedWidget) {
    addCommands(actions_, *this);
    addMenus();
    mainBar_ = new MainBar(*this);
    addToolBar(Qt::TopToolBarArea, mainBar_);
    toolPalette_ = makeToolPalette(actions_);
    addToolBar(Qt::LeftToolBarArea, toolPalette_);
    addCentre();
    setStatusBar(status_);
    setAcceptDrops(true);
    finishTypingOnClicks(*this);
    setContextMenuPolicy(Qt::NoContextMenu);
    if (!restoreGeometry(settings.value("window/geometry").toByteArray()))
        resize(QSize(1366, 768).expandedTo(screen()->availableSize() * 0.8));
    docks_.setLayout(settings.value("window/layout").toByteArray());
    followTab();
}

MainWindow::~MainWindow() {
    subscriptions_.clear();
    status_->follow(nullptr);
    qDeleteAll(pages());
}

void MainWindow::addCentre() {
    tabs_->setObjectName("maps");
    tabs_->setDocumentMode(true);
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setMovable(true);
    tabs_->setTabsClosable(true);
    tabs_->setElideMode(Qt::ElideMiddle);
    tabs_->setFocusPolicy(Qt::NoFocus);
    connect(tabs_, &QTabBar::currentChanged, this, &MainWindow::followTab);
    connect(tabs_, &QTabBar::tabCloseRequested, this, [this](int tab) { closePage(*pageAt(tab)); });
    stack_->addWidget(makeWelcomePage(*this));

    auto* centre = new QWidget;
    auto* column = marginlessLayout<QVBoxLayout>(centre, 0);
    column->addWidget(tabs_);
    column->addWidget(stack_, 1);
    setCentralWidget(centre);
}

void MainWindow::addMenus() {
    for (const QString title : {"&File", "&Edit", "&View", "&Map", "&Tools", "&Run", "&Window", "&Help"}) {
        QMenu* menu = menuBar()->addMenu(title);
        menu->setToolTipsVisible(true);
        actions_.fillMenu(*menu, QString(title).remove('&'));
        if (title == "&File")
            addRecentMenu(*menu);
        menu->menuAction()->setVisible(!menu->isEmpty());
        connect(menu, &QMenu::aboutToShow, this, [this] { actions_.refresh(); });
    }
}

void MainWindow::addRecentMenu(QMenu& fileMenu) {
    auto* menu = new QMenu("Open &Recent", &fileMenu);
    fileMenu.insertMenu(fileMenu.actions().at(fileMenu.actions().indexOf(actions_.action("open")) + 1), menu);
    connect(&fileMenu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        for (const QString& file : files_.recent())
            menu->addAction(literalLabel(file), this, [this, file] { files_.open(toPath(file)); });
        menu->setDisabled(menu->isEmpty());
    });
}

MapPage* MainWindow::pageAt(int tab) const {
    return static_cast<MapPage*>(tabs_->tabData(tab).value<QWidget*>());
}

std::vector<MapPage*> MainWindow::pages() const {
    std::vector<MapPage*> all(static_cast<std::size_t>(tabs_->count()));
    std::ranges::generate(all, [this, tab = 0]() mutable { return pageAt(tab++); });
    return all;
}

std::filesystem::path MainWindow::besideSettings(const char* name) const {
    return toPath(settings_.fileName()).parent_path() / name;
}

WriteGuard MainWindow::writeGuard() const {
    WriteGuard guard;
    for (MapPage* page : pages())
        guard.protect(page->open().document().file()).protect(page->open().map());
    return guard;
}

void MainWindow::addDocument(Document document, std::shared_ptr<RecoveryFile> recoveryFile) {
    const Dispatcher dispatcher{
        [this](Task task) { QMetaObject::invokeMethod(this, std::move(task), Qt::QueuedConnection); },
        [this](const std::string& what) { status_->showMessage("Background work failed: " + toQt(what)); }};
    QString untitled = "Untitled";
    for (int number = 2; std::ranges::count(pages(), untitled, &MapPage::title) > 0; ++number)
        untitled = "Untitled " + QString::number(number);
    auto* added = new MapPage(std::move(document), untitled, dispatcher, Library(besideSettings("library")),
                              recoveryFile ? std::move(recoveryFile) : std::make_shared<RecoveryFile>(recoveryFolder()),
                              [this](const char* id) { actions_.action(id)->trigger(); });
    if (page_)
        added->open().set(&ViewOptions::overlays, page_->open().view().overlays);
    stack_->addWidget(added);
    {
        const QSignalBlocker blocker(tabs_);
        const int tab = tabs_->addTab({});
        tabs_->setTabData(tab, QVariant::fromValue<QWidget*>(added));
        tabs_->setCurrentIndex(tab);
    }
    followTab();
}

void MainWindow::showPage(const MapPage& page) {
    for (int tab = 0; tab < tabs_->count(); ++tab)
        if (pageAt(tab) == &page)
            tabs_->setCurrentIndex(tab);
}

void MainWindow::cycleTabs(int by) {
    tabs_->setCurrentIndex((tabs_->currentIndex() + by + tabs_->count()) % tabs_->count());
}

bool MainWindow::closePage(MapPage& page) {
    finishTyping();
    if (!files_.mayClose(page))
        return false;
    for (int tab = 0; tab < tabs_->count(); ++tab)
        if (pageAt(tab) == &page)
            tabs_->removeTab(tab);
    followTab();
    delete &page;
    return true;
}

void MainWindow::followTab() {
    MapPage* const earlier = std::exchange(page_, pageAt(tabs_->currentIndex()));
    if (earlier && earlier == page_)
        return;
    subscriptions_.clear();
    if (earlier) {
        earlier->tools().cancel();
        earlier->open().playback().setPlaying(false);
    }
    stack_->setCurrentWidget(page_ ? page_ : stack_->widget(0));
    docks_.follow(page_);
    tabs_->setVisible(hasPage());
    toolPalette_->setVisible(hasPage());
    status_->follow(page_);
    if (page_) {
        // The current tool carries over to the new tab.
        page_->tools().choose(earlier ? earlier->tools().tool() : page_->tools().tool());
        subscriptions_ = {page_->open().subscribe([this](Change change) {
                              if (change != Change::Map && change != Change::Bake && change != Change::ProbeResult)
                                  refresh();
                          }),
                          page_->tools().chosen.subscribe([this] {
                              docks_.raiseFor(page_->tools().tool().family);
                              refresh();
                          })};
        if (!earlier)
            docks_.raiseFor(page_->tools().tool().family);
    }
    refresh();
}

void MainWindow::refresh() {
    actions_.refresh();
    mainBar_->refresh();
    setWindowTitle(page_ ? page_->title().replace("[*]", "[*][*]") + "[*] – Waywright" : "Waywright[*]");
    setWindowModified(page_ && page_->open().document().modified());
    if (!page_)
        return;
    const Document& document = page_->open().document();
    const int tab = tabs_->currentIndex();
    if (const QString text = literalLabel(page_->title()) + (document.modified() ? " •" : "");
        tabs_->tabText(tab) != text)
        tabs_->setTabText(tab, text);
    tabs_->setTabToolTip(tab, literalTip(document.file().empty() ? "Not saved yet" : fromPath(document.file())));
    const auto named = [](const std::string* step) { return step ? " " + literalLabel(toQt(*step)) : QString(); };
    actions_.action("undo")->setText("&Undo" + named(document.nextUndo()));
    actions_.action("redo")->setText("&Redo" + named(document.nextRedo()));
    QAction* play = actions_.action("play");
    if (const QString next = page_->open().playback().playing() ? "Pause" : "Play"; play->text() != next) {
        play->setText(next);
        play->setIcon(themedIcon(next.toLower()));
    }
}

void MainWindow::showStatus(const QString& message) {
    status_->showMessage(message, 6000);
}

void MainWindow::report(const Result<>& outcome) {
    if (!outcome)
        showStatus("Not done: " + toQt(outcome.error().message()));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Open the files later, because a dialog shown during the drop would block the program that they came from.
    QTimer::singleShot(0, this, [this, urls = event->mimeData()->urls()] {
        for (const QUrl& url : urls)
            if (url.isLocalFile() && !takeDroppedImage(*this, toPath(url.toLocalFile())))
                files_.open(toPath(url.toLocalFile()));
    });
    event->acceptProposedAction();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    finishTyping();
    event->setAccepted(std::ranges::all_of(pages(), [this](MapPage* each) { return files_.mayClose(*each); }));
    settings_.setValue("window/geometry", saveGeometry());
    settings_.setValue("window/layout", docks_.layout());
}

} // namespace waywright::editor
