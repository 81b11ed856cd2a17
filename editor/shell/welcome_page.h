#pragma once

#include <QWidget>

class QListWidget;

namespace waywright::editor {

class MainWindow;

/// The page shown while no map is open, with New and Open buttons, the recent files and the examples.
class WelcomePage : public QWidget {
public:
    explicit WelcomePage(MainWindow& window);

protected:
    void showEvent(QShowEvent* event) override;

private:
    MainWindow& window_;
    QListWidget* recent_;
    QListWidget* examples_;
};

} // namespace waywright::editor
