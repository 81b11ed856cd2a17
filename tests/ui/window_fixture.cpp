#include "window_fixture.h"

#include "shell/theme.h"

namespace waywright::editor {
namespace {

constexpr int timeoutMilliseconds = 30000;

class Application : public testing::Environment {
public:
    static void start(const char* platform) {
        if (instance && QGuiApplication::platformName() == platform)
            return;
        instance.reset();
        qputenv("QT_QPA_PLATFORM", platform);
        qputenv("QT_QPA_OFFSCREEN_NO_GLX", "1");
        static int argc = 1;
        static std::string name = "ui-tests";
        static std::array<char*, 2> argv{name.data(), nullptr};
        QStandardPaths::setTestModeEnabled(true);
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        instance = std::make_unique<QApplication>(argc, argv.data());
        QLocale::setDefault(QLocale::c());
        applyTheme(Theme::Light);
    }

    void TearDown() override { instance.reset(); }

private:
    static inline std::unique_ptr<QApplication> instance;
};

[[maybe_unused]] const testing::Environment* const application = testing::AddGlobalTestEnvironment(new Application);

} // namespace

void Ui::SetUp() {
    Application::start(platform());
    startWindow();
    show(Map::blank(64, 40));
}

void Ui::startWindow() {
    window.reset();
    settings = std::make_unique<QSettings>(folder.filePath("settings.ini"), QSettings::IniFormat);
    window = std::make_unique<MainWindow>(*settings);
    window->resize(1366, 768);
    window->show();
    activate();
}

void Ui::show(Map map) {
    window->addDocument(Document(std::move(map)));
    settle();
}

void Ui::showPanel(const char* id) {
    window->docks().reveal(id);
    settle();
}

void Ui::TearDown() {
    window.reset();
}

void Ui::activate() {
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitFor([&] { return QApplication::activeWindow() == window.get(); }, timeoutMilliseconds));
    settle();
}

void Ui::settle() {
    QCoreApplication::processEvents();
    if (!window->hasPage())
        return;
    ASSERT_TRUE(QTest::qWaitFor(
        [&] {
            canvas().repaint();
            return !open().busy() && !canvas().busy();
        },
        timeoutMilliseconds));
}

void Ui::key(const char* sequence) {
    QTest::keySequence(window->windowHandle(), QKeySequence(sequence));
    settle();
}

QPoint Ui::at(Vec2 point) {
    return canvas().mapTo(window.get(), canvas().camera().toScreen(point).toPoint());
}

void Ui::click(QWidget& widget, QPoint point) {
    // Scrolls its panel to it, as a user would.
    for (QWidget* above = widget.parentWidget(); above; above = above->parentWidget())
        if (auto* scroller = qobject_cast<QScrollArea*>(above); scroller && scroller->widget()->isAncestorOf(&widget)) {
            const QPoint inPanel = widget.mapTo(scroller->widget(), point);
            scroller->ensureVisible(inPanel.x(), inPanel.y());
        }
    QTest::mouseClick(window->windowHandle(), Qt::LeftButton, {}, widget.mapTo(window.get(), point));
    settle();
}

void Ui::click(Vec2 point) {
    QTest::mouseClick(window->windowHandle(), Qt::LeftButton, {}, at(point));
    settle();
}

void Ui::press(const char* name) {
    auto& button = child<QAbstractButton>(name);
    ASSERT_TRUE(button.isVisible() && button.isEnabled()) << name;
    click(button, {8, button.height() / 2});
}

void Ui::doubleClick(Vec2 point) {
    QTest::mouseDClick(window->windowHandle(), Qt::LeftButton, {}, at(point));
    settle();
}

void Ui::clickItem(const char* name, const QString& text, int column) {
    auto& view = child<QAbstractItemView>(name);
    const QModelIndexList found = view.model()->match(view.model()->index(0, 0), Qt::DisplayRole, text, 1,
                                                      Qt::MatchContains | Qt::MatchRecursive);
    ASSERT_FALSE(found.empty()) << text.toStdString();
    view.scrollTo(found.front());
    click(*view.viewport(), view.visualRect(found.front().siblingAtColumn(column)).center());
}

void Ui::drag(Vec2 from, Vec2 to, Qt::MouseButton button) {
    const QPoint end = at(to);
    QTest::mousePress(window->windowHandle(), button, {}, at(from));
    QTest::mouseMove(window->windowHandle(), end);
    QTest::mouseRelease(window->windowHandle(), button, {}, end);
    settle();
}

void Ui::dropFile(const QString& file) {
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(file)});
    QDragEnterEvent entering({300, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QDropEvent dropping({300, 300}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window->windowHandle(), &entering);
    QCoreApplication::sendEvent(window->windowHandle(), &dropping);
}

void Ui::enter(const char* field, const QString& text) {
    auto& box = child<QWidget>(field);
    click(box, {10, box.height() / 2});
    key("Ctrl+A");
    for (const QChar letter : text)
        QTest::keyClick(window->windowHandle(), letter.toLatin1());
    key("Return");
}

void Ui::choose(const char* list, const QString& text) {
    auto& box = child<QComboBox>(list);
    const int wanted = box.findText(text);
    ASSERT_GE(wanted, 0) << text.toStdString();
    for (int steps = wanted - box.currentIndex(); steps != 0; steps -= steps > 0 ? 1 : -1)
        QTest::keyClick(&box, steps > 0 ? Qt::Key_Down : Qt::Key_Up);
    settle();
}

QColor Ui::colorAt(Vec2 point) {
    return window->grab({at(point), QSize(1, 1)}).toImage().pixelColor(0, 0);
}

std::string Ui::cell(const char* table, int row, int column) {
    const QTreeWidgetItem* item = child<QTreeWidget>(table).topLevelItem(row);
    return item ? item->text(column).toStdString() : "(no such row)";
}

void Ui::keyWithDialogs(const char* sequence, std::vector<Reply> replies) {
    std::size_t answered = 0;
    QTimer watcher;
    QObject::connect(&watcher, &QTimer::timeout, [&] {
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (dialog && answered < replies.size()) {
            dialog->activateWindow();
            EXPECT_TRUE(QTest::qWaitFor(
                [&] { return QApplication::activeWindow() == dialog || QApplication::activePopupWidget() == dialog; },
                timeoutMilliseconds));
            replies[answered++](*dialog);
        } else if (dialog) {
            ADD_FAILURE() << "an unexpected dialog: " << dialog->windowTitle().toStdString();
            dialog->reject();
        }
    });
    watcher.start(10);
    QTest::keySequence(window->windowHandle(), QKeySequence(sequence));
    EXPECT_EQ(answered, replies.size());
    if (window->isVisible())
        activate();
}

Ui::Reply Ui::chooseFile(const QString& path) {
    return [path](QWidget& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        ASSERT_NE(name, nullptr);
        name->setFocus();
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    };
}

Ui::Reply Ui::pressButton(QMessageBox::StandardButton button) {
    return [this, button](QWidget& dialog) {
        auto* box = qobject_cast<QMessageBox*>(&dialog);
        ASSERT_NE(box, nullptr);
        EXPECT_EQ(box->textFormat(), Qt::PlainText);
        lastMessage = box->text().toStdString();
        QTest::mouseClick(box->button(button), Qt::LeftButton);
    };
}

Ui::Reply Ui::exportAs(const QString& name, bool onSave) {
    return [=, this](QWidget& dialog) {
        auto& file = child<QLineEdit>("file");
        file.selectAll();
        QTest::keyClicks(&file, folder.filePath(name));
        if (onSave)
            QTest::keyClick(&child<QCheckBox>("on-save"), Qt::Key_Space);
        QTest::keyClick(&dialog, Qt::Key_Return);
    };
}

std::string Ui::contentOf(const QString& name) const {
    QFile file(folder.filePath(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "missing";
}

QString Ui::writeFile(const QString& name, const QByteArray& content) {
    QFile file(folder.filePath(name));
    EXPECT_TRUE(file.open(QIODevice::WriteOnly));
    file.write(content);
    return file.fileName();
}

} // namespace waywright::editor
