#pragma once

#include "shell/actions.h"
#include "shell/map_page.h"

#include <QMainWindow>

class QComboBox;

namespace waywright::editor {

class StatusBar;

/// The menus and bars round one MapPage, and what takes a map to and from a file.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    MapPage& page() const { return *page_; }

    // Each of these tells the user of a failure, and then leaves the open map alone.
    void newMap();
    void openMap();
    void openFile(const std::filesystem::path& file);
    /// Returns whether the map was saved.
    bool save();
    bool saveAs();
    void exportMap();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addMenus();
    void addToolBars();
    void showDocument(Document document);
    bool saveTo(const std::filesystem::path& file);
    /// Offers to save any changes. Returns whether the map may now be closed.
    bool mayClose();
    void refresh();
    void showStoreys();

    ActionRegistry actions_;
    StatusBar* status_;
    QComboBox* storeys_;
    QAction* storeysInBar_ = nullptr;
    MapPage* page_ = nullptr;
    std::vector<Subscription> subscriptions_;
};

} // namespace waywright::editor
