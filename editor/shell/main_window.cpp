#include "shell/main_window.h"

#include "panels/panel.h"
#include "shell/commands.h"
#include "shell/dialogs.h"
#include "shell/status_bar.h"
#include "shell/theme.h"

#include <waywright/formats/map_file.h>

#include <QtWidgets>

namespace waywright::editor {
namespace {

QString storeyName(int storey) {
    if (storey == 0)
        return "Ground level";
    return QString(storey > 0 ? "Floor %1" : "Basement %1").arg(std::abs(storey));
}

QStringList toolIds() {
    QStringList ids;
    for (std::size_t index = 0; index < allTools.size(); ++index) {
        if (index > 0 && allTools[index]->family != allTools[index - 1]->family)
            ids << "-";
        ids << toQt(allTools[index]->id);
    }
    return ids;
}

const QStringList overlayIds{"triangles", "levels", "graph", "groups", "density"};

} // namespace

MainWindow::MainWindow() : actions_(*this), status_(new StatusBar), storeys_(new QComboBox) {
    addCommands(actions_, *this);
    addMenus();
    addToolBars();
    setStatusBar(status_);
    setContextMenuPolicy(Qt::NoContextMenu);
    showDocument(Document(Map::blank(64, 40)));
    resize(QSize(1366, 768).expandedTo(screen()->availableSize() * 0.8));
}

MainWindow::~MainWindow() {
    subscriptions_.clear();
    delete page_;
}

void MainWindow::addMenus() {
    actions_.fill(*menuBar()->addMenu("&File"), {"new", "open", "-", "save", "save-as", "export", "-", "quit"});
    actions_.fill(*menuBar()->addMenu("&Edit"), {"undo", "redo", "-", "cancel", "delete", "clear-probe"});
    actions_.fill(*menuBar()->addMenu("&View"), QStringList{"zoom-in", "zoom-out", "fit", "-", "grid"} + overlayIds +
                                                    QStringList{"-", "storey-up", "storey-down"});
    actions_.fill(*menuBar()->addMenu("&Tools"), toolIds());
    actions_.fill(*menuBar()->addMenu("&Run"), {"play", "step", "reset"});
}

void MainWindow::addToolBars() {
    const auto addBar = [&](const QString& name, Qt::ToolBarArea area, const QStringList& ids) {
        auto* bar = new QToolBar(name);
        bar->setObjectName(name);
        bar->setMovable(false);
        bar->setIconSize({20, 20});
        addToolBar(area, bar);
        actions_.fill(*bar, ids);
        return bar;
    };
    addBar("Tools", Qt::LeftToolBarArea, toolIds());
    QToolBar* bar =
        addBar("Main", Qt::TopToolBarArea,
               QStringList{"new", "open", "save", "export", "-", "undo", "redo", "-", "fit", "grid", "-"} + overlayIds);

    storeys_->setObjectName("storey");
    storeys_->setToolTip("The storey that is shown, painted and probed (Page Up, Page Down)");
    storeys_->setFocusPolicy(Qt::TabFocus);
    storeys_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(storeys_, &QComboBox::activated, this,
            [this] { page_->open().set(&ViewOptions::storey, storeys_->currentData().toInt()); });
    storeysInBar_ = bar->addWidget(storeys_);

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(gap);
    const QStringList runIds{"play", "step", "reset"};
    actions_.fill(*bar, runIds);
    for (const QString& id : overlayIds + runIds)
        static_cast<QToolButton*>(bar->widgetForAction(actions_.action(id)))
            ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

void MainWindow::showDocument(Document document) {
    const Dispatcher dispatcher{
        [this](Task task) { QMetaObject::invokeMethod(this, std::move(task), Qt::QueuedConnection); },
        [this](const std::string& what) { status_->showMessage("Background work failed: " + toQt(what)); }};
    MapPage* const earlier = std::exchange(page_, new MapPage(std::move(document), dispatcher));
    subscriptions_ = {page_->open().subscribe([this](Change) { refresh(); }),
                      page_->toolChosen.subscribe([this] { refresh(); })};
    status_->follow(*page_);
    takeCentralWidget();
    setCentralWidget(page_);
    if (earlier)
        page_->open().set(&ViewOptions::overlays, earlier->open().view().overlays);
    page_->choose(earlier ? earlier->tools().tool() : brushTool);
    delete earlier;
}

void MainWindow::refresh() {
    const Document& document = page_->open().document();
    setWindowTitle(page_->title().replace("[*]", "[*][*]") + "[*] – Waywright");
    setWindowModified(document.modified());
    actions_.refresh();
    actions_.action("undo")->setText("&Undo " + (document.nextUndo() ? toQt(*document.nextUndo()) : QString()));
    actions_.action("redo")->setText("&Redo " + (document.nextRedo() ? toQt(*document.nextRedo()) : QString()));
    QAction* play = actions_.action("play");
    if (const QString next = page_->open().playback().playing() ? "Pause" : "Play"; play->text() != next) {
        play->setText(next);
        play->setIcon(themedIcon(next.toLower()));
    }
    showStoreys();
}

void MainWindow::showStoreys() {
    const draw::Stage& stage = page_->open().stage();
    const int count = stage.highestStorey() - stage.lowestStorey() + 1;
    if (storeys_->count() != count || storeys_->itemData(0) != stage.highestStorey()) {
        storeys_->clear();
        for (int storey = stage.highestStorey(); storey >= stage.lowestStorey(); --storey)
            storeys_->addItem(storeyName(storey), storey);
    }
    storeys_->setCurrentIndex(stage.highestStorey() - stage.storey());
    storeysInBar_->setVisible(count > 1);
}

void MainWindow::newMap() {
    if (auto map = askForNewMap(this); map && mayClose())
        showDocument(Document(std::move(*map)));
}

void MainWindow::openMap() {
    if (const auto file = askForFile(this, FilePurpose::Open, page_->open().document().file()))
        openFile(*file);
}

void MainWindow::openFile(const std::filesystem::path& file) {
    // Asking comes first: the answer may be to save over the very file that is to be read.
    if (!mayClose())
        return;
    auto loaded = loadMap(file);
    if (!loaded)
        return showError(this, "The map could not be opened.", toQt(loaded.error().message()));
    showDocument(Document(std::move(loaded->map), file));
    showNotes(this, "The map was opened, with these warnings:", loaded->warnings);
}

bool MainWindow::save() {
    const Document& document = page_->open().document();
    return document.canSaveInPlace() ? saveTo(document.file()) : saveAs();
}

bool MainWindow::saveAs() {
    const auto file = askForFile(this, FilePurpose::Save, page_->open().document().file());
    return file && saveTo(*file);
}

bool MainWindow::saveTo(const std::filesystem::path& file) {
    page_->tools().cancel();
    const Result<> saved = page_->open().document().saveAs(file);
    if (saved)
        status_->showMessage("Saved " + fromPath(file), 4000);
    else
        showError(this, "The map was not saved.", toQt(saved.error().message()));
    return static_cast<bool>(saved);
}

void MainWindow::exportMap() {
    const auto file = askForFile(this, FilePurpose::Export, page_->open().document().file());
    if (!file)
        return;
    const auto notes = saveMap(page_->open().map(), *file);
    if (!notes)
        return showError(this, "The map was not exported.", toQt(notes.error().message()));
    status_->showMessage("Exported " + fromPath(*file), 4000);
    showNotes(this, "The map was exported, but that format does not hold all of it:", *notes);
}

bool MainWindow::mayClose() {
    page_->tools().cancel();
    if (!page_->open().document().modified())
        return true;
    const UnsavedChoice choice = askAboutUnsaved(this, page_->title());
    return choice == UnsavedChoice::Discard || (choice == UnsavedChoice::Save && save());
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(mayClose());
}

} // namespace waywright::editor
