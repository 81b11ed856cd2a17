#pragma once

#include "shell/main_window.h"

#include <QTest>
#include <QtWidgets>
#include <gmock/gmock.h>

namespace waywright::editor {

/// A fixture that drives the real main window with events injected at the window-system level.
class Ui : public testing::Test {
protected:
    /// Tests run offscreen and without OpenGL by default, since parallel tests on one display would steal the focus.
    virtual const char* platform() const { return "offscreen"; }
    void SetUp() override;
    void TearDown() override;

    OpenMap& open() { return window->page().open(); }
    Canvas& canvas() { return window->page().canvas(); }
    template <class Widget>
    Widget& child(const char* name) {
        auto* found = window->hasPage() ? window->page().findChild<Widget*>(name) : nullptr;
        found = found ? found : window->findChild<Widget*>(name);
        if (!found)
            throw std::logic_error(std::string("no widget named ") + name);
        return *found;
    }

    /// Replaces the window with one that has no map open, as a restart would.
    void startWindow();
    /// Opens a map in a new tab.
    void show(Map map);
    void showPanel(const char* id);
    /// Waits until the bake, the probe, the run and the picture have caught up.
    void settle();
    void key(const char* sequence);
    /// Converts a world point to window coordinates.
    QPoint at(Vec2 point);
    void click(QWidget& widget, QPoint point);
    void click(Vec2 point);
    /// Clicks a button by its object name. It must be visible and enabled.
    void press(const char* name);
    void doubleClick(Vec2 point);
    /// Clicks the first row of a list or a tree that has this text in it.
    void clickItem(const char* name, const QString& text, int column = 0);
    void drag(Vec2 from, Vec2 to, Qt::MouseButton button = Qt::LeftButton);
    void dropFile(const QString& file);
    void enter(const char* field, const QString& text);
    /// Picks from a drop-down list.
    void choose(const char* list, const QString& text);
    QColor colorAt(Vec2 point);
    std::string cell(const char* table, int row, int column);
    std::string text(const char* label) { return child<QLabel>(label).text().toStdString(); }

    using Reply = std::function<void(QWidget& dialog)>;
    /// Presses a key, and answers the dialogs that it opens in turn.
    void keyWithDialogs(const char* sequence, std::vector<Reply> replies);
    static Reply chooseFile(const QString& path);
    /// Also keeps the message's text in `lastMessage`.
    Reply pressButton(QMessageBox::StandardButton button);
    /// Answers the export dialog with a file in `folder`.
    Reply exportAs(const QString& name, bool onSave = false);
    QString writeFile(const QString& name, const QByteArray& content);
    /// Returns the content of a file in `folder`, or "missing".
    std::string contentOf(const QString& name) const;

    QTemporaryDir folder;
    std::unique_ptr<QSettings> settings; ///< Stored in `folder`, so the user's settings are never touched.
    std::unique_ptr<MainWindow> window;
    std::string lastMessage;

private:
    void activate();
};

} // namespace waywright::editor
