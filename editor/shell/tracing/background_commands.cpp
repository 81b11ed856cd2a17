#include "panels/panel.h"
#include "shell/dialogs.h"
#include "shell/main_window.h"
#include "shell/tracing/backgrounds.h"

#include <waywright/formats/map_file.h>

#include <QtWidgets>

namespace waywright::editor {
namespace {

void traceOver(MainWindow& window, const std::filesystem::path& file) {
    MapPage& page = window.page();
    page.tools().cancel();
    if (const Result<> added = addBackground(page.open(), file); !added)
        return showError(&window, "The image was not added.", added.error());
    if (page.viewMode() == ViewMode::Only3D)
        page.setViewMode(ViewMode::Only2D);
    page.tools().choose(scaleBackgroundTool);
}

void askForBackground(MainWindow& window) {
    QFileDialog dialog(&window, "Add Background Image", fromPath(window.page().open().document().file().parent_path()));
    dialog.setFileMode(QFileDialog::ExistingFile);
    dialog.setNameFilters({"Images (*.png *.jpg *.jpeg *.PNG *.JPG *.JPEG)", "All files (*)"});
    if (dialog.exec() == QDialog::Accepted)
        traceOver(window, toPath(dialog.selectedFiles().front()));
}

} // namespace

void addBackgroundCommands(ActionRegistry& actions, MainWindow& window) {
    actions.beginSection("Map", "backgrounds");
    actions.add({"add-background",
                 "Add Background &Image…",
                 {"Ctrl+Shift+B"},
                 "Show a plan or a screenshot on the map, to trace over.",
                 [&] { askForBackground(window); }});
    for (const Tool* tool : {&scaleBackgroundTool, &moveBackgroundTool})
        actions.add({.id = toQt(tool->id),
                     .text = toQt(tool->name),
                     .tip = toQt(tool->hint),
                     .run = [=, &window] { window.page().tools().choose(*tool); },
                     .isChecked = [=, &window] { return &window.page().tools().tool() == tool; },
                     .isEnabled = [&] { return !window.page().open().map().backgrounds.empty(); }});
}

bool takeDroppedImage(MainWindow& window, const std::filesystem::path& file) {
    const std::string extension = extensionOf(file);
    if (!window.hasPage() || (extension != ".png" && extension != ".jpg" && extension != ".jpeg"))
        return false;
    QMessageBox box(QMessageBox::Question, "Waywright", {}, QMessageBox::Apply | QMessageBox::Cancel, &window);
    box.setTextFormat(Qt::PlainText);
    box.setText("What is " + fromPath(file.filename()) + " for?");
    box.button(QMessageBox::Apply)->setText("&Trace over It");
    box.setDefaultButton(QMessageBox::Apply);
    if (formatOf(file))
        box.addButton(QMessageBox::Open)->setText("&Open as a Map");
    const int answer = box.exec();
    if (answer == QMessageBox::Apply)
        traceOver(window, file);
    return answer != QMessageBox::Open;
}

} // namespace waywright::editor
