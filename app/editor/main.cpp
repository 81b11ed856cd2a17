#include "shell/main_window.h"
#include "shell/theme.h"

#include <QApplication>
#include <QScreen>
#include <QSettings>

#include <iostream>

namespace {

constexpr std::string_view usage = "usage: waywright-editor [MAP]\n\n"
                                   "Opens the editor on MAP, or on its welcome page.\n"
                                   "For work without a display, see waywright --help.\n";

} // namespace

int main(int argc, char** argv) {
    // Help and version are printed before Qt starts, because Qt needs a display.
    const std::string_view first = argc > 1 ? argv[1] : "";
    if (first == "-h" || first == "--help" || first == "--version") {
        std::cout << (first == "--version" ? "waywright-editor " WAYWRIGHT_VERSION "\n" : usage);
        return 0;
    }
    const QApplication application(argc, argv);
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        std::cerr << usage;
        return 2;
    }
    QApplication::setApplicationName("Waywright");
    QSettings settings("waywright", "editor");
    waywright::editor::applyTheme(waywright::editor::savedTheme(settings));
    waywright::editor::MainWindow window(settings);
    // The window's frame needs room too, or the status bar would be off the screen.
    if (const QSize spare = window.screen()->availableSize() - window.size(); spare.width() > 20 && spare.height() > 60)
        window.show();
    else
        window.showMaximized();
    window.files().offerRecovered();
    if (argc == 2)
        window.files().open(argv[1]);
    return QApplication::exec();
}
