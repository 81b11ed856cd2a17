#pragma once

#include "shell/actions.h"
#include "shell/docks.h"
#include "shell/map_files.h"
#include "shell/map_page.h"
#include "tools/selection_commands.h"

#include <QMainWindow>

#include <cassert>

class QStackedWidget;
class QTabBar;

namespace waywright::editor {

class MainBar;
class StatusBar;

/// The editor's main window, with its menus, bars and docks, and a tab for each open map.
class MainWindow : public QMainWindow {
public:
    /// `settings` holds the layout, shortcuts and recent files, and must outlive the window. The library and the
    /// recovery files are stored in the same folder.
    explicit MainWindow(QSettings& settings);
    ~MainWindow() override;

    bool hasPage() const { return page_ != nullptr; }
    /// Returns the current tab's page. There must be one.
    MapPage& page() const {
        assert(page_);
        return *page_;
    }
    /// Returns the pages in the order of their tabs.
    std::vector<MapPage*> pages() const;
    /// Opens a document in a new tab and selects it. Recovered work passes its recovery file, to keep using it.
    void addDocument(Document document, std::shared_ptr<RecoveryFile> recoveryFile = {});
    void showPage(const MapPage& page);
    /// Selects the tab this many places to the right, wrapping around.
    void cycleTabs(int by);
    /// Offers to save any changes first. Returns whether it was closed.
    bool closePage(MapPage& page);

    ActionRegistry& commands() { return actions_; }
    Docks& docks() { return docks_; }
    MapFiles& files() { return files_; }
    QSettings& settings() { return settings_; }
    std::filesystem::path recoveryFolder() const { return besideSettings("recovery"); }
    /// Returns a guard that protects the file of each open map, and the sources of those maps.
    WriteGuard writeGuard() const;
    /// Returns the clipboard, which all tabs share.
    Clipboard& clipboard() { return clipboard_; }
    /// Shows the error of a refused edit in the status bar. Does nothing on success.
    void report(const Result<>& outcome);
    /// Shows a line in the status bar for a few seconds.
    void showStatus(const QString& message);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    std::filesystem::path besideSettings(const char* name) const;
    void addCentre();
    void addMenus();
    void addRecentMenu(QMenu& fileMenu);
    MapPage* pageAt(int tab) const;
    void followTab();
    void refresh();

    QSettings& settings_;
    ActionRegistry actions_;
    Docks docks_;
    MapFiles files_;
    Clipboard clipboard_;
    StatusBar* status_;
    QTabBar* tabs_;
    QStackedWidget* stack_;
    MainBar* mainBar_ = nullptr;
    QToolBar* toolPalette_ = nullptr;
    MapPage* page_ = nullptr;
    std::vector<Subscription> subscriptions_;
};

/// Creates the page that the window shows while no map is open.
QWidget* makeWelcomePage(MainWindow& window);

} // namespace waywright::editor
