#pragma once

#include "shell/actions.h"
#include "shell/docks.h"
#include "shell/map_files.h"
#include "shell/map_page.h"
#include "tools/selection_commands.h"

#include <QMainWindow>

class QStackedWidget;
class QTabBar;

namespace waywright::editor {

class MainBar;
class StatusBar;

/// The menus, bars and docks round a tab for each open map.
class MainWindow : public QMainWindow {
public:
    /// Keeps its layout, keys and recent files in `settings`, which must outlive it, and the library and side files
    /// beside them.
    explicit MainWindow(QSettings& settings);
    ~MainWindow() override;

    bool hasPage() const { return page_ != nullptr; }
    /// The current tab's. There must be one.
    MapPage& page() const { return *page_; }
    /// In the order of their tabs.
    std::vector<MapPage*> pages() const;
    /// Opens a tab and goes to it. Work that was recovered goes on in its side file.
    void addDocument(Document document, std::shared_ptr<SideFile> sideFile = {});
    void showPage(const MapPage& page);
    /// Goes this many tabs to the right, round the end.
    void turnPage(int by);
    /// Offers to save any changes first. Returns whether it was closed.
    bool closePage(MapPage& page);

    ActionRegistry& commands() { return actions_; }
    Docks& docks() { return docks_; }
    MapFiles& files() { return files_; }
    QSettings& settings() { return settings_; }
    std::filesystem::path recoveryFolder() const { return besideSettings("recovery"); }
    /// Shared by all tabs.
    Clipboard& clipboard() { return clipboard_; }
    /// Says why an edit was refused, if it was.
    void report(const Result<>& outcome);
    /// Shows a line in the status bar for a few seconds.
    void say(const QString& message);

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

} // namespace waywright::editor
