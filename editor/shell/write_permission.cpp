#include "shell/write_permission.h"

#include "panels/panel.h"
#include "shell/dialogs.h"
#include "shell/main_window.h"

#include <QtWidgets>

namespace waywright::editor {

WriteGuard guardFor(const MainWindow& window) {
    WriteGuard guard;
    for (MapPage* page : window.pages())
        guard.protect(page->open().document().file()).protect(page->open().map());
    return guard;
}

Permission askToWrite(MainWindow& window, WriteGuard& guard, const Outputs& outputs, bool maySkip) {
    const std::vector<Objection> objections = guard.objections(outputs);
    if (objections.empty())
        return Permission::Given;
    const bool replaces = std::ranges::any_of(
        objections, [](const Objection& objection) { return QFileInfo::exists(fromPath(objection.file)); });
    QString text = QString(replaces ? "Replace" : "Write") + (objections.size() > 1 ? " these files?" : " this file?");
    for (const Objection& objection : objections) {
        const QString reason = toQt(objection.reason);
        text += "\n\n" + fromPath(objection.file) + "\n" + reason.left(1).toUpper() + reason.mid(1) + ".";
    }
    using enum QMessageBox::StandardButton;
    const QString agree = replaces ? "&Replace" : "&Write";
    const int answer =
        maySkip ? showMessage(&window, QMessageBox::Warning, text, Yes | No | Cancel,
                              {{No, "&Skip"}, {Yes, agree}, {Cancel, "Export &Nothing"}})
                : showMessage(&window, QMessageBox::Warning, text, Yes | Cancel, {{Cancel, "Cancel"}, {Yes, agree}});
    if (answer != Yes)
        return answer == No ? Permission::Skip : Permission::Cancel;
    for (const Objection& objection : objections)
        guard.allow(objection.file);
    return Permission::Given;
}

} // namespace waywright::editor
